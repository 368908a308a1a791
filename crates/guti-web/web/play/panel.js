// The tabs beside the board.

import { ENTRY } from "../board/controls.js";
import { HowToPlay } from "../learn/how-to-play.js";
import { Key } from "../rules/basis.js";
import { Examples } from "../rules/examples.js";
import { focusQuestion, Questions } from "../rules/questions.js";
import { RuleList, readingInWords } from "../rules/rule-list.js";
import { h, useEffect } from "../vendor/preact.js";
import { asShown, bottomOf } from "./facing.js";
import { choiceOf } from "./link.js";
import { Moves } from "./moves.js";
import { seatingOf } from "./seating.js";
import { Share } from "./share.js";
import { Solve } from "./solve.js";
import { Values } from "./values.js";

/** @import { Children, Rules, View } from "../lib/types.js" */

const TABS = /** @type {const} */ (["Learn", "Rules", "Questions", "Moves", "Solve", "More"]);

/**
 * A tab, and perhaps a rule or question in it. With an `id`, even an empty one, it is brought into view.
 * @typedef {{ tab: (typeof TABS)[number], id?: string }} Opening
 */

export function focusBoard() {
  const site = document.querySelector(`.stage ${ENTRY}`);
  if (site instanceof SVGElement) site.focus({ preventScroll: true });
  scrollTo(0, 0);
}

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
    else if (opening.id === "") document.getElementById(`tab-${opening.tab}`)?.focus();
    if (opening.id === "") document.querySelector(".panel")?.scrollIntoView({ block: "nearest" });
  }, [opening]);

  /** @param {Record<string, string>} answers */
  const choose = (answers) => {
    session.begin({ ...choiceOf(view.saved), answers }, seatingOf(view), "A new game has begun under the new rules.");
  };
  const toBoard = h("button", { class: "link to-board", type: "button", onClick: focusBoard }, "Back to the board");
  /** @type {Record<Opening["tab"], () => Children>} */
  const contents = {
    Learn: () => [
      h(HowToPlay, { rules, choice: choiceOf(view.saved), flipped: view.players[bottomOf(view)].at_top }),
      h(
        "button",
        { class: "link", type: "button", onClick: () => open({ tab: "Rules", id: "" }) },
        "The full rules, with their sources",
      ),
      toBoard,
    ],
    Rules: () => {
      const reword = (/** @type {string} */ text) => asShown(text, view.board, facing);
      const sought = opening.id ? /** @type {{ id: string }} */ (opening) : null;
      return [
        h(
          "button",
          { class: "link reading-link", type: "button", onClick: () => open({ tab: "Questions", id: "" }) },
          readingInWords(rules),
        ),
        h(Key, null),
        h(RuleList, { rules, sought, reword, showQuestion: (id) => open({ tab: "Questions", id }) }, toBoard),
      ];
    },
    Questions: () => [
      h(
        "p",
        { class: "quiet" },
        "Here the sources are silent or differ. Changing an answer starts a new game under the new rules.",
      ),
      h(Questions, { rules, choose }),
      h(Examples, { rules }),
      toBoard,
    ],
    Moves: () => h(Moves, { session, view, reviewing }),
    Solve: () => [h(Solve, { solving, trouble: values.analysis?.trouble }), h(Values, { session, view, values })],
    More: () => h(Share, { saved: session.saved, position: view.position, edit }),
  };

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const step = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[event.key];
    if (step) open({ tab: TABS[(TABS.indexOf(opening.tab) + step) % TABS.length], id: "" });
  };
  const tabs = TABS.map((tab) => {
    const chosen = tab === opening.tab;
    const state = { "aria-selected": chosen, "aria-controls": "tab-panel", tabindex: chosen ? 0 : -1 };
    return h("button", { type: "button", role: "tab", id: `tab-${tab}`, ...state, onClick: () => open({ tab }) }, tab);
  });
  return h(
    "section",
    { class: "panel", inert: editing, "data-home": "#tab-panel" },
    h("h2", { class: "unseen" }, "About this game"),
    h("div", { role: "tablist", "aria-label": "About this game", onKeyDown }, tabs),
    h(
      "div",
      { key: opening.tab, id: "tab-panel", role: "tabpanel", "aria-labelledby": `tab-${opening.tab}`, tabindex: 0 },
      contents[opening.tab](),
    ),
  );
}
