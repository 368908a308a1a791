// What a rule or an answer rests on.

import { pageAt } from "../lib/address.js";
import { capitalised } from "../lib/words.js";
import { h } from "../vendor/preact.js";

/** @import { Ground } from "../lib/types.js" */

const MEANINGS = {
  stated: "a source says so",
  inferred: "it follows from a source",
  assumed: "no source gives it",
};

/** @type {Record<string, string>} */
const KINDS = {
  report: "Witness's report",
  summary: "Editor's summary",
  rulebook: "Rulebook",
  program: "Program's behaviour",
};

/** Whose word a source is. @param {string | null | undefined} kind */
export function kindInWords(kind) {
  return KINDS[kind ?? ""] ?? "Kind of source not given";
}

/** @param {string} id */
export function recordAddress(id) {
  return pageAt("evidence/record", { id });
}

/** @param {{ basis: string }} props */
export function Tag({ basis }) {
  return h("span", { class: `tag ${basis}` }, capitalised(basis));
}

/** @param {{ kind?: string | null, cite: string, evidence?: string | null }} props */
export function Citation({ kind, cite, evidence }) {
  return [
    h("span", { class: "source-kind" }, kindInWords(kind), ":"),
    " ",
    evidence ? h("a", { href: recordAddress(evidence) }, cite) : cite,
    ". ",
  ];
}

/** @param {{ ground: Ground }} props */
export function Basis({ ground: { basis, source, source_kind, evidence, why, quote, no_question } }) {
  return h(
    "p",
    { class: "basis" },
    h(Tag, { basis }),
    " ",
    source && h(Citation, { kind: source_kind, cite: source, evidence }),
    quote && [h("q", null, quote), " "],
    why,
    no_question && ` No question: ${no_question}`,
  );
}

export function Key() {
  const entries = Object.entries(MEANINGS).map(([basis, meaning]) => h("li", null, h(Tag, { basis }), ` ${meaning}`));
  return h("ul", { class: "key", "aria-label": "How rules are marked" }, entries);
}
