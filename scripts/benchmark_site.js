// The speed of the static site's search against the native program's, on the same searches.
//
// usage: node scripts/benchmark_site.js GUTI [GAME]...    First run scripts/site, and build GUTI with --release.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { engineOf } from "./site-builder/collection.js";

const ROUNDS = 5;
const USUAL = ["tapata", "kanji-guti", "orissa-one-tiger", "orissa-four-tigers", "oware", "kalah", "mweso"];
const [guti, ...named] = process.argv.slice(2);
const module = process.env.MODULE ?? "target/site/wasm32-unknown-unknown/site/games.wasm";
const ask = await engineOf(readFileSync(module));
const server = spawn(guti, ["serve", "--no-open", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
const address = `${(await once(server.stdout, "data"))[0]}`.match(/http:\S+\//)?.[0];

/** The answer, and the best time in milliseconds. @param {() => Promise<{ nodes: number }>} search */
async function timed(search) {
  let [answer, best] = [{ nodes: 0 }, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    answer = await search();
    best = Math.min(best, performance.now() - began);
  }
  return { answer, best };
}

console.log("game                 native ms   site ms   ratio");
for (const game of named.length ? named : USUAL) {
  const request = { method: "POST", body: JSON.stringify({ game }), headers: { connection: "close" } };
  const native = await timed(async () => (await fetch(`${address}api/analysis`, request)).json());
  const site = await timed(async () => ask("analysis", { game }));
  if (JSON.stringify(native.answer) !== JSON.stringify(site.answer)) throw new Error(`the two differ in ${game}`);
  const figures = [native.best.toFixed(0), site.best.toFixed(0), (native.best / site.best).toFixed(2)];
  console.log(game.padEnd(20) + figures.map((figure) => figure.padStart(9)).join(" "));
}
server.kill();
