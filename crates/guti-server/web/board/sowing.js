// A carved board with counters in its holes.

import { classes, count } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { badge } from "./artwork.js";
import { useControls } from "./controls.js";
import { directionMarks, grain, shapeOf } from "./sowing-shape.js";
import { bestWorth, worthLabel } from "./worth.js";

/** @import { Outline, SowingBoard, XY } from "../lib/types.js" */
/** @import { Shape } from "./sowing-shape.js" */

const LAYER = 14;
const GOLDEN_ANGLE = 2.39996;

/**
 * A counter's place does not depend on how many follow it, so a heap grows without shuffling.
 * @param {{ counters: number, room: XY, size: number, turn: number, layer?: number }} props
 */
function Heap({ counters, room, size, turn, layer = LAYER }) {
  return Array.from({ length: Math.min(counters, 3 * layer) }, (_, index) => {
    const height = Math.floor(index / layer);
    const reach = Math.sqrt(((index % layer) + 0.55) / layer) * 0.8 ** height;
    const angle = index * GOLDEN_ANGLE + turn;
    const x = Math.cos(angle) * reach * (room.x - size - 2);
    const y = Math.sin(angle) * reach * (room.y - size - 2);
    const transform = `translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${((index * 47 + turn * 31) % 90) - 45})`;
    const fill = `url(#seed-${(index + turn) % 3})`;
    return h("g", { key: index, transform }, h("ellipse", { class: "seed", rx: size, ry: size * 0.84, fill }));
  });
}

/** @param {XY} half @param {string} name @param {number} [margin] */
function hollow(half, name, margin = 0) {
  const [x, y] = [half.x + margin, half.y + margin];
  return h("rect", { class: name, x: -x, y: -y, width: 2 * x, height: 2 * y, rx: Math.min(x, y) });
}

/** @param {XY} place @param {string | null | undefined} owner @param {number} counters @param {number} size */
function tally(place, owner, counters, size) {
  const name = classes({ tally: true, [`of-${owner ?? "nobody"}`]: true, long: counters > 99 });
  return h(
    "g",
    { class: name, transform: `translate(${place.x} ${place.y})` },
    badge(owner, size),
    h("text", null, counters),
  );
}

/** "ends in c2 after 3 laps, and captures 4". @param {Outline} move */
export function whereItEnds(move) {
  const end = move.ends === "store" ? "the store" : move.ends;
  const laps = move.laps > 1 ? ` after ${count(move.laps, "lap")}` : "";
  return `ends in ${end}${laps}${move.captured ? `, and captures ${move.captured}` : ""}`;
}

/**
 * @typedef {object} Marks
 * @property {Outline[]} [legal]
 * @property {Outline} [preview]
 * @property {Outline} [hint]
 * @property {Outline} [last]
 * @property {import("./worth.js").Worths} [worths]
 * @property {string} [mover] Whose store `store` means.
 * @property {import("./frames.js").Frame} [frame]
 */

/** @param {{ shape: Shape, marks: Marks }} props */
function Stores({ shape: { stores, at, extent, size }, marks }) {
  const room = extent(size.along, size.hole + size.across);
  return stores.map(({ owner, counters, along, side }, turn) => {
    const { x, y } = at(along, 0);
    return h(
      "g",
      {
        transform: `translate(${x} ${y})`,
        class: classes({ ends: marks.preview?.ends === "store" && marks.mover === owner }),
      },
      hollow(room, "hollow"),
      h(Heap, {
        counters,
        room: extent(size.along, size.hole + size.across - 14),
        size: size.seed,
        turn,
        layer: 2 * LAYER,
      }),
      hollow(room, "ring", 3),
      tally(at(0, side * size.badge), owner, counters, size.seed * 2.15),
    );
  });
}

