// A board of lines or squares, with hunters and prey on its points.

import { classes, listed } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { drawingOf } from "./artwork.js";
import { useControls } from "./controls.js";
import { useDrag } from "./drag.js";
import { captions, goals, reachOf, shapeOf, tiles, warnings } from "./hunt-shape.js";
import { letterTags } from "./letters.js";
import { movesThrough } from "./outlines.js";
import { bestWorth, worthLabel } from "./worth.js";

/** @import { HuntBoard, Outline, Point, Side, XY } from "../lib/types.js" */
/** @import { Marks } from "./board.js" */

/** The most pieces drawn beneath the top of a stack. */
const BENEATH = 3;

/** "b2, 5 goats, goal of the goats". @param {Point} point @param {Side[]} sides */
function contents({ name, piece, height, goal, barred, trap }, sides) {
  const side = sides.find(({ id }) => id === piece);
  const about = (/** @type {string[]} */ ids, /** @type {string} */ words) =>
    sides.filter(({ id }) => ids.includes(id)).map((each) => `, ${words} the ${each.name}`);
  const aims = [...about(goal, "goal of"), ...about(barred, "barred to"), trap ? ", a trap" : ""];
  return `${name}, ${height > 1 ? `${height} ${side?.name}` : (side?.piece ?? "empty")}${aims.join("")}`;
}

/** @param {Outline} move */
const isHop = ({ move, path }) => move.startsWith(`${path[0]}x`);

/** What the last part of a move captures. A chain has one capture for each hop. @param {Outline} move */
const lastCaptures = ({ path, captures }) => (path.length > 2 ? captures.slice(-1) : captures);

/** What choosing a point would do. @param {Point} point @param {Outline} move @param {number} picked How many points are chosen already. */
function offer({ piece }, move, picked) {
  if (!picked) return !piece ? "Place here" : move.path.length > 1 ? "Can move" : "Remove it";
  if (move.captures.length) return `${isHop(move) ? "Hop" : "Step"} here, capturing on ${listed(lastCaptures(move))}`;
  if (piece) return "Step on to this stack";
  return move.huffs.length ? `Step here, losing ${listed(move.huffs)} for not hopping` : "Step here";
}

/** What is left of a hint, up to where it comes back to a point. @param {Marks["hint"]} hint @param {string[]} path */
function advised(hint, path) {
  const isFollowed = hint && movesThrough([hint], path).length > 0;
  if (!isFollowed && path.length > 1) return [];
  const rest = hint?.path.slice(Math.max(0, path.length - 1)) ?? [];
  const repeat = rest.findIndex((site, index) => rest.indexOf(site) < index);
  return repeat < 0 ? rest : rest.slice(0, repeat);
}

/** A piece or a stack. @param {Side} side @param {number} height @param {{ class: string, style?: object }} top */
function pile(side, height, top) {
  const [href, layers] = [drawingOf(side), Math.min(height - 1, BENEATH)];
  return [
    Array.from({ length: layers }, (_, layer) => h("use", { class: "beneath", href, y: 4 * (layers - layer) })),
    h("use", { key: "piece", href, ...top }),
  ];
}

/**
 * @param {object} props
 * @param {HuntBoard} props.board
 * @param {Side[]} props.sides
 * @param {string} props.label
 * @param {boolean} [props.flipped]
 * @param {Marks} [props.marks]
 * @param {import("./controls.js").Handlers & { drop?: (from: string, to?: string) => void }} [props.handlers]
 */
