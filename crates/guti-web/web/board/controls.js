// Makes a board's holes or points into buttons, with one tab stop and arrow keys between them.

import { useRef, useState } from "../vendor/preact.js";

/** @import { XY } from "../lib/types.js" */

/**
 * What a board needs in order to be more than a picture.
 * @typedef {object} Handlers
 * @property {(site: string) => void} pick
 * @property {(site: string | null) => void} [point] Hovering, pressing or focusing.
 * @property {(site: string) => void} [hold] In place of `pick`, when a finger has rested on the site.
 */

/** Selects the site at which the keyboard enters a board. */
export const ENTRY = "[data-site][tabindex='0']";

/** A finger that stays this long is looking, not tapping. */
const HOLD_MS = 500;

/** @type {Record<string, XY | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The nearest site that lies in a direction, straight ahead for choice. @param {Map<string, XY>} places @param {XY} from @param {XY} way */
function nearest(places, from, way) {
  let best = { name: "", cost: Infinity };
  for (const [name, to] of places) {
    const ahead = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
    const cost = ahead + 3 * Math.abs((to.x - from.x) * way.y - (to.y - from.y) * way.x);
    if (ahead > 1 && cost < best.cost) best = { name, cost };
  }
  return best.name;
}

/**
 * Returns a function that gives each site its attributes.
 * @param {Map<string, XY>} places
 * @param {Handlers | undefined} handlers
 * @param {string | undefined} suggested Where the keyboard first enters the board.
 */
export function useControls(places, handlers, suggested) {
  const [visited, setVisited] = useState("");
  const touched = useRef(Infinity);
  const entry = [visited, suggested, ...places.keys()].find((name) => name && places.has(name));

  /** @param {string} name @param {string} label */
  return (name, label) => {
    const place = /** @type {XY} */ (places.get(name));
    const transform = `translate(${place.x} ${place.y})`;
    if (!handlers) return { key: name, transform };
    const { pick, point = () => {}, hold = pick } = handlers;
    /** @param {KeyboardEvent & { currentTarget: Element }} event */
    const onKeyDown = (event) => {
      const way = ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (way) {
        const next = event.currentTarget
          .closest("svg")
          ?.querySelector(`[data-site="${CSS.escape(nearest(places, place, way))}"]`);
        if (next instanceof SVGElement) next.focus();
      } else if (event.key === "Enter" || event.key === " ") {
        if (!event.repeat) pick(name);
      } else return;
      event.preventDefault();
    };
    /** @param {{ currentTarget: Element }} event */
    const onFocus = (event) => {
      setVisited(name);
      if (event.currentTarget.matches(":focus-visible")) point(name);
    };
    return {
      key: name,
      transform,
      role: /** @type {const} */ ("button"),
      tabindex: name === entry ? 0 : -1,
      "aria-label": label,
      "data-site": name,
      /** @param {PointerEvent} event */
      onPointerDown: ({ pointerType }) => {
        touched.current = pointerType === "mouse" ? Infinity : performance.now();
      },
      onClick: () => {
        (performance.now() - touched.current > HOLD_MS ? hold : pick)(name);
        touched.current = Infinity;
      },
      /** A long touch would open the browser's menu. @param {Event} event */
      onContextMenu: (event) => touched.current < Infinity && event.preventDefault(),
      onKeyDown,
      onFocus,
      onBlur: () => point(null),
      onPointerEnter: () => point(name),
      onPointerLeave: () => point(null),
    };
  };
}