/** The counters being sown. @param {{ shape: Shape, marks: Marks }} props */
function Hand({ shape: { stores, places, at, size }, marks: { frame, mover } }) {
  const store = stores.find(({ owner }) => owner === mover);
  const place = frame?.site ? places.get(frame.site) : store && at(store.along, 0);
  if (!frame || !place) return null;
  const style = {
    transform: `translate(${place.x}px, ${place.y}px)`,
    transitionDuration: `${Math.min(frame.time, 200)}ms`,
  };
  const lift = `translate(${size.seed * 2.2} ${-size.seed * 3})`;
  const text = frame.kind === "capture" ? `+${frame.count}` : frame.count;
  return h(
    "g",
    { class: `hand ${frame.kind}`, style },
    (frame.count > 0 || frame.kind === "capture") &&
      h("g", { transform: lift }, h("circle", { r: size.seed * 2.7 }), h("text", null, text)),
  );
}

/**
 * @param {object} props
 * @param {SowingBoard} props.board
 * @param {string} props.label
 * @param {boolean} [props.standing]
 * @param {boolean} [props.flipped]
 * @param {Marks} [props.marks]
 * @param {import("./controls.js").Handlers} [props.handlers]
 */
export function Sowing({ board, label, standing = false, flipped = false, marks = {}, handlers }) {
  const shape = shapeOf(board, standing, flipped);
  const { size, at, extent, half } = shape;
  const control = useControls(shape.places, handlers, marks.legal?.[0]?.path[0]);
  const room = extent(size.along, size.across);
  const reach = extent(size.pitch / 2, size.edge / 2);

  const holes = shape.holes.map(({ name, counters, owner, side }, turn) => {
    const move = marks.legal?.find((each) => each.path[0] === name);
    const whose = owner ? `player ${owner}'s` : "nobody's";
    const worth = bestWorth(marks.worths, move ? [move] : []);
    const offer = move ? `. Playable: ${whereItEnds(move)}${worth ? `: ${worth.label}` : ""}` : "";
    const words = `${name}, ${count(counters, "counter")}, ${whose}${offer}`;
    const taken = marks.preview?.captures.includes(name);
    const look = classes({
      site: true,
      legal: move,
      hinted: marks.hint?.path[0] === name,
      ends: marks.preview?.ends === name,
      began: marks.last?.path[0] === name,
      flash: marks.frame?.captures.includes(name),
    });
    const [middle, caption] = [at(0, side * (size.edge / 2 - size.hole)), at(0, side * (size.name - size.hole))];
    const arm = size.along * 0.45;
    return h(
      "g",
      { class: look, ...control(name, words) },
      h("rect", {
        class: "reach",
        x: middle.x - reach.x,
        y: middle.y - reach.y,
        width: 2 * reach.x,
        height: 2 * reach.y,
        rx: 10,
      }),
      hollow(room, "hollow"),
      h(Heap, { counters, room, size: size.seed, turn }),
      hollow(room, "ring", 1),
      taken &&
        h("path", { class: "cross", d: `M${-arm} ${-arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}` }),
      h("text", { class: "name", ...caption }, `${name} `),
      tally(at(0, side * (size.badge - size.hole)), owner, counters, size.seed * 2.15),
      worthLabel(worth, 0, size.seed * 2.1),
    );
  });

  const slab = { x: -half.x, y: -half.y, width: 2 * half.x, height: 2 * half.y, rx: size.seed * 4.5 };
  return h(
    "svg",
    {
      class: classes({ board: true, sowing: true, standing, moving: marks.frame }),
      viewBox: `${-half.x - 2} ${-half.y - 2} ${2 * half.x + 4} ${2 * half.y + 14}`,
      role: handlers ? "group" : "img",
      "aria-label": `${label}. Sowing goes ${board.clockwise ? "clockwise" : "anticlockwise"}.`,
      style: { "--columns": `${(2 * Math.max(half.x, half.y)) / size.pitch}` },
    },
    h("rect", { class: "edge", ...slab, y: slab.y + 10 }),
    h("rect", { class: "slab", ...slab }),
    h("path", { class: "grain", d: grain(shape) }),
    h("path", { class: "direction", d: directionMarks(shape) }),
    h("g", { "aria-hidden": true }, h(Stores, { shape, marks })),
    holes,
    h("g", { "aria-hidden": true }, h(Hand, { shape, marks })),
  );
}
