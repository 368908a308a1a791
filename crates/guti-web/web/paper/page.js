// A board to print, with the steps, and the full rules for those who want them.

import { AnyBoard } from "../board/board.js";
import { origin } from "../games/cards.js";
import { Edited } from "../games/edited.js";
import { useGame } from "../games/use-game.js";
import { Goal } from "../learn/goal.js";
import { SmallPrint, StepPicture, Steps } from "../learn/steps.js";
import { post } from "../lib/api.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Button, Loading } from "../lib/parts.js";
import { classes } from "../lib/words.js";
import { linkTo } from "../play/link.js";
import { h, useState } from "../vendor/preact.js";
import { Holes, sheetsOf } from "./holes.js";
import { whatYouNeed } from "./needs.js";
import { RuleCard } from "./rule-card.js";

/** @import { Lesson, Rules, View } from "../lib/types.js" */

/** @param {string} title @param {Rules} rules */
const heading = (title, rules) => h("header", null, h("h2", null, title), h("p", null, origin(rules)));

/** Paper cannot move, so it has the board before and after. @param {Parameters<typeof StepPicture>[0]} props */
function BeforeAndAfter(props) {
  const after = props.step.exercise?.after;
  const second = after && [h("span", { "aria-hidden": true }, "→"), h(StepPicture, { ...props, board: after })];
  return h("div", { class: "picture" }, h(StepPicture, props), second);
}

/** @param {{ rules: Rules, start: View, lesson: Lesson, hasNames: boolean }} props */
function BoardSheets({ rules, start, lesson: { marks: letters }, hasNames }) {
  const [{ board, players: sides }, label] = [start, `The board of ${rules.name} at the start`];
  const halves = board.family === "sowing" ? sheetsOf(board) : [];
  const boards =
    board.family === "sowing"
      ? halves.map((hollows) => h(Holes, { board, hollows, letters, hasNames, label }))
      : [h(AnyBoard, { board, sides, marks: { letters }, label })];
  const look = classes({ sheet: true, "paper-board": true, [board.family]: true, named: hasNames });
  return boards.map((drawn, index) =>
    h(
      "section",
      { class: look },
      heading(boards.length > 1 ? `${rules.title}: the ${["left", "right"][index]} half` : rules.title, rules),
      drawn,
      h("p", null, index ? "Lay this sheet to the right of the other, so that the rows meet." : whatYouNeed(start)),
    ),
  );
}

/** @param {{ id: string, url: URL }} props */
export function PrintPage({ id, url }) {
  const { data: game, error } = useGame(id, url);
  const taught = useLoad(
    async (signal) => game && { ...game, lesson: await post("lesson", game.choice, signal) },
    [game],
  );
  const [isFull, setFull] = useState(false);
  useTitle(game && `${game.rules.title}, to print`);
  if (!taught.data || error) return h(Loading, { error: error ?? taught.error });

  const { rules, start, choice, lesson } = taught.data;
  const full = h("input", { type: "checkbox", checked: isFull, onChange: () => setFull(!isFull) });
  return h(
    "div",
    { class: "page printout" },
    h(Edited, { rules, section: "print" }),
    h(
      "header",
      { class: "print-bar" },
      h(
        "div",
        null,
        h("h1", null, `${rules.title} on paper`),
        h("label", { class: "check" }, full, "Add the full rules, with their sources"),
      ),
      h(
        "p",
        { class: "actions" },
        h(Button, { look: "primary", icon: "print", onClick: () => print() }, "Print"),
        h("a", { href: linkTo("games", choice) }, "Change the rules"),
      ),
    ),
    h(BoardSheets, { rules, start, lesson, hasNames: isFull }),
    h(
      "section",
      { class: "sheet paper-steps" },
      heading(`How to play ${rules.title}`, rules),
      h(Goal, { view: start }),
      h(Steps, { lesson, start: start.board, sides: start.players, picture: BeforeAndAfter }),
      h("div", { class: "small-print" }, h("h3", null, "Finer points"), h(SmallPrint, { lesson })),
    ),
    isFull && h(RuleCard, { rules }, heading(`The full rules of ${rules.title}`, rules)),
  );
}
