// A sowing board for real beans. It is drawn in millimetres, to fill a sheet on its side.

import { lettersOn } from "../board/letters.js";
import { wayOf } from "../board/outlines.js";
import { h } from "../vendor/preact.js";

/** @import { Hole, Lesson, SowingBoard, XY } from "../lib/types.js" */

/** What both A4 and Letter have room for, beside the heading and the notes. */
const SHEET = { x: 254, y: 150 };
/** A narrower hole would not take a handful, so a longer board is printed in two halves. */
const NARROWEST = 30;
const GAP = 3;

/** @typedef {XY & { size: XY, hole?: Hole, owner?: string | null }} Hollow */

/** The hollows of each sheet. @param {SowingBoard} board @returns {Hollow[][]} */
export function sheetsOf({ rows, store_places }) {
  const all = [
    ...rows.flat().map((hole) => ({ ...hole, hole })),
    ...store_places.map((store) => ({ ...store, hole: undefined })),
  ];
  const left = Math.min(...all.map(({ x }) => x));
  const [columns, lanes] = [Math.max(...all.map(({ x }) => x)) - left + 1, Math.max(...all.map(({ y }) => y)) + 1];
  const isRing = rows.length === 1;
  const each = isRing || SHEET.x / columns >= NARROWEST ? columns : Math.ceil(columns / 2);
  const round = Math.min(SHEET.x / columns, SHEET.y / lanes);
  const cell = isRing ? { x: round, y: round } : { x: SHEET.x / each, y: SHEET.y / lanes };
  const hollows = all.map(({ x, y, hole, owner }) => ({
    sheet: Math.floor((x - left) / each),
    x: (((x - left) % each) + 0.5) * cell.x + (SHEET.x - each * cell.x) / 2,
    y: SHEET.y - (y + 0.5) * cell.y,
    size: { x: cell.x - GAP, y: (!hole || hole.large ? SHEET.y : cell.y) - GAP },
    hole,
    owner,
  }));
  return [0, 1].map((sheet) => hollows.filter((hollow) => hollow.sheet === sheet)).filter((some) => some.length);
}

/** An arrow for each way that sowing goes on from a hole. @param {Hole} hole @param {SowingBoard} board @param {number} y */
function arrows(hole, { rows }, y) {
  const ways = hole.clockwise == null ? [true, false] : [hole.clockwise];
  return ways.map((clockwise, index) => {
    const next = rows.flat().find(({ name }) => name === hole.next[wayOf({ clockwise })]) ?? hole;
    const [angle, x] = [Math.atan2(hole.y - next.y, next.x - hole.x), ways.length > 1 ? 10 * index - 5 : 0];
    const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`;
    return h("path", { class: "arrow", transform, d: "M-3.5 0h7M1-2.5 3.5 0 1 2.5" });
  });
}

/** @param {{ board: SowingBoard, hollows: Hollow[], letters: Lesson["marks"], hasNames: boolean, label: string }} props */
export function Holes({ board, hollows, letters, hasNames, label }) {
  const drawn = hollows.map(({ x, y, size, hole, owner }) => {
    const outline = { x: -size.x / 2, y: -size.y / 2, width: size.x, height: size.y };
    const rx = hole?.house ? 1 : Math.min(size.x, size.y) / 2.2;
    const aside = Math.min(13, size.y * 0.3);
    const caption = hole
      ? [hasNames && hole.name, hole.number && `#${hole.number}`, lettersOn(letters, hole.name)]
          .filter(Boolean)
          .join(" ")
      : "Store";
    return h(
      "g",
      { transform: `translate(${x} ${y})` },
      h("rect", { class: "outline", ...outline, rx }),
      owner && h("rect", { class: "whose", x: -5, y: -5, width: 10, height: 10, rx: owner === "1" ? 5 : 0.5 }),
      h("text", null, hole ? hole.counters : 0),
      h("text", { class: "caption", y: -aside }, caption),
      hole && arrows(hole, board, aside),
    );
  });
  return h("svg", { class: "holes", viewBox: `0 0 ${SHEET.x} ${SHEET.y}`, role: "img", "aria-label": label }, drawn);
}
