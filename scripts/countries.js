// Rebuilds the tables of countries from Natural Earth, by way of world-atlas: `node scripts/countries.js`.

import { readFileSync, writeFileSync } from "node:fs";
import { geoArea, geoCentroid } from "d3-geo";
import { feature, merge } from "topojson-client";
import { PARTS } from "./parts-of-the-world.js";

/** The words that Natural Earth shortens. */
const WORDS = {
  "S.": "South",
  "W.": "Western",
  "N.": "Northern",
  "Eq.": "Equatorial",
  "Fr.": "French",
  "Br.": "British",
  "Rep.": "Republic",
  "Is.": "Islands",
  "Ter.": "Territory",
  "Herz.": "Herzegovina",
  "Barb.": "Barbuda",
  "St.": "Saint",
  "U.S.": "US",
};

/** The names to use in place of Natural Earth's, the usual one first. "Congo" alone could be either country, so it is neither. */
const NAMES = {
  Antarctica: [],
  "Fr. S. Antarctic Lands": [],
  "Heard I. and McDonald Is.": [],
  "S. Geo. and the Is.": [],
  "U.S. Minor Outlying Is.": [],
  "Cabo Verde": ["Cabo Verde", "Cape Verde"],
  Congo: ["Republic of the Congo", "Republic of Congo", "Congo-Brazzaville"],
  "Côte d'Ivoire": ["Côte d'Ivoire", "Ivory Coast"],
  Czechia: ["Czechia", "Czech Republic"],
  "Dem. Rep. Congo": [
    "Democratic Republic of the Congo",
    "Democratic Republic of Congo",
    "DR Congo",
    "DRC",
    "Congo-Kinshasa",
    "Zaire",
  ],
  eSwatini: ["Eswatini", "Swaziland"],
  "Faeroe Is.": ["Faroe Islands", "Faroes"],
  Gambia: ["Gambia", "The Gambia"],
  Iran: ["Iran", "Persia"],
  Macao: ["Macao", "Macau"],
  Macedonia: ["North Macedonia"],
  Micronesia: ["Federated States of Micronesia"],
  Netherlands: ["Netherlands", "The Netherlands", "Holland"],
  Russia: ["Russia", "Russian Federation"],
  "Sri Lanka": ["Sri Lanka", "Ceylon"],
  "St. Kitts and Nevis": ["Saint Kitts and Nevis", "St Kitts and Nevis"],
  "St. Vin. and Gren.": ["Saint Vincent and the Grenadines", "St Vincent and the Grenadines"],
  "St-Barthélemy": ["Saint Barthélemy"],
  "St-Martin": ["Saint Martin"],
  "São Tomé and Principe": ["São Tomé and Príncipe"],
  "Timor-Leste": ["Timor-Leste", "East Timor"],
  Turkey: ["Turkey", "Türkiye"],
  "United Arab Emirates": ["United Arab Emirates", "UAE"],
  "United Kingdom": ["United Kingdom", "UK", "Great Britain", "Britain"],
  "United States of America": ["United States", "United States of America", "USA", "US"],
  Vatican: ["Vatican", "Vatican City"],
};

/** In degrees. A small island further from the large parts would stretch the bounds over other countries. */
const NEAR = 6;

/**
 * South, west, north and east, with longitudes that run on across the date line.
 * @param {GeoJSON.Polygon[]} parts
 * @param {number} middle a longitude among them
 */
function bounds(parts, middle) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [longitude, latitude] of parts.flatMap((part) => part.coordinates[0])) {
    [latitude, longitude - 360 * Math.round((longitude - middle) / 360)].forEach((degrees, axis) => {
      box[axis] = Math.min(box[axis], degrees);
      box[axis + 2] = Math.max(box[axis + 2], degrees);
    });
  }
  return box;
}

/**
 * The centre of a country's largest part, and its bounds.
 * @param {GeoJSON.Polygon | GeoJSON.MultiPolygon} shape
 */
