// The board between its two players, as a game and an exercise both show it.

import { AnyBoard } from "../board/board.js";
import { mustStand } from "../board/sowing-shape.js";
import { useSize } from "../lib/hooks.js";
import { classes } from "../lib/words.js";
import { h, useEffect } from "../vendor/preact.js";
import { useChoosing } from "./choosing.js";
import { bottomOf } from "./facing.js";
import { Plate } from "./plate.js";
import { Verdict } from "./result.js";

/** @import { Board, View } from "../lib/types.js" */

/** A hunt's board or a ring is tall, so where there is this much width the words go beside it. */
const ROOMY = 580;

/** Whether the board stands on end, and whether the words go beside it. @param {Board} board */
export function useLayout(board) {
  const { ref, width } = useSize();
  const standing = board.family === "sowing" && width > 0 && mustStand(board, width);
  const isTall = board.family === "hunt" || board.rows.length === 1;
  const beside = standing || (isTall && width >= ROOMY);
  return { ref, standing, look: classes({ stage: true, beside, standing }) };
}

/**
 * @param {import("./choosing.js").Session & { skip: () => void }} session
 * @param {View} view
 * @param {{ name: string, turned?: boolean, seat?: string } & Pick<import("../board/board.js").Marks, "worths" | "letters" | "names">} options
 *   `seat` is the side to put at the bottom, unless that is the person's.
 */
export function useBoard(session, view, { name, turned = false, seat, worths, letters, names }) {
  const { frame, hint } = session.value;
  const choosing = useChoosing(session, view);
  const board = frame?.board ?? choosing.board;
  const { ref, standing, look } = useLayout(board);
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = ({ key, target }) => {
      if (key === "Escape") (frame ? session.skip : choosing.cancel)();
      if (key === "Backspace" && target instanceof SVGElement) choosing.back();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const bottom = bottomOf(view, seat);
  const [near, flipped] = [turned ? 1 - bottom : bottom, turned !== view.players[bottom].at_top];
  const { legal, path, preview, handlers } = choosing;
  const last = frame ? undefined : view.last?.outline;
  const marks = { legal, path, preview, hint, worths, letters, names, frame, mover: view.to_move, last };
  const drawing = { board, sides: view.players, standing, flipped, label: `The board of ${name}`, marks, handlers };
  const parts = [
    h(Plate, { view, board, index: 1 - near, place: "far" }),
    h("div", { class: "stand" }, h(AnyBoard, drawing), !frame && h(Verdict, { view, seat })),
    h(Plate, { view, board, index: near, place: "near" }),
  ];
  return { ref, look, parts, choosing, facing: { standing, flipped } };
}
