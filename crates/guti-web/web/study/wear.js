// Sets a report against the wear on a found board.

import { post } from "../lib/api.js";
import { FileButton, Message, MOST_BYTES } from "../lib/parts.js";
import { h, useState } from "../vendor/preact.js";

/** @import { Answer } from "../lib/types.js" */

const SHOWN = 15;

/** @param {{ id: string }} props The report's. */
export function FoundBoard({ id }) {
  const [{ ranked, error }, show] = useState(/** @type {{ ranked?: Answer<"report/wear">, error?: string }} */ ({}));
  const rank = (/** @type {File[]} */ [file]) =>
    post("report/wear", file.slice(0, MOST_BYTES), undefined, { id }).then(
      (ranked) => show({ ranked }),
      (fault) => show({ error: fault.message.replace("the sheet", () => file.name) }),
    );
  const rows = ranked?.ranking
    .slice(0, SHOWN)
    .map(({ in_words, agent, fit, by_chance }) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, in_words),
        h("td", { "data-label": "Agent" }, agent),
        h("td", { "data-label": "Fit" }, fit.toFixed(3)),
        h("td", { "data-label": "By chance" }, by_chance.toFixed(3)),
      ),
    );
  const headings = ["Answers", "Agent", "Fit", "By chance"].map((name) => h("th", null, name));
  return h(
    "div",
    { class: "report" },
    h(
      "section",
      null,
      h("h2", null, "Set it against a found board"),
      h(
        "p",
        { class: "quiet" },
        "Measure the wear on the board's segments, and save it as CSV with the headings segment and wear, and rows such as a1-b1,3.5. The heat maps above name the points.",
      ),
      h("p", null, h(FileButton, { onFiles: rank }, "Open a sheet of wear")),
      h(
        "div",
        { role: "status" },
        error && h("div", { class: "notice refusal" }, h(Message, { text: error })),
        ranked &&
          h(
            "ul",
            { class: "findings" },
            ranked.findings.map((finding) => h("li", null, finding)),
          ),
      ),
      ranked &&
        h(
          "table",
          null,
          h(
            "caption",
            null,
            `The best ${rows?.length} of ${ranked.ranking.length} runs, on ${ranked.segments} segments, with the board laid in ${ranked.symmetries} ways`,
          ),
          h("thead", null, h("tr", null, headings)),
          h("tbody", null, rows),
        ),
    ),
  );
}
