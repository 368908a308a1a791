// A player's name, holdings and match score.

import { drawingOf, Emblem } from "../board/artwork.js";
import { capitalised, classes } from "../lib/words.js";
import { h } from "../vendor/preact.js";

/** @import { Board, Side, View } from "../lib/types.js" */

/** @param {{ prey: Side, many: number }} props */
function Flock({ prey, many }) {
  const one = () => h("svg", { viewBox: "-40 -40 80 80" }, h("use", { href: drawingOf(prey) }));
  return h("span", { class: "flock", "aria-hidden": true }, Array.from({ length: many }, one));
}

/** @param {Board} board @param {Side[]} sides @param {number} index */
function holdings(board, [, prey], index) {
  /** @param {number | string} figure @param {string} words */
  const score = (figure, words) => h("span", { class: "score" }, h("strong", null, figure), ` ${words}`);
  if (board.family === "sowing") return score(board.captured[index], board.stores ? "in store" : "captured");
  if (index === 0) {
    return [
      h(Flock, { prey, many: board.captured }),
      score(board.captured, `of ${board.captures_to_win} ${prey.name} taken`),
    ];
  }
  const standing = board.points.filter((point) => point.piece === prey.id).length;
  return [
    h(Flock, { prey, many: board.in_hand }),
    board.in_hand ? score(board.in_hand, "in hand") : score(standing, "on the board"),
  ];
}

/** @param {{ view: View, board: Board, index: number, place: string }} props */
export function Plate({ view: { players, to_move, result, match }, board, index, place }) {
  const player = players[index];
  const active = !result && to_move === player.id;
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
