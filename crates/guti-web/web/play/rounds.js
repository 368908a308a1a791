// A game of rounds: the halt between two of them, and the choice of how many to play.

import { Options } from "../lib/parts.js";
import { h } from "../vendor/preact.js";

/** @import { Children, Rules, View } from "../lib/types.js" */

/** @param {View} view */
export function roundOf({ board }) {
  return (board.family === "sowing" && board.round) || 0;
}

/** Who has won the round that the last move ended. @param {View} view */
export function verdictOf({ last, told }) {
  return last?.outline.ends_round ? told[0].remarks.at(-1) : undefined;
}

/** @param {{ view: View, children?: Children }} props */
export function RoundOver({ view, children }) {
  return h(
    "div",
    { class: "ending" },
    h("h2", null, `Round ${roundOf(view)} is over`),
    h("p", null, children, "The next is set out from the counters that each player has won."),
  );
}

/** The answer in force, in a game that can be played for one round or for all. @param {Rules} rules */
export function lengthOf({ questions }) {
  const question = questions.find(({ id }) => id === "rounds");
  const answers = question?.answers.map(({ id }) => id).sort();
  return `${answers}` === "all,first" ? question?.answer : undefined;
}

/** @param {string} value @param {(value: string) => void} onChange */
export function lengthOptions(value, onChange) {
  /** @type {[string, string][]} */
  const options = [
    ["first", "One round"],
    ["all", "All rounds"],
  ];
  const words =
    value === "all"
      ? "Each round is set out from what you have won, until a player cannot go on. It can take long."
      : "Whoever wins the first round wins the game.";
  return [Options({ legend: "Length", options, value, onChange }), h("p", { class: "quiet" }, words)];
}
