// Narrowing a search by game, region and the rest.

import { Menu } from "../lib/fields.js";
import { Icon } from "../lib/parts.js";
import { count, years } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { changed, FACETS, SEVERAL, valuesOf } from "./filters.js";

/** @import { Selection } from "../lib/types.js" */
/** @import { Filters } from "./filters.js" */

const ALWAYS_SHOWN = 6;

/** @param {{ facets: Selection["facets"], filters: Filters, subject: string, filter: (changes: Filters) => void }} props */
export function Facets({ facets, filters, subject, filter }) {
  const menus = Object.entries(FACETS).map(([key, label]) => {
    const values = facets[key] ?? [];
    if (key === subject || (!values.length && !filters[key])) return null;
    const listed = values.length > 12 ? values.toSorted((a, b) => a.value.localeCompare(b.value, "en")) : values;
    const options = listed.map(({ value, records }) => [value, `${value} (${records})`]);
    if (SEVERAL.includes(key)) {
      const chosen = valuesOf(filters, key);
      return h(Menu, {
        key,
        label,
        value: "",
        none: chosen.length ? `${chosen.join(", ")}, or…` : "Any",
        options: options.filter(([value]) => !chosen.includes(value)),
        choose: (value) => filter({ [key]: [...chosen, value].join("|") }),
      });
    }
    return h(Menu, { key, label, value: filters[key] ?? "", options, choose: (value) => filter({ [key]: value }) });
  });
  const more = menus.slice(ALWAYS_SHOWN).filter(Boolean);
  return [
    h("div", { class: "facets" }, menus.slice(0, ALWAYS_SHOWN)),
    more.length > 0 && h("details", null, h("summary", null, "More filters"), h("div", { class: "facets" }, more)),
  ];
}

/** The filters in force, each of which can be removed. @param {{ url: URL, filters: Filters, subject: string }} props */
export function Chips({ url, filters, subject }) {
  /** @param {string} text @param {Filters} changes */
  const chip = (text, changes) =>
    h(
      "li",
      null,
      h(
        "a",
        { href: changed(url, changes), "aria-label": `Remove the filter ${text}` },
        text,
        h(Icon, { name: "close" }),
      ),
    );
  const named = { words: "Words", match: "Words", ...FACETS, confidence: "Least confidence" };
  const chips = Object.entries(named).flatMap(([key, label]) => {
    const values = SEVERAL.includes(key) ? valuesOf(filters, key) : [filters[key]].filter(Boolean);
    const without = (/** @type {string} */ value) => values.filter((each) => each !== value).join("|");
    return key === subject ? [] : values.map((value) => chip(`${label}: ${value}`, { [key]: without(value) }));
  });
  if (filters.area) chips.push(chip("An area of the map", { area: "" }));
  const [from, to] = [filters.from, filters.to].map((year) => (year ? Number(year) : null));
  if (from !== null || to !== null) chips.push(chip(`Date: ${years(from, to)}`, { from: "", to: "" }));
  return chips.length ? h("ul", { class: "chips" }, chips) : null;
}

/** Filters that find more than the words do. @param {{ url: URL, filters: Filters, suggestions: Selection["suggestions"] }} props */
export function Suggestions({ url, filters, suggestions }) {
  return suggestions.map(({ facet, value, records }) => {
    const href = changed(url, { words: "", [facet]: [...valuesOf(filters, facet), value].join("|") });
    const label = `${Object(FACETS)[facet]}: ${value}`;
    return h("p", { class: "notice hint" }, h("a", { href }, label), ` finds ${count(records, "record")}.`);
  });
}

const KINDS = { family: "Games", mechanism: "Mechanisms", sowing: "Sowing games", hunt: "Hunts" };

/** @param {{ colourings: Selection["colourings"], filters: Filters, filter: (changes: Filters) => void }} props */
export function ColourMenu({ colourings, filters, filter }) {
  const groups = Object.entries(KINDS).map(([kind, label]) => {
    const own = colourings.filter((each) => each.kind === kind);
    return h(
      "optgroup",
      { label },
      own.map(({ id, label }) => h("option", { value: id }, label)),
    );
  });
  const onChange = (/** @type {{ currentTarget: HTMLSelectElement }} */ event) =>
    filter({ colour: event.currentTarget.value });
  const menu = h("select", { value: filters.colour ?? "", onChange }, h("option", { value: "" }, "Nothing"), groups);
  return h("label", { class: "field" }, "Colour the map by", menu);
}
