// The list of records that a search finds.

import { ask, SITE } from "../lib/backend.js";
import { download } from "../lib/download.js";
import { settings } from "../lib/settings.js";
import { count, dotted, years } from "../lib/words.js";
import { recordAddress } from "../rules/basis.js";
import { h } from "../vendor/preact.js";
import { changed } from "./filters.js";
import { degrees } from "./map.js";

/** @import { Children, Evidence, Selection } from "../lib/types.js" */

const EXPORTS = { csv: "CSV", json: "JSON", geojson: "GeoJSON", bib: "BibTeX" };

/** @param {Evidence} record */
function Entry({ id, game, type, regions, points, year_from, year_to, rules, content }) {
  const place = regions.join(", ") || (points[0] && degrees(points[0]));
  return h(
    "li",
    null,
    h("h3", null, h("a", { href: recordAddress(id) }, game ?? "An unnamed game", " ", h("small", null, id))),
    h("p", { class: "eyebrow" }, dotted([type, place, years(year_from, year_to)])),
    h("p", { class: "excerpt", dir: "auto" }, (rules ?? content)?.slice(0, 400)),
  );
}

/** @param {string} format @param {string} label @param {import("./filters.js").Filters} filters */
function exportLink(format, label, filters) {
  const [name, query] = [`evidence/export/${format}`, `${new URLSearchParams(filters)}`];
  if (!SITE) return h("a", { href: `/api/${name}${query && "?"}${query}`, download: "" }, label);
  const onClick = async () => {
    const file = await ask({ name, query });
    if (file?.ok) download(`evidence.${format}`, await file.blob());
  };
  return h("button", { class: "link", type: "button", onClick }, label);
}

/** @param {{ selection: Selection, url: URL, filters: import("./filters.js").Filters, children?: Children }} props */
export function Results({ selection: { total, drawn, unplaced, records, page, pages }, url, filters, children }) {
  const exports = Object.entries(EXPORTS).map(([format, label]) => exportLink(format, label, filters));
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
      total > 0 &&
        !settings.value?.kiosk &&
        h("p", { class: "exports" }, h("span", { class: "quiet" }, "Export"), exports),
    ),
    drawn < total &&
      h(
        "p",
        { class: "notice hint" },
        `The list, map and timeline show the first ${count(drawn, "record")}. Narrow the search to see the rest.`,
      ),
    total === 0 && h("p", null, "Nothing matches. Try fewer words, or remove a filter."),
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
