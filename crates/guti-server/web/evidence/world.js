// The world as shapes on a flat sheet.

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

/** @type {Map<string, Promise<string>>} */
const lands = new Map();

/** The coastlines, or nothing while the server is away. @param {"110m" | "50m"} scale */
export function landAt(scale) {
  const load = async () => {
    try {
      const atlas = await (await fetch(`/app/vendor/land-${scale}.json`)).json();
      return path(feature(atlas, atlas.objects.land)) ?? "";
    } catch {
      lands.delete(scale);
      return "";
    }
  };
  const land = lands.get(scale) ?? load();
  lands.set(scale, land);
  return land;
}
