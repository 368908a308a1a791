// The full rules on paper, each with what it rests on.

import { dotted } from "../lib/words.js";
import { Key, kindInWords, Tag } from "../rules/basis.js";
import { readingInWords } from "../rules/rule-list.js";
import { h } from "../vendor/preact.js";

/** @import { Children, Ground, Rules } from "../lib/types.js" */

/** A tag for each kind of basis that a rule has, with whose word it is. @param {Ground[]} grounds */
function marks(grounds) {
  return [...new Set(grounds.map(({ basis }) => basis))].map((basis) => {
    const sourced = grounds.filter((ground) => ground.basis === basis && ground.source);
    const kinds = [...new Set(sourced.map(({ source_kind }) => kindInWords(source_kind).toLowerCase()))];
    return [" ", h(Tag, { basis }), kinds.length > 0 && h("small", null, ` (${kinds.join(", ")})`)];
  });
}

/** About as many letters as fill a sheet in the usual type. */
const SHEETFUL = 2700;

/** How far the type of a long card must shrink, to stay on one sheet. @param {Rules} rules */
function shrinkage({ summary, rules, sources }) {
  // A rule's tags and its short last line take about 50 letters.
  const letters = [...rules.map(({ text }) => text.length + 50), ...sources.map(({ cite }) => cite.length)];
  return Math.min(
    1,
    Math.max(0.75, Math.sqrt(SHEETFUL / letters.reduce((sum, part) => sum + part, summary?.length ?? 0))),
  );
}

/** @param {{ rules: Rules, children?: Children }} props The children are its heading. */
export function RuleCard({ rules, children }) {
  const sources = rules.sources.map(({ kind, cite }) => `${kindInWords(kind)}: ${cite}`);
  return h(
    "section",
    { class: "sheet rule-card", style: { "--shrinkage": `${shrinkage(rules)}` } },
    children,
    h("p", null, rules.summary),
    h(
      "ol",
      null,
      rules.rules.map(({ text, grounds }) => h("li", null, text, marks(grounds))),
    ),
    h(Key, null),
    h("p", { class: "small-print" }, dotted([readingInWords(rules), ...sources])),
  );
}
