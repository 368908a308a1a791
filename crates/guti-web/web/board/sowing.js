// A carved board with counters in its holes.

import { classes, count } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { flag, Heap, hollow, LAYER, lid, pip, signpost, tally } from "./carving.js";
import { useControls } from "./controls.js";
import { letterTags } from "./letters.js";
import { movesThrough, wayOf, whereItEnds, whereTheyEnd } from "./outlines.js";
import { Flight, Hand } from "./sowing-motion.js";
import { byNeighbour, grain, hasTwoRows, hasWays, shapeOf } from "./sowing-shape.js";
import { bestWorth, worthLabel } from "./worth.js";

/** @import { Hole, SowingBoard, XY } from "../lib/types.js" */
/** @import { Marks } from "./board.js" */
/** @import { Shape } from "./sowing-shape.js" */

/** The steps whose holes light up. */
const FLASHES = ["capture", "toll", "seize", "claim", "release", "remove", "close"];

/** "c1, 4 counters, player 1's, sown clockwise". @param {Hole} hole @param {boolean} tellsWay */
function contents(hole, tellsWay) {
  if (hole.closed) return `${hole.name}, closed${hole.counters ? `, ${count(hole.counters, "counter")}` : ""}`;
  const whose = hole.owner ? `player ${hole.owner}'s` : "nobody's";
  const kind = hole.house ? " house" : hole.large ? " end hole" : "";
  const way = tellsWay && !hole.large ? `, sown ${hole.clockwise == null ? "either way" : wayOf(hole)}` : "";
  const number = hole.number ? ` #${hole.number}` : "";
  return `${hole.name}${number}, ${count(hole.counters, "counter")}, ${hole.claimed ? `claimed by player ${hole.claimed}` : whose + kind + way}`;
}

/** @param {{ shape: Shape, marks: Marks }} props */
function Stores({ shape: { stores, seed }, marks }) {
  return stores.map(({ owner, counters, place, room, heap, badge }, turn) =>
    h(
      "g",
      {
        transform: `translate(${place.x} ${place.y})`,
        class: classes({ ends: marks.preview?.ends === (marks.mover === owner ? "store" : "opponent-store") }),
      },
      hollow(room, "hollow"),
      h(Heap, { counters, room: heap, size: seed, turn, layer: 2 * LAYER }),
      hollow(room, "ring", 3),
      tally(badge, owner, counters, seed * 2.15),
    ),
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
  const { seed, half } = shape;
  const isCompact = !hasTwoRows(board);
  const control = useControls(shape.places, handlers, marks.legal?.[0]?.path[0]);

  const { legal = [], path: [chosen] = [], preview, hint, frame } = marks;
  const placeOf = (/** @type {string} */ name) => /** @type {XY} */ (shape.places.get(name));
  const varies = hasWays(board);
  // Once a hole with two ways is chosen, its neighbours stand for them.
  const ways = byNeighbour(board, chosen ? movesThrough(legal, [chosen]) : []);

  const holes = shape.holes.map((hole, turn) => {
    const { name, counters, owner, claimed, closed, house, large, room, reach, middle = { x: 0, y: 0 } } = hole;
    const way = ways.get(name);
    const moves = way ? [way] : chosen ? [] : movesThrough(legal, [name]);
    const worth = bestWorth(marks.worths, moves);
    const offer = way ? `Sow ${chosen} ${wayOf(way)}: ${whereItEnds(way)}` : `Playable: ${whereTheyEnd(moves)}`;
    const state = name === chosen ? ". Selected" : moves.length ? `. ${offer}${worth ? `: ${worth.label}` : ""}` : "";
    const words = (marks.names?.say ?? String)(contents(hole, varies) + state);
    const taken = preview?.captures.includes(name);
    const claimer = claimed ?? (preview?.claims.includes(name) ? marks.mover : null);
    const look = classes({
      site: true,
      legal: moves.length,
      selected: name === chosen,
      hinted: way ? hint?.move === way.move : !chosen && hint?.path[0] === name,
      ends: preview?.ends === name,
      began: marks.last?.path[0] === name,
      flash: frame && FLASHES.includes(frame.step.kind) && frame.step.sites.includes(name),
    });
    const arm = Math.min(room.x, room.y) * 0.45;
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
      hollow(room, "hollow", 0, house),
      claimed && hollow(room, `lining of-${claimed}`, -2),
      closed && lid(room),
      h(Heap, { counters, room, size: seed, turn, layer: large ? 2 * LAYER : LAYER }),
      hollow(room, "ring", 1, house),
      claimer && flag(claimer, room, seed, !claimed),
      varies && !claimed && !closed && h("path", { class: "way", d: hole.arrows }),
      taken &&
        h("path", { class: "cross", d: `M${-arm} ${-arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}` }),
      // Where rows and columns are named, the hole's own name is only in its label.
      hole.caption && h("text", { class: "name", ...hole.caption }, `${marks.names?.label(name) ?? name} `),
      hole.number &&
        !marks.names?.areTheirs &&
        h("text", { class: "number", x: -room.x * 0.72, y: -room.y * 0.92 }, `#${hole.number} `),
      board.rows.length > 1 && isCompact && !counters
        ? !closed && pip(hole.badge, claimed ?? owner, seed * 0.9)
        : (!closed || counters > 0) && tally(hole.badge, claimed ?? owner, counters, seed * (isCompact ? 2.3 : 2.15)),
      way && signpost(placeOf(chosen), placeOf(name), seed),
      worthLabel(worth, way ? seed * 3.2 : isCompact ? -seed : 0, seed * 2.1),
    );
  });

  const slab = { x: -half.x, y: -half.y, width: 2 * half.x, height: 2 * half.y, rx: shape.corner };
  return h(
    "svg",
    {
      class: classes({ board: true, sowing: true, compact: isCompact, standing, moving: frame }),
      viewBox: `${-half.x - 2} ${-half.y - 2} ${2 * half.x + 4} ${2 * half.y + 14}`,
      role: handlers ? "group" : "img",
      "aria-label": `${label}. ${varies ? "The way of sowing depends on the hole" : `Sowing goes ${wayOf(board)}`}.`,
      style: { "--columns": `${(2 * Math.max(half.x, half.y)) / shape.pitch}` },
    },
    h("rect", { class: "edge", ...slab, y: slab.y + 10 }),
    h("rect", { class: "slab", ...slab }),
    h("path", { class: "grain", d: grain(shape) }),
    !varies && h("path", { class: "direction", d: shape.direction }),
    h(
      "g",
      { "aria-hidden": true },
      h(Stores, { shape, marks }),
      shape.captions.map(({ text, ...place }) => h("text", { class: "name", ...place }, text)),
    ),
    holes,
    letterTags(marks.letters, shape.places, seed * 4.2),
    h("g", { "aria-hidden": true }, frame && [h(Hand, { shape, frame }), h(Flight, { shape, frame })]),
  );
}
