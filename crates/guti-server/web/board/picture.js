import { h } from "../vendor/preact.js";
import { Hunt } from "./hunt.js";
import { Sowing } from "./sowing.js";

/** @import { Board, Side } from "../lib/types.js" */

/** A board to look at. @param {{ board: Board, sides: Side[], name: string }} props */
export function Picture({ board, sides, name }) {
  const label = `The board of ${name} at the start`;
  return board.family === "sowing" ? h(Sowing, { board, label }) : h(Hunt, { board, sides, label });
}
