// A player's name, holdings and match score.

import { drawingOf, Emblem } from "../board/artwork.js";
import { isBetweenRounds } from "../board/outlines.js";
import { capitalised, classes } from "../lib/words.js";
import { h } from "../vendor/preact.js";

/** @import { Board, HuntBoard, Side, SowingBoard, View } from "../lib/types.js" */

/** @param {{ side: Side, many: number }} props */
function Flock({ side, many }) {
  const one = () => h("svg", { viewBox: "-40 -40 80 80" }, h("use", { href: drawingOf(side) }));
  return h("span", { class: "flock", "aria-hidden": true }, Array.from({ length: many }, one));
}

/** @param {number} figure @param {string} words */
const score = (figure, words) => h("span", { class: "score" }, h("strong", null, figure), ` ${words} `);

/** A figure that does not decide the game. @param {number} figure @param {string} words */
const aside = (figure, words) => figure > 0 && h("span", null, `${figure} ${words} `);

/** @param {SowingBoard} board @param {View["players"][number]} player @param {number} index */
function counters({ rows, captured, stores, claims, reserve }, { id, deciding_holes }, index) {
  /** @param {(hole: SowingBoard["rows"][number][number]) => boolean} counts */
  const total = (counts) => rows.flat().reduce((sum, hole) => sum + (counts(hole) ? hole.counters : 0), 0);
  const [held, won] = [total(({ claimed }) => claimed === id), captured[index]];
  const waiting = aside(reserve?.[index] ?? 0, "in reserve");
  if (deciding_holes.length) {
    const isAll = rows.flat().every(({ name, owner }) => owner !== id || deciding_holes.includes(name));
    const left = total(({ name, claimed }) => !claimed && deciding_holes.includes(name));
    return [score(left, isAll ? "on the board" : rows.length === 4 ? "in the inner row" : "in the key holes"), waiting];
  }
  return [
    score(won + held, claims ? "scored" : stores ? "in store" : "captured"),
    aside(held, "in claimed holes"),
    waiting,
  ];
}

/** @param {HuntBoard} board @param {Side[]} sides */
function hunterHoldings({ captured, captures_to_win, hunters_in_hand, huffed }, [hunters, prey]) {
  return [
    hunters_in_hand > 0 && [h(Flock, { side: hunters, many: hunters_in_hand }), aside(hunters_in_hand, "in hand")],
    captures_to_win > 0 && [
      h(Flock, { side: prey, many: captured }),
      score(captured, `of ${captures_to_win} ${prey.name} taken`),
    ],
    aside(huffed, "huffed"),
  ];
}

/** @param {HuntBoard} board @param {Side[]} sides */
function preyHoldings({ points, in_hand, hunters_captured, hunter_moves, hunters_in_hand }, [hunters, prey]) {
  const held = points.filter((point) => point.piece === prey.id);
  const standing = held.reduce((sum, point) => sum + point.height, 0);
  const [filled, squares] = [held, points].map((some) => some.filter(({ goal }) => goal.includes(prey.id)).length);
  return [
    h(Flock, { side: prey, many: in_hand }),
    squares > 0
      ? score(filled, `of ${squares} squares filled`)
      : !hunters_in_hand && score(hunter_moves, `${hunters.piece} ${hunter_moves === 1 ? "move" : "moves"} to block`),
    in_hand ? aside(in_hand, "in hand") : aside(standing, "on the board"),
    aside(hunters_captured, `${hunters_captured > 1 ? hunters.name : hunters.piece} taken`),
  ];
}

/** @param {Board} board @param {View["players"]} sides @param {number} index */
function holdings(board, sides, index) {
  if (board.family === "sowing") return counters(board, sides[index], index);
  return index === 0 ? hunterHoldings(board, sides) : preyHoldings(board, sides);
}

/** @param {{ view: View, board: Board, index: number, place: string }} props */
export function Plate({ view, board, index, place }) {
  const { players, to_move, result, match } = view;
  const player = players[index];
  const active = !result && !isBetweenRounds(view) && to_move === player.id;
  const wins = match?.leader === player.id ? match.wins : 0;
  const pips = Array.from({ length: Math.min(match?.needed ?? 0, 12) }, (_, pip) =>
    h("i", { class: classes({ won: pip < wins }) }),
  );
  return h(
    "div",
    { class: classes({ plate: true, [place]: true, active }), role: "group", "aria-label": capitalised(player.name) },
    h(Emblem, { side: player }),
    h(
      "div",
      { class: "who" },
      h("strong", null, capitalised(player.name)),
      h("span", { class: "quiet" }, player.holder),
      (active || result?.winner === player.id) && h("span", { class: "turn" }, active ? "to move" : "winner"),
    ),
    h("div", { class: "holdings" }, holdings(board, players, index)),
    match &&
      h("div", { class: "run" }, h("span", { "aria-hidden": true }, pips), `${wins} of ${match.needed} wins in a row`),
  );
}
