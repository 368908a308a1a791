// The tabs beside the board, and the two that every game's page has.

import { ENTRY } from "../board/controls.js";
import { HowToPlay } from "../learn/how-to-play.js";
import { Key } from "../rules/basis.js";
import { RuleList, readingInWords } from "../rules/rule-list.js";
import { h, useEffect } from "../vendor/preact.js";
import { asShown, bottomOf } from "./facing.js";
import { choiceOf } from "./link.js";
import { namesOf } from "./notation.js";

/** @import { Children, Rules, View } from "../lib/types.js" */

/**
 * A tab, and perhaps a rule or question in it. With an `id`, even an empty one, it is brought into view.
 * @typedef {{ tab: string, id?: string }} Opening
 */

export function focusBoard() {
  const site = document.querySelector(`.stage ${ENTRY}`);
  if (site instanceof SVGElement) site.focus({ preventScroll: true });
  scrollTo(0, 0);
}

export const toBoard = () =>
  h("button", { class: "link to-board", type: "button", onClick: focusBoard }, "Back to the board");

/**
 * @param {{ view: View, rules: Rules, seat?: string, facing: import("./facing.js").Facing, opening: Opening, open: (opening: Opening) => void }} props
 * @param {(id: string) => void} showQuestion
 */
export function learnAndRules({ view, rules, seat, facing, opening, open }, showQuestion) {
  const link = (/** @type {string} */ look, /** @type {() => void} */ onClick, /** @type {Children} */ words) =>
    h("button", { class: look, type: "button", onClick }, words);
  const reword = (/** @type {string} */ text) => namesOf(view).say(asShown(text, view.board, facing));
  const sought = opening.id ? /** @type {{ id: string }} */ (opening) : null;
  return {
    Learn: () => [
      h(HowToPlay, { rules, choice: choiceOf(view.saved), flipped: view.players[bottomOf(view, seat)].at_top }),
      link("link", () => open({ tab: "Rules", id: "" }), "The full rules, with their sources"),
      toBoard(),
    ],
    Rules: () => [
      link("link reading-link", () => showQuestion(""), readingInWords(rules)),
      h(Key, null),
      h(RuleList, { rules, sought, reword, showQuestion }, toBoard()),
    ],
  };
}

/** @param {{ contents: Record<string, () => Children>, opening: Opening, open: (opening: Opening) => void, inert?: boolean }} props */
export function Tabs({ contents, opening, open, inert }) {
  const names = Object.keys(contents);
  useEffect(() => {
    if (opening.id !== "") return;
    document.getElementById(`tab-${opening.tab}`)?.focus();
    document.querySelector(".panel")?.scrollIntoView({ block: "nearest" });
  }, [opening]);

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (step) open({ tab: names[(names.indexOf(opening.tab) + step) % names.length], id: "" });
  };
  const tabs = names.map((tab) => {
    const chosen = tab === opening.tab;
    const state = { "aria-selected": chosen, "aria-controls": "tab-panel", tabindex: chosen ? 0 : -1 };
    return h("button", { type: "button", role: "tab", id: `tab-${tab}`, ...state, onClick: () => open({ tab }) }, tab);
  });
  return h(
    "section",
    { class: "panel", inert, "data-home": "#tab-panel" },
    h("h2", { class: "unseen" }, "About this game"),
    h("div", { role: "tablist", "aria-label": "About this game", onKeyDown }, tabs),
    h(
      "div",
      { key: opening.tab, id: "tab-panel", role: "tabpanel", "aria-labelledby": `tab-${opening.tab}`, tabindex: 0 },
      contents[opening.tab](),
    ),
  );
}
