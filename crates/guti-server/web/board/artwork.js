// The gradients and animals that every board refers to.

import { h } from "../vendor/preact.js";

const INK = "#2a1708";

/** @param {string} d @param {string} fill @param {number} [outline] */
const shape = (d, fill, outline = 0) =>
  h("path", { d, fill, stroke: INK, "stroke-width": outline, "stroke-linejoin": "round", "stroke-linecap": "round" });

/** A face from its right half, a layer at a time. @param {(() => import("preact").VNode<any>)[]} layers */
const mirrored = (layers) => layers.map((layer) => [layer(), h("g", { transform: "scale(-1 1)" }, layer())]);

/** @param {string} fill @param {string} rim */
const disc = (fill, rim) => h("circle", { r: 37, fill, stroke: rim, "stroke-width": 3 });

const tiger = () =>
  mirrored([
    () => shape("M9-22C11-34 27-33 27-22c0 4-2 8-4 10z", "#f29a2e", 1.4),
    () => shape("M15-22c2-6 8-5 8-1 0 2-1 4-2 6z", INK),
    () => shape("M-.4-25C14-25 23-17 25-5l6 7-5 2 3 8-7 1C18 23 9 29-.4 29z", "#fff4df"),
    () => shape("M-.4-25C14-25 23-17 25-5 24 4 19 9 12 9 9 5 6 6 5 10H-.4z", "#f29a2e"),
    () => shape("M5-9c3-4 9-5 13-3 0 7-6 10-12 8z", "#fff4df"),
    () => shape("M-.2-24h2L1-12H-.2zM0-22l13-.5L0-19zM0-17l9-.5-9 3z", INK),
    () => shape("M24-11l-6 7 7-2zM27-1l-12 4 11 1zM25 9l-10 1 7 4z", INK),
    () => shape("M6-4c1-5 6-6 11-6-1 5-6 7-11 6z", INK),
    () => shape("M11-8a1.2 1.2 0 1 0 .1 0z", "#ffe08a"),
    () => shape("M-.2 8H6c0 3-3 5-6.2 7z", "#8a2d1c"),
    () => shape("M0 14v3c3 5 9 4 12-1", "none", 1.7),
  ]);

const goat = () =>
  mirrored([
    () => shape("M2-14C3-28 13-35 24-26 15-27 11-22 10-12z", "#dcb46e", 1),
    () => shape("M10-11c8-3 17 0 21 7-8 3-16 1-21-2z", "#e9e0cf", 1),
    () => shape("M-.3 19H5c0 6-2 11-5.3 15z", "#d5cab4"),
    () => shape("M-.4-17C8-17 13-13 13-4 13 4 9 9 8 17c-1 5-4 6-8.4 6z", "#fffdf6"),
    () => shape("M5-2c1-4 4-5 7-4 0 4-4 5-7 4z", INK),
    () => shape("M4 13l-4 3.5V19l4 1", "none", 1.5),
  ]);

/** @param {string} id @param {[number, string][]} stops @param {Record<string, string>} place */
function gradient(id, stops, place) {
  const colours = stops.map(([offset, colour]) => h("stop", { offset, "stop-color": colour }));
  return h("r" in place ? "radialGradient" : "linearGradient", { id, ...place }, colours);
}

export function Artwork() {
  const downward = { x2: "0", y2: "1" };
  return h(
    "svg",
    { class: "artwork", "aria-hidden": true },
    h(
      "defs",
      null,
      gradient(
        "wood",
        [
          [0, "#8f5c31"],
          [0.5, "#7e4d27"],
          [1, "#6b3f1f"],
        ],
        downward,
      ),
      gradient(
        "hollow",
        [
          [0, "#5a3419"],
          [0.65, "#432510"],
          [1, "#22120a"],
        ],
        { cy: "0.64", r: "0.66" },
      ),
      gradient(
        "lip",
        [
          [0, "#3d220f"],
          [1, "#c08c55"],
        ],
        downward,
      ),
      gradient(
        "stone",
        [
          [0, "#ecdab6"],
          [1, "#d6bb8b"],
        ],
        { r: "0.8" },
      ),
      ["#e2d3b2", "#d9bd8a", "#c9c6ae"].map((shade, index) =>
        gradient(
          `seed-${index}`,
          [
            [0, "#fffcf2"],
            [1, shade],
          ],
          { cx: "0.38", cy: "0.3", r: "0.6" },
        ),
      ),
      h("g", { id: "tiger" }, disc("#6e220e", "#3b1004"), tiger()),
      h("g", { id: "goat" }, disc("#27606a", "#123840"), goat()),
      h("g", { id: "h" }, disc("#6e220e", "#3b1004"), shape("M0-24 7-7 24 0 7 7 0 24-7 7-24 0-7-7z", "#f29a2e")),
      h("g", { id: "p" }, disc("#27606a", "#123840"), h("circle", { r: 15, fill: "#fffdf6" })),
    ),
  );
}

/** The drawing of a hunt's piece. Animals that have none get their side's token. @param {import("../lib/types.js").Side} side */
export function drawingOf(side) {
  return `#${["tiger", "goat"].includes(side.piece) ? side.piece : side.id}`;
}

/** A side's badge: a disc for player 1 and a square for player 2, so that colour is not the only sign. @param {string | null | undefined} owner @param {number} size */
export function badge(owner, size) {
  const half = owner === "2" ? size * 0.92 : size;
  const rx = owner === "2" ? size / 5 : size;
  return h("rect", {
    class: `badge of-${owner ?? "nobody"}`,
    x: -half,
    y: -half,
    width: 2 * half,
    height: 2 * half,
    rx,
  });
}

/** A side's sign, for use among words. @param {{ side: import("../lib/types.js").Side }} props */
export function Emblem({ side }) {
  const drawing =
    side.piece === "counter" ? [badge(side.id, 36), h("text", null, side.id)] : h("use", { href: drawingOf(side) });
  return h("svg", { class: "emblem", viewBox: "-40 -40 80 80", "aria-hidden": true }, drawing);
}
