// The value of every move, as a list and as labels for the board.

import { post } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { capitalised, count } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { useNames } from "./notation.js";
import { isPerson } from "./seating.js";

/** @import { Worth } from "../board/worth.js" */
/** @import { Analysis, View } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

/** Where chains of hops run past the first number, the second is how many are listed. */
const [TOO_MANY, THE_BEST] = [200, 12];
const LONGEST_LINE = 10;

/**
 * Analyses the position shown, while `isWanted`.
 * @param {Session} session
 * @param {boolean} isWanted
 * @param {unknown} solved Changes when the game's table does.
 */
export function useValues(session, isWanted, solved) {
  const { view, busy } = session.value;
  const asked = isWanted && view && !view.result && !busy ? view : undefined;
  const { data, error } = useLoad(
    async (signal) => asked && { of: asked, analysis: await post("analysis", session.upTo(asked), signal) },
    [asked, solved],
  );
  return { analysis: asked && data?.of === asked ? data.analysis : undefined, error: asked && error };
}

/** @param {Analysis["moves"][number]} valued @param {string} mover @returns {Worth | undefined} */
function worthOf({ winner, distance, margin, margin_at_least: least }, mover) {
  if (!winner) return undefined;
  const kind = winner === "draw" ? "draw" : winner === mover ? "win" : "loss";
  const counters = margin ? `${kind === "win" ? "+" : "−"}${margin}` : least && least > 1 ? `≥${least}` : "";
  const number = counters || (distance && distance > 1 ? distance : "");
  return { kind, label: `${kind} ${number}`.trim() };
}

/** Every move by its name, best first. @param {Analysis} analysis @param {View} view */
export function worths({ moves }, view) {
  return new Map(moves.map((valued) => [valued.move, worthOf(valued, view.to_move)]));
}

/** Where the values come from. A solve's own search has no depth. @param {Analysis} analysis */
function sourceOf({ from_tables, depth }) {
  if (!from_tables) {
    return "No table settles this position, so these come from a search. Words are proven; numbers are guesses, roughly in captures.";
  }
  return depth ? "Every value is exact, from the table. Turns are the winner's own moves." : "Every result is proven.";
}

/** @param {{ session: Session, view: View, values: ReturnType<typeof useValues> }} props */
export function Values({ session, view, values: { analysis, error } }) {
  const { label } = useNames(view);
  if (view.result) return null;
  const mover = view.players.find((player) => player.id === view.to_move)?.name;
  const rows = analysis?.moves.slice(0, view.legal_count > TOO_MANY ? THE_BEST : undefined).map((valued) => {
    const { move, words, guess, traps } = valued;
    const worth = worthOf(valued, view.to_move);
    const setting = traps ? `, and ${count(traps, "reply loses", "replies lose")}` : "";
    const standing = ((guess ?? 0) / 100).toLocaleString("en", { minimumFractionDigits: 2, signDisplay: "always" });
    return h(
      "li",
      { key: move },
      isPerson(view)
        ? h("button", { class: "link", type: "button", onClick: () => session.play(move) }, label(move))
        : h("span", null, label(move)),
      h("b", { class: `worth ${worth?.kind ?? "guess"}` }, worth?.kind ?? "guess"),
      h("span", null, words ? `${capitalised(words)}${setting}` : standing),
    );
  });
  const line =
    analysis &&
    analysis.line.length > 1 &&
    h("p", { class: "best-line" }, h("b", null, "Best line: "), label(analysis.line.slice(0, LONGEST_LINE).join(", ")));
  return h(
    "section",
    { class: "tool", "aria-label": "Values" },
    h("h3", null, `Moves for ${mover}`),
    error && h("p", { class: "notice refusal" }, capitalised(error)),
    rows && [analysis && h("p", { class: "quiet" }, sourceOf(analysis)), line, h("ol", { class: "values" }, rows)],
    rows &&
      view.legal_count > rows.length &&
      h("p", { class: "quiet" }, `These are the best ${rows.length} of ${count(view.legal_count, "move")}.`),
  );
}
