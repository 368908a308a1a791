// A board of lines, with hunters and prey on its points.

import { classes } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { drawingOf } from "./artwork.js";
import { useControls } from "./controls.js";
import { useDrag } from "./drag.js";
import { bestWorth, worthLabel } from "./worth.js";

/** @import { HuntBoard, Outline, Side, XY } from "../lib/types.js" */

const MARGIN = 70;

/** Scales the points so that the nearest two are 100 apart. @param {HuntBoard} board @param {boolean} flipped */
function shapeOf({ points }, flipped) {
  const gaps = points.flatMap((a, index) => points.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
  const scale = 100 / Math.min(...gaps.filter((gap) => gap > 0), 1e9);
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [left, right, low, high] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  /** @param {XY} point @returns {XY} */
  const place = ({ x, y }) => ({
    x: MARGIN + scale * (flipped ? right - x : x - left),
    y: MARGIN + scale * (flipped ? y - low : high - y),
  });
  const places = new Map(points.map((point) => [point.name, place(point)]));
  return { places, width: scale * (right - left) + 2 * MARGIN, height: scale * (high - low) + 2 * MARGIN };
}

/** Files and ranks along the edges where the names form a grid, and otherwise each name by its point. @param {Map<string, XY>} places @param {number} height */
function captions(places, height) {
  /** @type {Map<string, XY>} */
  const edges = new Map();
  for (const [name, { x, y }] of places) {
    const [file, rank] = [name.slice(0, 1), name.slice(1)];
    if (!/^\d+$/.test(rank) || (edges.get(file)?.x ?? x) !== x || (edges.get(rank)?.y ?? y) !== y) {
      return [...places].map(([name, { x, y }]) => h("text", { class: "name", x: x + 48, y: y + 22 }, name));
    }
    edges.set(file, { x, y: height - 17 }).set(rank, { x: 17, y });
  }
  return [...edges].map(([name, place]) => h("text", { class: "name", ...place }, name));
}

/**
 * @typedef {object} Marks
 * @property {Outline[]} [legal]
 * @property {string[]} [path] The points chosen so far for the next move.
 * @property {Outline} [preview]
 * @property {Outline} [hint]
 * @property {Outline} [last]
 * @property {import("./worth.js").Worths} [worths]
 * @property {string} [mover]
 * @property {import("./frames.js").Frame} [frame]
 */

/** The moves that begin with these points. @param {Outline[]} legal @param {string[]} path */
export function movesThrough(legal, path) {
  return legal.filter((move) => path.every((site, index) => move.path[index] === site));
}

/**
 * @param {object} props
 * @param {HuntBoard} props.board
 * @param {Side[]} props.sides
 * @param {string} props.label
 * @param {boolean} [props.flipped]
 * @param {Marks} [props.marks]
 * @param {import("./controls.js").Handlers & { drop?: (from: string, to: string) => void }} [props.handlers]
 */
export function Hunt({ board, sides, label, flipped = false, marks = {}, handlers }) {
  const { places, width, height } = shapeOf(board, flipped);
  const { legal = [], frame } = marks;
  const placeOf = (/** @type {string} */ name) => /** @type {XY} */ (places.get(name));
  const sideOf = (/** @type {string | null | undefined} */ id) => sides.find((side) => side.id === id);
  const mover = sideOf(marks.mover);

  // A chain that is partly chosen is shown as if it were played that far.
  const pieces = new Map(board.points.map((point) => [point.name, sideOf(point.piece)]));
  const chosen = marks.path ?? [];
  if (chosen.length > 1) {
    for (const site of [chosen[0], ...(movesThrough(legal, chosen)[0]?.captures.slice(0, chosen.length - 1) ?? [])])
      pieces.delete(site);
    pieces.set(chosen[chosen.length - 1], mover);
  }
  const canLift = (/** @type {string} */ site) => !!handlers?.drop && legal.length > 0 && pieces.get(site) === mover;
  const { carried, listeners } = useDrag(places, canLift, (from, to) => handlers?.drop?.(from, to));
  const path = carried && carried.site !== chosen.at(-1) ? [carried.site] : chosen;
  const onward = movesThrough(legal, path);
  const control = useControls(places, handlers, legal[0]?.path[0]);

  const points = board.points.map(({ name }) => {
    const piece = pieces.get(name);
    const moves = onward.filter((each) => each.path[path.length] === name);
    const [move, worth] = [moves.at(0), bestWorth(marks.worths, moves)];
    const victim = path.length > 0 ? move?.captures[path.length - 1] : undefined;
    const selected = path.at(-1) === name;
    const offer = piece
      ? ". Can move"
      : victim
        ? `. Hop here, capturing on ${victim}`
        : path.length
          ? ". Step here"
          : ". Place here";
    const words = `${name}, ${piece?.piece ?? "empty"}${selected ? ". Selected" : move ? offer : ""}${worth ? `: ${worth.label}` : ""}`;
    const look = classes({
      site: true,
      legal: move,
      selected,
      carried: carried?.site === name,
      hinted: marks.hint?.path.includes(name),
      began: marks.last?.path.includes(name),
    });
    const from = frame?.site === name && placeOf(frame.from ?? name);
    const slide = from && {
      "--x": `${from.x - placeOf(name).x}px`,
      "--y": `${from.y - placeOf(name).y}px`,
      animationDuration: `${frame.time}ms`,
    };
    return h(
      "g",
      { class: look, ...control(name, words) },
      h("rect", { class: "reach", x: -49, y: -49, width: 98, height: 98, rx: 24 }),
      h("circle", { class: "trail", r: piece ? 46 : 22 }),
      h("circle", { class: "spot", r: 7 }),
      move && !piece && h("circle", { class: victim ? "target hop" : "target", r: victim ? 24 : 11 }),
      !piece && mover && marks.preview?.ends === name && h("use", { class: "ghost", href: drawingOf(mover) }),
      frame?.captures.includes(name) &&
        h("use", {
          key: "taken",
          class: "taken",
          href: drawingOf(sides[1]),
          style: { animationDuration: `${frame.time}ms` },
        }),
      piece &&
        h("use", {
          key: "piece",
          class: `piece ${slide ? frame.kind : ""}`,
          href: drawingOf(piece),
          style: slide || undefined,
        }),
      h("circle", { class: "ring", r: 43 }),
      marks.preview?.captures.includes(name) && h("path", { class: "cross", d: "M-24-24l48 48m0-48l-48 48" }),
      worthLabel(worth, piece ? 33 : 0, 21),
    );
  });

  const through = (/** @type {string[]} */ names) =>
    `M${names.map((name) => `${placeOf(name).x} ${placeOf(name).y}`).join(" ")}`;
  const lines = board.lines.map((line) => through(line.map((index) => board.points[index].name)));
  const slab = { width, height, rx: 26 };
  return h(
    "svg",
    {
      class: "board hunt",
      viewBox: `-2 -2 ${width + 4} ${height + 12}`,
      role: handlers ? "group" : "img",
      "aria-label": label,
      ...(handlers && listeners),
    },
    h("rect", { class: "edge", ...slab, y: 8 }),
    h("rect", { class: "slab", ...slab }),
    h("path", { class: "lines", d: lines.join("") }),
    h("g", { "aria-hidden": true }, captions(places, height)),
    marks.hint && marks.hint.path.length > 1 && h("path", { class: "advice", d: through(marks.hint.path) }),
    points,
    carried && mover && h("use", { class: "piece lifted", href: drawingOf(mover), x: carried.x, y: carried.y }),
  );
}
