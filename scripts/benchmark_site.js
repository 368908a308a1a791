// The speed of the static site's search against a peer's, on the same searches. The peer is a release build of the
// native program, or another build of games.wasm.
//
// usage: node scripts/benchmark_site.js PEER [GAME]...    First run scripts/site.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { engineOf } from "./site-builder/collection.js";
import { builtInWeights } from "./site-builder/weights.js";

const ROUNDS = 5;
const USUAL = ["tapata", "kanji-guti", "orissa-one-tiger", "orissa-four-tigers", "oware", "kalah", "mweso"];
const [peerPath, ...named] = process.argv.slice(2);

/** @typedef {{ search: (game: string) => Promise<object>, close?: () => void }} Searcher */

/** @param {string} path @returns {Promise<Searcher>} */
async function module(path) {
  const ask = await engineOf(readFileSync(path));
  for (const [fingerprint, file] of builtInWeights()) ask("weights", Buffer.concat([Buffer.from(fingerprint), file]));
  return { search: async (game) => ask("analysis", { game }) };
}

/** @param {string} path @returns {Promise<Searcher>} */
async function native(path) {
  const server = spawn(path, ["serve", "--no-open", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const address = `${(await once(server.stdout, "data"))[0]}`.match(/http:\S+\//)?.[0];
  const search = async (/** @type {string} */ game) => {
    const request = { method: "POST", body: JSON.stringify({ game }), headers: { connection: "close" } };
    return (await fetch(`${address}api/analysis`, request)).json();
  };
  return { search, close: () => server.kill() };
}

/** @param {Searcher} searcher @param {string} game */
async function timed(searcher, game) {
  const began = performance.now();
  return { answer: JSON.stringify(await searcher.search(game)), time: performance.now() - began };
}

const site = await module("target/site/wasm32-unknown-unknown/site/games.wasm");
const peer = await (peerPath.endsWith(".wasm") ? module : native)(peerPath);
for (const game of named.length ? named : USUAL) {
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [theirs, ours] = [await timed(peer, game), await timed(site, game)];
    if (theirs.answer !== ours.answer) throw new Error(`the two differ in ${game}`);
    ratios.push(theirs.time / ours.time);
  }
  console.log(game.padEnd(20), ratios.sort((one, other) => one - other)[ROUNDS >> 1].toFixed(2));
}
peer.close?.();
