// What is needed to play on paper, and how to set it out.

import { countersOn } from "../board/board.js";
import { hasWays } from "../board/sowing-shape.js";
import { count, listed } from "../lib/words.js";

/** @import { HuntBoard, Side, SowingBoard } from "../lib/types.js" */

/** @param {SowingBoard} board */
function sowingNotes(board) {
  const holes = board.rows.flat();
  const hasChoice = holes.some((hole) => hole.clockwise == null);
  return [
    `You need ${count(countersOn(board), "counter")}, such as beans. The number in each hole is how many it starts with.`,
    "Player 1's numbers are in circles, and player 2's in squares.",
    board.stores && "The stores start empty.",
    board.reserve && `Each player starts with ${board.reserve[0]} of the counters in reserve, beside the board.`,
    holes.some(({ house }) => house) && "The square holes are the houses.",
    hasWays(board) &&
      `A turn goes the way of the arrow at its first hole${hasChoice ? "; where there are two, you choose" : ""}.`,
    board.claims && "Each player also needs markers, such as coins, for the holes that they claim.",
    board.round && "Keep what you capture apart: the next round is set out from it.",
  ];
}

/** @param {HuntBoard} board @param {Side[]} sides */
function huntNotes({ points, hunters_in_hand, in_hand, moves_left }, sides) {
  const hands = [hunters_in_hand, in_hand];
  const pieces = (/** @type {number[]} */ numbers) =>
    listed(sides.flatMap((side, index) => (numbers[index] ? count(numbers[index], side.piece, side.name) : [])));
  const totals = sides.map(({ id }, index) =>
    points.reduce((sum, { piece, height }) => sum + (piece === id ? height : 0), hands[index]),
  );
  const start = [
    points.some(({ piece }) => piece) && "a piece on each picture",
    pieces(hands) && `${pieces(hands)} beside the board`,
  ];
  const goals = sides.map(
    ({ id, name }, index) =>
      points.some(({ goal }) => goal.includes(id)) &&
      `The goal of the ${name} is to ${["reach a diamond", "fill every square"][index]}.`,
  );
  return [
    `You need ${pieces(totals)}, such as coins and beans. Start with ${start.filter(Boolean).join(", and ")}.`,
    points.some(({ height }) => height > 1) && `Where a picture has a number, stack that many ${sides[1].name}.`,
    ...goals,
    ...sides.map(
      ({ id, name }) =>
        points.some(({ barred }) => barred.includes(id)) && `The ${name} may not enter a barred circle.`,
    ),
    points.some(({ trap }) => trap) && "A dashed circle is a trap.",
    moves_left && `Keep count of the moves: the game ends after ${moves_left}.`,
  ];
}

/** @param {import("../lib/types.js").View} start */
export function whatYouNeed({ board, players }) {
  return (board.family === "sowing" ? sowingNotes(board) : huntNotes(board, players)).filter(Boolean).join(" ");
}
