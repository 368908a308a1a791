// The end of a game or of a round: who has won, and what can be done next.

import { isBetweenRounds } from "../board/outlines.js";
import { Button } from "../lib/parts.js";
import { h } from "../vendor/preact.js";
import { roundOf } from "./rounds.js";

/** @import { View } from "../lib/types.js" */

const CONFETTI = 36;

/** @param {View} view */
const isMatchWon = ({ match }) => !!match && match.wins >= match.needed;

/** @param {View} view @param {string} [seat] The person's side, where the view does not say. */
export function resultInWords(view, seat) {
  const winner = view.players.find((player) => player.id === view.result?.winner);
  if (!winner) return "A draw";
  if (winner.holder === "you" || winner.id === seat) return isMatchWon(view) ? "You win the match!" : "You win!";
  const name = winner.level && view.players.some((player) => !player.level) ? "the computer" : winner.name;
  return `${isMatchWon(view) ? "The match goes to" : "A win for"} ${name}`;
}

/** Shown over the board for a moment. A person's win gets confetti. @param {{ view: View, seat?: string }} props */
export function Verdict({ view, seat }) {
  // The end of somebody else's game is no occasion.
  if (!view.result || view.record?.tags.some(([name]) => name === "Result")) return null;
  const isCheered = view.players.some(({ id, level }) => id === view.result?.winner && (seat ? id === seat : !level));
  const scrap = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h("i", { style: { "--place": `${(index * 0.618) % 1}`, "--turn": `${index}` } });
  return h(
    "div",
    { class: isCheered ? "result-banner cheered" : "result-banner", "aria-hidden": true },
    isCheered && Array.from({ length: CONFETTI }, scrap),
    h("b", null, resultInWords(view, seat)),
  );
}

/** These buttons have the whole width, and stay in sight. @param {{ session: import("./session.js").Session, view: View, review: () => void }} props */
export function NextSteps({ session, view, review }) {
  /** @param {string} label @param {() => void} onClick @param {import("../lib/types.js").Children} [more] */
  const row = (label, onClick, more) =>
    h("p", { class: "next-steps" }, h(Button, { look: "primary", onClick }, label), more);
  // A person deals even for the computer, so that the result stays until it has been read.
  if (isBetweenRounds(view) && !session.value.frame && session.at === undefined) {
    return row(`Deal round ${roundOf(view) + 1}`, () => session.play("deal"));
  }
  if (!view.result) return null;
  const again = !view.match
    ? "Play again"
    : isMatchWon(view)
      ? "New match"
      : `Play game ${view.match.game + 1} of the match`;
  return row(again, () => session.nextGame(), view.movers.length > 0 && h(Button, { onClick: review }, "Review"));
}
