// How a game's relatives settle its doubts.

import { capitalised, count } from "../lib/words.js";
import { Citation } from "../rules/basis.js";
import { h } from "../vendor/preact.js";
import { GameName, howFar } from "./parts.js";

/** @import { Advice } from "../lib/types.js" */

/** @param {Advice["points"][number]} poll */
function Poll({ label, now, counts, everywhere }) {
  const heard = counts.reduce((sum, { votes }) => sum + votes.length, 0);
  const rows = counts.map(({ value, votes }) =>
    h(
      "details",
      { class: "votes", style: { "--share": `${(100 * votes.length) / heard}%` } },
      h(
        "summary",
        null,
        h("strong", null, count(votes.length, "vote")),
        ` ${value}`,
        value === now && h("small", null, " (as here)"),
      ),
      h(
        "ul",
        null,
        votes.map((voter) =>
          h(
            "li",
            null,
            h(GameName, voter, voter.title),
            h("p", { class: "basis" }, h(Citation, voter.report), capitalised(howFar(voter))),
          ),
        ),
      ),
    ),
  );
  const totals = everywhere.map(({ value, votes }) => `${value} (${votes})`).join("; ");
  const hasMore = everywhere.reduce((sum, { votes }) => sum + votes, 0) > heard;
  return [
    h("p", null, `${label}. Here: ${now}.`, !heard && h("span", { class: "quiet" }, " No other report states it.")),
    rows,
    hasMore && h("p", { class: "basis" }, `In all reports: ${totals}.`),
  ];
}

/** @param {{ advice: Advice[] }} props */
export function AdviceList({ advice }) {
  const item = (/** @type {Advice} */ { question, ask, points }) =>
    h(
      "li",
      null,
      h("h3", null, question ? ask : `Not in the rule file: ${ask.toLowerCase()}`),
      points.length
        ? points.map(Poll)
        : h("p", { class: "quiet" }, "Its answers differ in a finer way than games are compared."),
    );
  return h(
    "section",
    null,
    h("h2", null, "What the relatives say"),
    h(
      "p",
      { class: "quiet" },
      advice.length
        ? "On each doubt, the seven nearest games whose reports state a rule have a vote each. This is advice, and changes no rule."
        : "This game has no open question, and no rule without a basis.",
    ),
    h("ul", { class: "entries" }, advice.map(item)),
  );
}
