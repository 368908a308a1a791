// The list of records that a search finds.

import { GameName } from "../atlas/parts.js";
import { ask, SITE } from "../lib/backend.js";
import { download } from "../lib/download.js";
import { settings } from "../lib/settings.js";
import { count, dotted, years } from "../lib/words.js";
import { recordAddress } from "../rules/basis.js";
import { h } from "../vendor/preact.js";
import { changed } from "./filters.js";
import { degrees } from "./markers.js";

/** @import { Children, Evidence, Selection } from "../lib/types.js" */

/** @import { Filters } from "./filters.js" */

const EXPORTS = { csv: "CSV", json: "JSON", geojson: "GeoJSON", bib: "BibTeX" };

/** @param {Evidence} record */
function Entry({ id, game, type, regions, points, modern_countries, year_from, year_to, rules, content }) {
  const place = [...new Set([...regions, ...modern_countries])].join(", ") || (points[0] && degrees(points[0]));
  return h(
    "li",
    null,
    h("h3", null, h("a", { href: recordAddress(id) }, game ?? "An unnamed game", " ", h("small", null, id))),
    h("p", { class: "eyebrow" }, dotted([type, place, years(year_from, year_to)])),
    h("p", { class: "excerpt", dir: "auto" }, (rules ?? content)?.slice(0, 400)),
  );
}

/** @param {string} format @param {string} label @param {Filters} filters */
function exportLink(format, label, filters) {
  const [name, query] = [`evidence/export/${format}`, `${new URLSearchParams(filters)}`];
  if (!SITE) return h("a", { href: `/api/${name}${query && "?"}${query}`, download: "" }, label);
  const onClick = async () => {
    const file = await ask({ name, query });
    if (file?.ok) download(`evidence.${format}`, await file.blob());
  };
  return h("button", { class: "link", type: "button", onClick }, label);
}

/** @param {{ title: string, formats: Record<string, string>, filters: Filters }} props */
export function Exports({ title, formats, filters }) {
  if (settings.value?.kiosk) return null;
  const links = Object.entries(formats).map(([format, label]) => exportLink(format, label, filters));
  return h("p", { class: "exports" }, h("span", { class: "quiet" }, title), links);
}

/** @param {{ games: Selection["games"] }} props */
function Games({ games }) {
  const item = (/** @type {Selection["games"][number]} */ { id, title, countries, year_from, year_to, value }) =>
    h(
      "li",
      null,
      h(GameName, { id }, title),
      h("small", null, ` ${dotted([countries.slice(0, 3).join(", "), years(year_from, year_to), value])}`),
    );
  return h(
    "details",
    { class: "selected-games" },
    h("summary", null, `${count(games.length, "game")} to play`),
    h("ul", null, games.map(item)),
  );
}

/** @param {{ selection: Selection, url: URL, filters: Filters, filter: (changes: Filters) => void, children?: Children }} props */
export function Results({
  selection: { total, drawn, unplaced, records, games, page, pages },
  url,
  filters,
  filter,
  children,
}) {
  const byDate = h("input", {
    type: "checkbox",
    checked: !!filters.sort,
    onChange: () => filter({ sort: filters.sort ? "" : "date" }),
  });
  const toTop = () => document.querySelector(".results")?.scrollIntoView();
  /** @param {number} other @param {string} words */
  const turn = (other, words) =>
    h("a", { class: "button", href: changed(url, { page: `${other}` }), onClick: toTop }, words);
  return h(
    "section",
    { class: "results", "data-home": "h3 a" },
    h(
      "header",
      null,
      h("h2", { "aria-live": "polite" }, count(total, "record")),
      unplaced > 0 && h("p", { class: "quiet" }, `${unplaced.toLocaleString("en")} not on the map`),
      total + games.length > 1 && h("label", { class: "check" }, byDate, "Earliest first"),
      total > 0 && h(Exports, { title: "Export", formats: EXPORTS, filters }),
    ),
    drawn < total &&
      h(
        "p",
        { class: "notice hint" },
        `The list, map and timeline show the first ${count(drawn, "record")}. Narrow the search to see the rest.`,
      ),
    games.length > 0 && h(Games, { games }),
    total + games.length === 0 && h("p", null, "Nothing matches. Try fewer words, or remove a filter."),
    h(
      "ol",
      null,
      records.map((record) => h(Entry, { ...record, key: record.id })),
    ),
    children,
    pages > 1 &&
      h(
        "nav",
        { class: "pager", "aria-label": "Pages" },
        page > 1 && turn(page - 1, "Previous"),
        h("span", null, `Page ${page} of ${pages}`),
        page < pages && turn(page + 1, "Next"),
      ),
  );
}
