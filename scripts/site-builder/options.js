// What the curator has asked for.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

export const USAGE = `usage: scripts/site DIR [OPTION]...

Writes the browser app into DIR as plain files, for any file host.

  --games GAMES     Show only these games, in this order: ids, or your own .toml rule files, with commas between
  --title TITLE     What the site is called, in place of "Guti"
  --kiosk           For a museum: no outside links or printing, and starting afresh when idle
  --idle SECONDS    How long a kiosk waits, from 30 to 86400 [default: 180]`;

/** Lists what was written, so that the next build replaces that and nothing else. */
export const RECORD = "guti-site.json";

export class WrongCall extends Error {}

/** @param {string[]} args */
function parsed(args) {
  const [text, flag] = /** @type {const} */ ([{ type: "string" }, { type: "boolean" }]);
  const options = { games: { ...text, multiple: /** @type {const} */ (true) }, title: text, idle: text };
  try {
    return parseArgs({ args, allowPositionals: true, options: { ...options, kiosk: flag, check: flag, help: flag } });
  } catch (error) {
    throw new WrongCall(`${Object(error).message.split(". ")[0]}.`);
  }
}

/** The names at the top of the folder that an earlier build wrote. @param {string} folder @returns {string[]} */
function earlierNames(folder) {
  if (!existsSync(folder)) return [];
  if (!statSync(folder).isDirectory()) throw new WrongCall(`${folder} is a file. Name a folder.`);
  const there = readdirSync(folder);
  if (there.includes(RECORD)) {
    const { names } = JSON.parse(readFileSync(join(folder, RECORD), "utf8"));
    return there.filter((name) => names.includes(name));
  }
  if (there.every((name) => name.startsWith(".") || name === "CNAME")) return [];
  throw new WrongCall(`${folder} has other files in it. Name a new or empty folder, or one that this script wrote.`);
}

/** Null if only the usage is wanted. @param {string[]} args */
export function readOptions(args) {
  const { values, positionals } = parsed(args);
  if (values.help) return null;
  if (positionals.length !== 1) throw new WrongCall("name one folder to write the site into.");
  const [idle, title] = [Number(values.idle ?? 180), values.title?.trim()];
  if (values.idle !== undefined && !values.kiosk) throw new WrongCall("--idle is for a kiosk. Add --kiosk.");
  if (!Number.isInteger(idle) || idle < 30 || idle > 86_400) {
    throw new WrongCall("--idle takes a number of seconds, from 30 to 86400.");
  }
  if (title !== undefined && !/^\P{Cc}{1,80}$/u.test(title)) {
    throw new WrongCall("--title takes one line of 1 to 80 characters.");
  }
  const games = (values.games ?? []).flatMap((list) => list.split(",")).flatMap((name) => name.trim() || []);
  const lost = games.find((name) => isFile(name) && !existsSync(name));
  if (lost) throw new WrongCall(`there is no file ${lost}. Check its path.`);
  const folder = resolve(positionals[0]);
  return { folder, earlier: earlierNames(folder), games, title, idle, kiosk: !!values.kiosk, check: !!values.check };
}

/** @param {string} game */
export const isFile = (game) => /\.toml$/i.test(game);

/** @typedef {NonNullable<ReturnType<typeof readOptions>>} Options */
