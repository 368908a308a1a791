// Which way round the board is shown, and the words that depend on it.

import { shapeOf } from "../board/sowing-shape.js";

/** @import { Board, View, XY } from "../lib/types.js" */

/** @typedef {{ standing: boolean, flipped: boolean }} Facing */

/** Whose place is at the bottom: a lone person's, or else that of the side that usually has it. @param {View} view @param {string} [seat] */
export function bottomOf({ players, board }, seat) {
  const people = players.filter(({ id, level }) => (seat ? id === seat : !level));
  if (people.length === 1) return players.indexOf(people[0]);
  return Number(board.family === "hunt" && !players[1].at_top);
}

/** For each edge of the screen: its name, a row that lies there, being there, and going there. */
const EDGES = [
  ["right", "right-hand", "on the right", "to the right"],
  ["left", "left-hand", "on the left", "to the left"],
  ["bottom", "bottom", "at the bottom", "downward"],
  ["top", "top", "at the top", "upward"],
];

/** @param {XY} way */
const edgeAt = ({ x, y }) => EDGES[x > 0 ? 0 : x < 0 ? 1 : y > 0 ? 2 : 3];

/** The rules speak of the board as player 1 sees it, lying flat. This makes them fit the screen. @param {string} text @param {Board} board @param {Facing} facing */
export function asShown(text, board, { standing, flipped }) {
  if (board.family !== "sowing") return text;
  const { at } = shapeOf(board, standing, flipped);
  const [bottom, top, right, left] = [at(0, 1), at(0, -1), at(1, 0), at(-1, 0)].map(edgeAt);
  /** @type {Record<string, string>} */
  const words = {
    "is at the bottom": `is ${bottom[2]}`,
    "to the right along": `${right[3]} along`,
    "to the left along": `${left[3]} along`,
    "From left to right": `From ${left[0]} to ${right[0]}`,
    "the bottom row": `the ${bottom[1]} row`,
    "the top row": `the ${top[1]} row`,
    "the bottom two": `the ${bottom[1]} two`,
    "the top two": `the ${top[1]} two`,
  };
  return text.replace(new RegExp(Object.keys(words).join("|"), "g"), (phrase) => words[phrase]);
}
