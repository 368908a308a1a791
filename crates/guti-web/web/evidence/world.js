// The world as shapes on a flat sheet.

import { fileAt } from "../lib/address.js";
import { pause } from "../lib/api.js";
import { feature, geoGraticule10, geoNaturalEarth1, geoPath } from "../vendor/geo.js";

/** @import { Region, XY } from "../lib/types.js" */

export const SHEET = { width: 1000, height: 520 };
const SPHERE = /** @type {const} */ ({ type: "Sphere" });
const projection = geoNaturalEarth1().fitSize([SHEET.width, SHEET.height], SPHERE).precision(0.05);
const path = geoPath(projection);

export const SEA = path(SPHERE) ?? "";
export const GRATICULE = path(geoGraticule10()) ?? "";

/** @param {{ latitude: number, longitude: number }} place @returns {XY} */
export function project({ latitude, longitude }) {
  const [x, y] = projection([longitude, latitude]) ?? [0, 0];
  return { x, y };
}

/** @param {Region} region */
function boxOf({ south, west, north, east }) {
  // Many points, so that the edges follow parallels and not great circles; clockwise, as d3 wants.
  const along = Array.from({ length: 41 }, (_, step) => west + ((east - west) * step) / 40);
  const ring = [...along.map((x) => [x, north]), ...along.toReversed().map((x) => [x, south]), [west, north]];
  return { type: /** @type {const} */ ("Polygon"), coordinates: [ring] };
}

/** @param {Region} region */
export function outlineOf(region) {
  return path(boxOf(region)) ?? "";
}

/** @param {Region} region @returns {XY[]} */
export function cornersOf(region) {
  return path.bounds(boxOf(region)).map(([x, y]) => ({ x, y }));
}

/** @typedef {{ outline: string, bounds: number[][] }} Island */

/** @type {Map<string, Promise<Island[]>>} */
const lands = new Map();

/** Every island and continent, or none while the server is away. @param {"110m" | "50m"} scale */
export function landAt(scale) {
  const load = async () => {
    try {
      const atlas = await (await fetch(fileAt(`vendor/land-${scale}.json`))).json();
      /** @type {import("geojson").Position[][][]} */
      const polygons = Object(feature(atlas, atlas.objects.land)).features[0].geometry.coordinates;
      const islands = [];
      let rested = performance.now();
      for (const coordinates of polygons) {
        const polygon = { type: /** @type {const} */ ("Polygon"), coordinates };
        islands.push({ outline: path(polygon) ?? "", bounds: path.bounds(polygon) });
        // The fine coastline comes while the map is being zoomed, which must not freeze.
        if (performance.now() - rested > 10) rested = await pause(0).then(() => performance.now());
      }
      return islands;
    } catch {
      lands.delete(scale);
      return [];
    }
  };
  const land = lands.get(scale) ?? load();
  lands.set(scale, land);
  return land;
}

/** The land near a part of the sheet, as one path. Drawing all of it would make the map drag. @param {Island[]} islands @param {number[]} part */
export function landWithin(islands, [left, top, right, bottom]) {
  const near = islands.filter(({ bounds: [[x0, y0], [x1, y1]] }) => x0 < right && x1 > left && y0 < bottom && y1 > top);
  return near.map((island) => island.outline).join("");
}
