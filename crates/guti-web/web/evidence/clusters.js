// Gathers places that would overlap on the map.

/** @import { MappedGame, Place, XY } from "../lib/types.js" */
/** A place of records, or a game's. @typedef {Place & { game?: MappedGame }} Spot */
/** @typedef {XY & { place: Spot }} Pin */
/** @typedef {XY & { pins: Pin[], records: Map<string, number | null | undefined>, games: MappedGame[] }} Cluster */

/**
 * Each pin joins a cluster within `reach` or founds its own, so no two clusters are nearer than that.
 * @param {Pin[]} pins
 * @param {number} reach
 */
export function clustersOf(pins, reach) {
  /** @type {Map<string, Cluster[]>} */
  const cells = new Map();
  /** @type {Cluster[]} */
  const clusters = [];
  for (const pin of pins.toSorted((a, b) => b.place.records.length - a.place.records.length)) {
    const [column, row] = [Math.floor(pin.x / reach), Math.floor(pin.y / reach)];
    const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => cells.get(`${column + x} ${row + y}`) ?? []));
    let cluster = around.find(({ x, y }) => Math.hypot(x - pin.x, y - pin.y) < reach);
    if (!cluster) {
      cluster = { x: pin.x, y: pin.y, pins: [], records: new Map(), games: [] };
      clusters.push(cluster);
      cells.set(`${column} ${row}`, [...(cells.get(`${column} ${row}`) ?? []), cluster]);
    }
    cluster.pins.push(pin);
    for (const { id, colour } of pin.place.records) cluster.records.set(id, colour);
    if (pin.place.game) cluster.games.push(pin.place.game);
  }
  return clusters;
}

/** @param {XY[]} points */
export function boundsOf(points) {
  const bounds = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    Object.assign(bounds, {
      left: Math.min(bounds.left, x),
      right: Math.max(bounds.right, x),
      top: Math.min(bounds.top, y),
      bottom: Math.max(bounds.bottom, y),
    });
  }
  return bounds;
}
