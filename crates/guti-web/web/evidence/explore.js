// The catalogue as a map, a timeline and a list: all of it, or one game's or region's part.

import { pageAt, pathOf } from "../lib/address.js";
import { get } from "../lib/api.js";
import { SearchBox } from "../lib/fields.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Failure, FileButton, Loading } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { isShown, settings } from "../lib/settings.js";
import { capitalised } from "../lib/words.js";
import { h, useState } from "../vendor/preact.js";
import { Chips, ColourMenu, Facets, Suggestions } from "./facets.js";
import { changed, filtersOf, subjectOf, wordsOrPattern } from "./filters.js";
import { Importing, useImport } from "./import.js";
import { ImportList } from "./imports.js";
import { WorldMap } from "./map.js";
import { Exports, Results } from "./results.js";
import { Timeline } from "./timeline.js";

/** @import { Filters } from "./filters.js" */

const MAP_FILES = { "map.svg": "SVG", "map.csv": "Its data" };
const MORE =
  "These records come with Guti. You can import the Digital Ludeme Project's pages and database, and your own spreadsheets.";

/** @param {{ url: URL }} props */
export function Explore({ url }) {
  const [subject, filters] = [subjectOf(url), filtersOf(url)];
  const [imported, setImported] = useState({});
  const reload = () => setImported({});
  const importing = useImport(reload);
  const { data, error } = useLoad((signal) => get("evidence", filters, signal), [url.search, imported]);
  const title = subject ? `Evidence ${subject === "game" ? "for" : "in"} ${filters[subject]}` : "The evidence";
  useTitle(title);
  if (subject && !filters[subject])
    return h(Failure, { title: `Which ${subject}?`, message: "The address names none. Choose one from a record." });
  if (!data && error && url.search) {
    const clear = h("a", { class: "button primary", href: pageAt("evidence") }, "Clear the search");
    return h(Failure, { title: "This search cannot be made", message: error }, clear);
  }
  if (!data) return h(Loading, { error });

  /** @param {Filters} changes @param {"push" | "replace"} [how] */
  const filter = (changes, how) => go(changed(new URL(location.href), changes), how);
  const canImport = !settings.value?.read_only;
  const lead = {
    game: "Where and when this game was seen, and what each record says.",
    region: `The records that name this region.${data.region ? " Its outline on the map is approximate." : ""}`,
  }[subject];
  const isUnknown = subject && data.total === 0 && Object.keys(filters).length === 1;
  const invitation = canImport ? " Drop a file here to add your own." : "";
  // The last answer still gives the filters, so that they can be corrected, but what it found is not shown.
  const found = error ? { places: [], games: [], legend: null, suggestions: [], timeline: [], undated: 0 } : data;
  const hasOnlyBuiltIn = Object.keys(filters).length === 0 && data.facets.file.length === 0;
  return h(
    "div",
    { class: "page explore" },
    h(
      "header",
      null,
      h(
        "div",
        null,
        subject && h("p", { class: "eyebrow" }, h("a", { href: pageAt("evidence") }, "All evidence")),
        h("h1", null, title),
        h(
          "p",
          { class: "lead" },
          isUnknown
            ? `The catalogue has no record that names this ${subject}.${invitation}`
            : (lead ?? `The games, and the reports and finds that their rules rest on.${invitation}`),
        ),
      ),
      h(
        "p",
        { class: "actions" },
        data.playable &&
          isShown(data.playable.id) &&
          h("a", { class: "button primary", href: pathOf("play", data.playable.id) }, `Play ${data.playable.title}`),
        !subject && h("a", { class: "button", href: pageAt("tree") }, "Tree of the games"),
        canImport && h(FileButton, { multiple: true, onFiles: importing.take }, "Import a file"),
      ),
    ),
    h(Importing, importing),
    canImport && !subject && h(ImportList, { version: imported, onUndone: () => [importing.dismiss(), reload()] }),
    h(
      "div",
      { class: "finder" },
      h(
        "div",
        { class: "narrow", role: "search", "data-home": "input" },
        h(SearchBox, {
          words: filters.match ?? filters.words ?? "",
          search: (typed) => filter(wordsOrPattern(typed), "replace"),
        }),
        h(Suggestions, { url, filters, suggestions: found.suggestions }),
        h(Facets, { facets: data.facets, filters, subject, filter }),
        h(Chips, { url, filters, subject }),
      ),
      h(
        "div",
        { class: "overview" },
        h("h2", { class: "unseen" }, "Where and when"),
        h(WorldMap, { ...found, region: data.region, area: filters.area, select: (area) => filter({ area }) }),
        h(
          "div",
          { class: "map-tools" },
          h(ColourMenu, { colourings: data.colourings, filters, filter }),
          h(Exports, { title: "Save the map", formats: MAP_FILES, filters }),
        ),
        h(Timeline, { periods: found.timeline, undated: found.undated, filters, filter }),
      ),
      error && h("p", { class: "notice refusal", role: "alert" }, capitalised(error)),
      !error &&
        h(
          Results,
          { selection: data, url, filters, filter },
          hasOnlyBuiltIn && canImport && h("p", { class: "notice hint" }, MORE),
        ),
    ),
  );
}