function place(shape) {
  /** @type {GeoJSON.Polygon[]} */
  const all = (shape.type === "Polygon" ? [shape.coordinates] : shape.coordinates).map((coordinates) => ({
    type: "Polygon",
    coordinates,
  }));
  // An islet that rounding has turned inside out covers the rest of the earth.
  const parts = all.filter((part) => geoArea(part) < 1).sort((one, other) => geoArea(other) - geoArea(one));
  const [longitude, latitude] = geoCentroid(parts[0]);
  const large = parts.filter((part) => geoArea(part) >= geoArea(parts[0]) / 10);
  const main = bounds(large, longitude);
  const near = parts.filter((part) => {
    const box = bounds([part], longitude);
    return [0, 1].every((axis) => box[axis] < main[axis + 2] + NEAR && box[axis + 2] > main[axis] - NEAR);
  });
  const [south, west, north, east] = bounds(near, longitude);
  const turn = east > 180 ? 360 : 0;
  return [latitude, longitude, south, west - turn, north, east - turn].map((degrees) => Number(degrees.toFixed(2)));
}

/** Outlines are rounded to a fiftieth of a degree, which is about 2 km. */
const STEPS = 50;
/** Natural Earth draws these apart, and the United Nations does not. */
const WITHIN = new Map([
  ["Somaliland", "Somalia"],
  ["N. Cyprus", "Cyprus"],
]);

/** Each corner as its steps east and north of the one before, running on across the date line. @param {number[][]} ring */
function inSteps(ring) {
  const steps = [];
  const turn = 360 * STEPS;
  let [x, y] = [0, 0];
  for (const [east, north] of ring.map((corner) => corner.map((degrees) => Math.round(degrees * STEPS)))) {
    const across = east - x - turn * Math.round((east - x) / turn);
    if (across || north !== y) steps.push(across, north - y);
    [x, y] = [x + across, north];
  }
  return steps.join(" ");
}

/** @typedef {import("topojson-specification").MultiPolygon<{ name: string }> & { properties: { name: string } }} Shape */

/** Each country's shapes, and its names. @param {"10m" | "50m"} scale */
function countries(scale) {
  const world = JSON.parse(readFileSync(`node_modules/world-atlas/countries-${scale}.json`, "utf8"));
  /** @type {Shape[]} */
  const shapes = world.objects.countries.geometries;
  const [names, words] = [new Map(Object.entries(NAMES)), new Map(Object.entries(WORDS))];
  // Those without a number are bases, reefs and buffer zones.
  const kept = shapes.filter(({ id, properties }) => id || properties.name === "Kosovo");
  return kept.map((shape) => {
    const { name } = shape.properties;
    const whole = shapes.filter((other) => other === shape || WITHIN.get(other.properties.name) === name);
    const inFull = name.replace(/\S+/g, (word) => words.get(word) ?? word);
    return { names: names.get(name) ?? [inFull], geometry: feature(world, shape).geometry, whole: merge(world, whole) };
  });
}

/** @param {string} name @param {string} heading @param {string[]} rows */
function write(name, heading, rows) {
  writeFileSync(`crates/guti-evidence/data/${name}`, `${[heading, ...rows.sort()].join("\n")}\n`);
}

write(
  "countries.csv",
  "name,latitude,longitude,south,west,north,east",
  countries("10m").flatMap(({ names, geometry }) => names.map((name) => [name, ...place(geometry)].join(","))),
);
write(
  "outlines.tsv",
  "names\tpart\trings",
  countries("50m").flatMap(({ names, whole }) => {
    if (!names.length) return [];
    const part = Object.entries(PARTS).find(([, listed]) => listed.split(/,\s+/).includes(names[0]));
    if (!part) throw new Error(`${names[0]} is in no part of the world. Add it to parts-of-the-world.js.`);
    return [names.join("|"), part[0], whole.coordinates.flat().map(inSteps).join(";")].join("\t");
  }),
);
