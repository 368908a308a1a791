// Where everything goes on a hunt's board, either way round.

import { h } from "../vendor/preact.js";

/** @import { HuntBoard, XY } from "../lib/types.js" */

/** The scale that puts the nearest two points 100 apart, and the bounds of them all. @param {HuntBoard} board */
function boundsOf({ points, squares }) {
  if (squares) return { margin: 84, scale: 100, left: 0, right: squares[0] - 1, low: 0, high: squares[1] - 1 };
  const gaps = points.flatMap((a, index) => points.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
  const scale = 100 / Math.min(...gaps.filter((gap) => gap > 0), 1e9);
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [left, right, low, high] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { margin: 70, scale, left, right, low, high };
}

/** @param {HuntBoard} board @param {boolean} flipped */
export function shapeOf(board, flipped) {
  const [{ points, squares }, { margin, scale, left, right, low, high }] = [board, boundsOf(board)];
  /** @param {XY} point @returns {XY} */
  const place = ({ x, y }) => ({
    x: margin + scale * (flipped ? right - x : x - left),
    y: margin + scale * (flipped ? y - low : high - y),
  });
  const places = new Map(points.map((point) => [point.name, place(point)]));
  const isChequered = !!squares && points.length < squares[0] * squares[1];
  const [width, height] = [right - left, high - low].map((span) => scale * span + 2 * margin);
  return { places, place, isChequered, width, height };
}

/** Half the width of the area that answers to a tap, which grows where points are sparse. @param {ReturnType<typeof shapeOf>} shape @param {XY} from */
export function reachOf({ places, isChequered }, from) {
  const gaps = [...places.values()].map(({ x, y }) => Math.max(Math.abs(x - from.x), Math.abs(y - from.y)) || 142);
  return isChequered ? 56 : Math.max(49, Math.min(...gaps) / 2 - 1);
}

/** A board's squares, with every other one dark if it is chequered. @param {number[]} squares @param {ReturnType<typeof shapeOf>} shape */
export function tiles([files, ranks], { place, isChequered }) {
  const paths = ["", ""];
  for (let index = 0; index < files * ranks; index++) {
    const [file, rank] = [index % files, Math.floor(index / files)];
    const { x, y } = place({ x: file, y: rank });
    paths[Number(isChequered && (file + rank) % 2 === 0)] += `M${x - 50} ${y - 50}h100v100h-100z`;
  }
  return paths.map((d, isDark) => d && h("path", { class: isDark ? "tiles dark" : "tiles", d }));
}

/**
 * Files and ranks along the edges where the names form a grid, and otherwise each name by its point.
 * @param {Map<string, XY>} places @param {number} height
 * @param {(name: string) => string} [label] Gives a point's row and then its column, as its players name it.
 */
export function captions(places, height, label) {
  /** @type {Map<string, XY & { text: string }>} */
  const edges = new Map();
  for (const [name, { x, y }] of places) {
    const [file, rank] = [name.slice(0, 1), name.slice(1)];
    if (!/^\d+$/.test(rank) || (edges.get(file)?.x ?? x) !== x || (edges.get(rank)?.y ?? y) !== y) {
      return [...places].map(([name, { x, y }]) => h("text", { class: "name", x: x + 44, y: y + 33 }, name));
    }
    const [row, column] = label?.(name) ?? [rank, file];
    edges.set(file, { x, y: height - 17, text: column }).set(rank, { x: 17, y, text: row });
  }
  return [...edges.values()].map(({ text, ...place }) => h("text", { class: "name", ...place }, text));
}

/** A dashed circle round a trap, and a red one with a bar on a point that a side may not enter. @param {HuntBoard} board @param {Map<string, XY>} places */
export function warnings({ points }, places) {
  return points.map(({ name, trap, barred }) => {
    const { x = 0, y = 0 } = places.get(name) ?? {};
    return [
      trap && h("circle", { class: "trap", cx: x, cy: y, r: 48 }),
      barred.length > 0 &&
        h("path", { class: "barred", d: `M${x - 18} ${y - 18}a25.5 25.5 0 0 0 36 36a25.5 25.5 0 0 0-36-36l36 36` }),
    ];
  });
}

/** A square under each point that the prey must fill, and a diamond under each that a hunter may reach. @param {HuntBoard} board @param {Map<string, XY>} places */
export function goals({ points }, places) {
  const outlines = { p: "m-47-47h94v94h-94z", h: "m0-54l54 54-54 54-54-54z" };
  return Object.entries(outlines).map(([side, outline]) => {
    const spots = points.flatMap(({ name, goal }) => (goal.includes(side) && places.get(name)) || []);
    return (
      spots.length > 0 &&
      h("path", { class: `goal of-${side}`, d: spots.map(({ x, y }) => `M${x} ${y}${outline}`).join("") })
    );
  });
}
