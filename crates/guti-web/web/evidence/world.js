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

/**
 * A part of the sheet as an `area` of the API. Parallels are straight here and meridians are not, so it is an
 * outline with several corners down each side.
 * @param {number[]} part Its left, top, right and bottom.
 */
export function areaOf([left, top, right, bottom]) {
  const [highest, lowest] = [90, -90].map((latitude) => project({ latitude, longitude: 0 }).y);
  const [from, to] = [Math.max(top, highest), Math.min(bottom, lowest)];
  /** @param {number} x @param {number} step */
  const corner = (x, step) => {
    const [east, north] = projection.invert?.([SHEET.width / 2 + 1, from + ((to - from) * step) / 6]) ?? [0, 0];
    const longitude = Math.max(-180, Math.min(180, east * (x - SHEET.width / 2)));
    return [Math.max(-90, Math.min(90, north)), longitude].map((degrees) => Number(degrees.toFixed(3))).join();
  };
  const steps = [0, 1, 2, 3, 4, 5, 6];
  return [...steps.map((step) => corner(left, step)), ...steps.toReversed().map((step) => corner(right, step))].join(
    ";",
  );
}

/** The corners of an `area`, which may be a box. @param {string} area @returns {XY[]} */
export function cornersOfArea(area) {
  const corners = area.split(";").map((corner) => corner.split(",").map(Number));
  const [south, west, north, east] = corners[0];
  const box = [
    [south, west],
    [north, west],
    [north, east],
    [south, east],
  ];
  return (corners.length > 1 ? corners : box).map(([latitude, longitude]) => project({ latitude, longitude }));
}
