// The site's games, as its own engine gives them.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { start } from "../../crates/guti-web/web/site/module.js";
import { isFile, WrongCall } from "./options.js";

/** @import { Answer, IndexEntry } from "../../crates/guti-web/web/lib/types.js" */

/** Returns a function that calls the games module, and throws if it refuses. @param {Uint8Array<ArrayBuffer>} bytes */
export async function engineOf(bytes) {
  const call = await start(await WebAssembly.compile(bytes));
  /** @param {string} name @param {object} [request] JSON, or the bytes of a file. */
  return (name, request = {}) => {
    const { status, body } = call(name, request instanceof Uint8Array ? request : Buffer.from(JSON.stringify(request)));
    const answer = JSON.parse(Buffer.from(body).toString());
    if (status !== 200) throw new WrongCall(answer.error);
    return answer;
  };
}

/** @param {Awaited<ReturnType<typeof engineOf>>} ask @param {string[]} chosen Ids or paths. None means every game. */
export function collect(ask, chosen) {
  /** @type {string[]} */
  const builtIn = ask("index").games.map((/** @type {IndexEntry} */ game) => game.id);
  /** @type {[string, string][]} */
  const own = [];
  /** @param {string} path */
  const readOwn = (path) => {
    const id = basename(path).slice(0, -5).toLowerCase();
    if (!/^[a-z0-9][a-z0-9-]{0,39}$/.test(id) || builtIn.includes(id) || own.some(([taken]) => taken === id)) {
      throw new WrongCall(`rename ${path}: a game's name must be new, and of up to 40 letters, digits and hyphens.`);
    }
    try {
      own.push([id, ask("open-rules", readFileSync(path)).rule_file]);
    } catch (error) {
      throw new WrongCall(`in ${path}: ${Object(error).message}`);
    }
    return id;
  };
  const idOf = (/** @type {string} */ game) => (isFile(game) ? readOwn(game) : ask("rules", { game }).id);
  /** @type {string[]} */
  const shown = [...new Set([...new Set(chosen)].map(idOf))];
  ask("own-games", own);

  /** @type {IndexEntry[]} */
  const all = ask("index").games;
  const games = shown.length ? shown.flatMap((id) => all.filter((game) => game.id === id)) : all;
  /** What a page needs to draw some games at once. @param {IndexEntry[]} some */
  const firstSight = (some) => {
    /** @type {Answer<"pictures">} */
    const { pictures } = ask("pictures", { games: some.map(({ id }) => id) });
    return { games: some, pictures };
  };
  /** @type {string[]} */
  const withPuzzles = ask("puzzles").puzzles.map((/** @type {{ game: string }} */ puzzle) => puzzle.game);
  return { games, shown, own, firstSight, withPuzzles };
}