export function Hunt({ board, sides, label, flipped = false, marks = {}, handlers }) {
  const shape = shapeOf(board, flipped);
  const { places, width, height } = shape;
  const { legal = [], path: chosen = [], frame, preview } = marks;
  const placeOf = (/** @type {string} */ name) => /** @type {XY} */ (places.get(name));
  // While they clear the board, the hunters handle the prey.
  const mover = sides.find((side) => side.id === (board.to_clear ? "p" : marks.mover));

  const sideOn = (/** @type {string} */ site) =>
    sides.find(({ id }) => id === board.points.find(({ name }) => name === site)?.piece);
  /** @param {string} site */
  const canLift = (site) =>
    !!handlers?.drop &&
    legal.length > 0 &&
    // The other side's pieces lift too, so that dropping one brings the reason why it stays.
    (chosen.length > 1 ? site === chosen.at(-1) : !!sideOn(site));
  const { carried, listeners } = useDrag(places, canLift, (from, to) => handlers?.drop?.(from, to));
  const path = carried && carried.site !== chosen.at(-1) ? [carried.site] : chosen;
  const inHand = carried && sideOn(carried.site);
  const onward = movesThrough(legal, path);
  const control = useControls(places, handlers, legal[0]?.path[0]);
  const advice = advised(marks.hint, chosen);
  const doomed = preview ? [...lastCaptures(preview), ...preview.huffs] : [];
  const timing = frame && { animationDuration: `${frame.time}ms` };
  const { kind = "", sites = [] } = frame?.step ?? {};

  const points = board.points.map((point) => {
    const { name } = point;
    const piece = sides.find((side) => side.id === point.piece);
    const moves = onward.filter((each) => each.path[path.length] === name);
    const [move, worth] = [moves.at(0), bestWorth(marks.worths, moves)];
    const selected = path.at(-1) === name;
    const state = selected ? ". Selected" : move ? `. ${offer(point, move, path.length)}` : "";
    const words = `${contents(point, sides)}${state}${worth ? `: ${worth.label}` : ""}`;
    const look = classes({
      site: true,
      legal: move,
      selected,
      carried: carried?.site === name,
      hinted: advice.includes(name),
      began: marks.last?.path.includes(name),
    });
    const from = frame?.site === name && placeOf(sites[0]);
    const slide = from && { "--x": `${from.x - placeOf(name).x}px`, "--y": `${from.y - placeOf(name).y}px`, ...timing };
    const lost = sites[kind === "hop" ? 1 : 0] === name && sides.find(({ id }) => id === frame?.lost);
    const reach = reachOf(shape, placeOf(name));
    const costly = !!move && path.length > 0 && move.huffs.length > 0;
    const hops = move && path.length > 0 && move.captures.length > 0;
    return h(
      "g",
      { class: look, ...control(name, marks.names?.say(words) ?? words) },
      h("rect", {
        class: "reach",
        x: -reach,
        y: -reach,
        width: 2 * reach,
        height: 2 * reach,
        rx: shape.isChequered ? 32 : 24,
      }),
      h("circle", { class: "trail", r: piece ? 46 : 22 }),
      !board.squares && h("circle", { class: "spot", r: 7 }),
      move &&
        !piece &&
        h("circle", { class: classes({ target: true, hop: hops, costly }), r: hops ? 24 : costly ? 18 : 11 }),
      costly && h("path", { class: "exclamation", d: "M0-10V2M0 10v.1" }),
      !piece && mover && preview?.ends === name && h("use", { class: "ghost", href: drawingOf(mover) }),
      piece && pile(piece, point.height, slide ? { class: `piece ${kind}`, style: slide } : { class: "piece" }),
      lost && h("use", { key: `taken ${frame?.index}`, class: "taken", href: drawingOf(lost), style: timing }),
      h("circle", { class: "ring", r: 43 }),
      move && piece && path.length > 0 && h("circle", { class: "target", r: 13 }),
      point.height > 1 &&
        h(
          "g",
          { class: "height", transform: "translate(29 -29)" },
          h("circle", { r: 18 }),
          h("text", null, point.height),
        ),
      doomed.includes(name) && h("path", { class: "cross", d: "M-24-24l48 48m0-48l-48 48" }),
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
      // A long ladder that is made to fit the screen is too small to tap, so the page scrolls instead.
      style: handlers && height > 3 * width ? { minHeight: `${0.47 * height}px` } : undefined,
      viewBox: `-2 -2 ${width + 4} ${height + 12}`,
      role: handlers ? "group" : "img",
      "aria-label": label,
      ...(handlers && listeners),
    },
    h("rect", { class: "edge", ...slab, y: 8 }),
    h("rect", { class: "slab", ...slab }),
    board.squares && tiles(board.squares, shape),
    goals(board, places),
    !board.squares && h("path", { class: "lines", d: lines.join("") }),
    warnings(board, places),
    h("g", { "aria-hidden": true }, captions(places, height, marks.names?.areTheirs ? marks.names.label : undefined)),
    advice.length > 1 && h("path", { class: "advice", d: through(advice) }),
    points,
    letterTags(marks.letters, places, 36),
    carried && inHand && h("use", { class: "piece lifted", href: drawingOf(inHand), x: carried.x, y: carried.y }),
  );
}
