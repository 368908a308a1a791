// Dragging a piece with a mouse or a finger. Taps are left to the points' own buttons.

import { useRef, useState } from "../vendor/preact.js";

/** @import { XY } from "../lib/types.js" */

/** In the board's units, where neighbours are at least 100 apart. */
const LEAST_DRAG = 22;
const CATCH = 55;

/**
 * @param {Map<string, XY>} places
 * @param {(site: string) => boolean} canLift
 * @param {(from: string, to?: string) => void} drop `to` is left out if the piece is let go away from any point.
 */
export function useDrag(places, canLift, drop) {
  const grip = useRef(/** @type {{ site: string, pointer: number, start: XY } | null} */ (null));
  const dropped = useRef(-Infinity);
  const [carried, setCarried] = useState(/** @type {(XY & { site: string }) | null} */ (null));

  /** @typedef {PointerEvent & { currentTarget: SVGSVGElement }} BoardEvent */
  /** @param {BoardEvent} event */
  const spot = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM()?.inverse());
  /** @param {XY} from @param {XY} to */
  const distance = (from, to) => Math.hypot(from.x - to.x, from.y - to.y);
  /** @param {XY} place */
  const siteAt = (place) => [...places].find(([, each]) => distance(each, place) < CATCH)?.[0];
  const release = () => {
    grip.current = null;
    setCarried(null);
  };

  const listeners = {
    /** @param {BoardEvent} event */
    onPointerDown: (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      const site = siteAt(spot(event));
      release();
      dropped.current = -Infinity;
      if (site && canLift(site)) grip.current = { site, pointer: event.pointerId, start: spot(event) };
    },
    /** @param {BoardEvent} event */
    onPointerMove: (event) => {
      if (grip.current?.pointer !== event.pointerId) return;
      if (event.buttons === 0) return release();
      const { x, y } = spot(event);
      if (!carried && distance({ x, y }, grip.current.start) < LEAST_DRAG) return;
      // Captured, so that letting go off the board is noticed.
      event.currentTarget.setPointerCapture(event.pointerId);
      setCarried({ site: grip.current.site, x, y });
    },
    /** @param {BoardEvent} event */
    onPointerUp: (event) => {
      if (grip.current?.pointer !== event.pointerId) return;
      const [from, to] = [grip.current.site, siteAt(spot(event))];
      release();
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      dropped.current = event.timeStamp;
      drop(from, to);
    },
    onPointerCancel: release,
    /** The click that ends a drag is no tap. @param {MouseEvent} event */
    onClickCapture: (event) => {
      if (event.timeStamp - dropped.current < 100) event.stopPropagation();
    },
    /** A finger on a piece moves the piece; anywhere else it scrolls the page. @param {TouchEvent} event */
    onTouchMove: (event) => {
      if (grip.current && event.cancelable) event.preventDefault();
    },
  };
  return { carried, listeners };
}
