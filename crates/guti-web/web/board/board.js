// A board of any family.

import { h } from "../vendor/preact.js";
import { Hunt } from "./hunt.js";
import { Sowing } from "./sowing.js";

/** @import { Board, Outline, Side, SowingBoard } from "../lib/types.js" */

/**
 * What a board shows besides its position.
 * @typedef {object} Marks
 * @property {Outline[]} [legal]
 * @property {string[]} [path] The holes or points chosen so far for the next move.
 * @property {Outline} [preview]
 * @property {import("./outlines.js").Hint} [hint]
 * @property {Outline} [last]
 * @property {import("./worth.js").Worths} [worths]
 * @property {import("../lib/types.js").Lesson["marks"]} [letters] Those that a step speaks of.
 * @property {import("../play/notation.js").Names} [names] What the holes or points are called, if not by their names.
 * @property {string} [mover]
 * @property {import("./frames.js").Frame} [frame]
 */

/** @param {Omit<Parameters<typeof Hunt>[0] & Parameters<typeof Sowing>[0], "board"> & { board: Board }} props */
export function AnyBoard({ board, ...rest }) {
  return board.family === "sowing" ? h(Sowing, { board, ...rest }) : h(Hunt, { board, ...rest });
}

/** A board to look at. @param {{ board: Board, sides: Side[], name: string }} props */
export function Picture({ board, sides, name }) {
  return h(AnyBoard, { board, sides, label: `The board of ${name} at the start` });
}

/** All of a game's counters, in the holes, captured or in reserve. @param {SowingBoard} board */
export function countersOn({ rows, captured, reserve }) {
  return [...rows.flat().map((hole) => hole.counters), ...captured, ...(reserve ?? [])].reduce(
    (sum, part) => sum + part,
  );
}
