// A search of the catalogue, as it is kept in the address.

import { pageAt, segmentsOf } from "../lib/address.js";
import { withQuery } from "../lib/router.js";

/** @typedef {Record<string, string>} Filters */

/** Each facet's key, and what people call it. */
export const FACETS = {
  country: "Country",
  part: "Part of the world",
  family: "Family",
  mechanism: "Mechanism",
  game: "Game",
  region: "Region",
  type: "Type",
  age: "Age",
  space: "Setting",
  gender: "Gender",
  social_status: "Social status",
  file: "File",
};

/** The facets that take several values, with `|` between. */
export const SEVERAL = ["country", "part", "family", "mechanism"];

const KEYS = ["words", "match", "area", "sort", "colour", ...Object.keys(FACETS), "from", "to", "confidence", "page"];

/** The facet that a page is about: `game`, `region` or none. @param {URL} url */
export function subjectOf(url) {
  return segmentsOf(url)[1] ?? "";
}

/** @param {URL} url @returns {Filters} */
export function filtersOf(url) {
  const given = (/** @type {string} */ key) => url.searchParams.get(key === subjectOf(url) ? "name" : key);
  return Object.fromEntries(KEYS.map((key) => [key, given(key)]).filter(([, value]) => value));
}

/** The address of the same page with some filters changed. It goes back to the first results. @param {URL} url @param {Filters} changes */
export function changed(url, changes) {
  return withQuery(url, { page: "", ...changes });
}

/** The page of a game or a region. @param {"game" | "region"} subject @param {string} name */
export function pageOf(subject, name) {
  return pageAt(`evidence/${subject}`, { name });
}

/** @param {Filters} filters @param {string} key */
export function valuesOf(filters, key) {
  return filters[key]?.split("|") ?? [];
}

/** What is typed in the search box is a pattern once it has a whole phrase, an OR between words, or a stem. @param {string} typed */
export function wordsOrPattern(typed) {
  const isHalfTyped = (typed.match(/["“”„]/g)?.length ?? 0) % 2 === 1;
  const isPattern = !isHalfTyped && /["“]|\S OR \S|[\p{L}\p{N}]\*/u.test(typed) && !typed.endsWith(" OR");
  return isPattern ? { words: "", match: typed } : { words: typed, match: "" };
}
