// What is in the tabs beside the board.

import { onDemand } from "../lib/on-demand.js";
import { Examples } from "../rules/examples.js";
import { focusQuestion, Questions } from "../rules/questions.js";
import { h, useEffect } from "../vendor/preact.js";
import { choiceOf } from "./link.js";
import { Moves, OtherLines } from "./moves.js";
import { seatingOf } from "./seating.js";
import { Solve } from "./solve.js";
import { learnAndRules, Tabs, toBoard } from "./tabs.js";
import { Values } from "./values.js";

/** @import { Rules, View } from "../lib/types.js" */
/** @import { Opening } from "./tabs.js" */

const Share = onDemand(async () => (await import("./share.js")).Share);

/**
 * @param {object} props
 * @param {import("./session.js").Session} props.session
 * @param {View} props.view
 * @param {Rules} props.rules
 * @param {import("./review.js").Reviewing} props.reviewing
 * @param {import("./solve.js").Solving} props.solving
 * @param {Parameters<typeof Values>[0]["values"]} props.values
 * @param {Opening} props.opening
 * @param {(opening: Opening) => void} props.open
 * @param {() => void} props.edit
 * @param {boolean} props.editing
 * @param {import("./facing.js").Facing} props.facing
 */
export function Panel({ session, view, rules, reviewing, solving, values, opening, open, edit, editing, facing }) {
  useEffect(() => {
    if (opening.tab === "Questions" && opening.id) focusQuestion(opening.id);
  }, [opening]);

  /** @param {Record<string, string>} answers */
  const choose = (answers) => {
    session.begin({ ...choiceOf(view.saved), answers }, seatingOf(view), "A new game has begun under the new rules.");
  };
  const contents = {
    ...learnAndRules({ view, rules, facing, opening, open }, (id) => open({ tab: "Questions", id })),
    Questions: () => [
      h(
        "p",
        { class: "quiet" },
        "Here the sources are silent or differ. Changing an answer starts a new game under the new rules.",
      ),
      h(Questions, { rules, choose }),
      h(Examples, { rules }),
      toBoard(),
    ],
    Moves: () => h(Moves, { session, view, reviewing }, h(OtherLines, { session, view })),
    Solve: () => [h(Solve, { solving, trouble: values.analysis?.trouble }), h(Values, { session, view, values })],
    More: () => h(Share, { saved: session.saved, view, edit }),
  };
  return h(Tabs, { contents, opening, open, inert: editing });
}
