// Puts the static site together from the modules that `scripts/site` has built.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { app, CHECKOUT, script, styles, WEB } from "./bundle.js";
import { collect, engineOf } from "./collection.js";
import { RECORD, readOptions, USAGE, WrongCall } from "./options.js";
import { html, manifest } from "./page.js";
import { builtInWeights } from "./weights.js";

/** @import { Options } from "./options.js" */

const MODULES = join(CHECKOUT, "target/site/wasm32-unknown-unknown/site");
const OF_A_GAME = ["play", "games", "learn", "puzzle", "print", "relatives", "compare"];
const OTHER_PAGES = [
  "saved",
  "records",
  "teachers",
  "tree",
  "evidence",
  "evidence/record",
  "evidence/game",
  "evidence/region",
];
/** What the site can do without, until it is first asked for. */
const LATER = /^(evidence\.wasm|vendor\/(land-|LICENSES)|icon-|weights\/)/;

/** @param {(string | Uint8Array)[]} parts */
function digest(parts) {
  return parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 10);
}

/** xz makes a module 30% smaller than gzip does. It takes some seconds, so its result is kept. @param {string} name */
async function packed(name) {
  const module = join(MODULES, `${name}.wasm`);
  const kept = join(MODULES, `${name}-${digest([readFileSync(module)])}.xz`);
  if (!existsSync(kept)) {
    const flags = ["--stdout", "--check=crc32", "--lzma2=preset=6e,pb=0", module];
    const { stdout } = await promisify(execFile)("xz", flags, { encoding: "buffer", maxBuffer: Infinity });
    writeFileSync(`${kept}.${process.pid}`, stdout);
    renameSync(`${kept}.${process.pid}`, kept);
  }
  return readFileSync(kept);
}

/** The files that go into the folder that is named after them. @param {object} built */
async function appFiles(built) {
  const [{ files, ...names }, games, evidence] = await Promise.all([app(built), packed("games"), packed("evidence")]);
  const copied = ["icon.svg", "vendor/fraunces-600.woff2", "vendor/land-110m.json", "vendor/land-50m.json"];
  const licences = [join(WEB, "vendor/LICENSES.txt"), join(WEB, "site/LICENSES.txt")];
  /** @type {Map<string, string | Uint8Array>} */
  const all = new Map(files);
  for (const name of copied) all.set(name, readFileSync(join(WEB, name)));
  for (const name of ["icon-192.png", "icon-512.png"]) all.set(name, readFileSync(join(WEB, "site", name)));
  all.set("vendor/LICENSES.txt", licences.map((path) => readFileSync(path, "utf8")).join("\n"));
  const weights = builtInWeights();
  for (const [fingerprint, file] of weights) all.set(`weights/${fingerprint}`, file);
  all
    .set("worker.js", await script("site/worker.js", { GUTI_WEIGHTS: [...weights.keys()] }))
    .set("style/app.css", await styles());
  return { files: all.set("games.wasm.xz", games).set("evidence.wasm.xz", evidence), ...names };
}

/** Every file of the site, by its path. @param {Options} options */
async function siteFiles({ games: chosen, title, kiosk, idle }) {
  const ask = await engineOf(readFileSync(join(MODULES, "games.wasm")));
  const { games, shown, own, firstSight, withPuzzles } = collect(ask, chosen);
  const version = readFileSync(join(CHECKOUT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)?.[1];
  const settings = { version, read_only: true, kiosk, idle_seconds: idle, title, games: shown, import_megabytes: 0 };
  const { files, needed, evidence } = await appFiles({ settings, own, pages: games.map(({ id }) => id) });
  const [name, folder] = [title ?? "Guti", `app-${digest([...files].flat())}`];

  const site = new Map([...files].map(([path, contents]) => [`${folder}/${path}`, contents]));
  /** @param {string} path @param {string} title @param {object} first */
  const page = (path, title, first) =>
    site.set(`${path}${path && "/"}index.html`, html({ path, title, folder, scripts: needed, first }));
  const nothing = firstSight([]);
  page("", name, firstSight(games.slice(0, 4)));
  for (const path of [...OTHER_PAGES, ...OF_A_GAME]) page(path, name, nothing);
  for (const game of games) {
    const [first, sections] = [
      firstSight([game]),
      OF_A_GAME.filter((each) => each !== "puzzle" || withPuzzles.includes(game.id)),
    ];
    for (const section of sections) page(`${section}/${game.id}`, `${game.title} · ${name}`, first);
  }
  const names = [...files.keys()];
  const pages = `^(?:(?:${OTHER_PAGES.join("|")}|(?:${OF_A_GAME.join("|")})(?:/[^/]+)?)/?)?(?:index\\.html)?$`;
  // The evidence's script is of no use without its module.
  const later = names.filter((path) => LATER.test(path) || path === evidence);
  const first = names.filter((path) => !later.includes(path));
  site.set(
    "service-worker.js",
    await script("site/service-worker.js", { GUTI_FILES: { folder, first, later, pages } }),
  );
  return { site: site.set("manifest.webmanifest", manifest(name, folder)), games: games.length };
}

/** @param {Options} options */
async function write(options) {
  const [{ site, games }, { folder, earlier }] = [await siteFiles(options), options];
  const names = [...new Set([...site.keys()].map((path) => path.split("/")[0]))];
  const taken = names.find((name) => !earlier.includes(name) && existsSync(join(folder, name)));
  if (taken) throw new WrongCall(`${join(folder, taken)} is not from an earlier build. Move it away.`);
  mkdirSync(folder, { recursive: true });
  for (const name of earlier) rmSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, RECORD), JSON.stringify({ format: 1, names }));
  for (const [path, contents] of site) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  console.log(
    `The site is in ${folder}, with ${games} game${games > 1 ? "s" : ""}. Copy that folder to any file host.`,
  );
}

try {
  const options = readOptions(process.argv.slice(2));
  if (!options) console.log(USAGE);
  else if (!options.check) await write(options);
} catch (error) {
  const isWrongCall = error instanceof WrongCall;
  console.error(`error: ${Object(error).message}${isWrongCall ? "\nFor the options, run: scripts/site --help" : ""}`);
  process.exitCode = isWrongCall ? 2 : 1;
}
