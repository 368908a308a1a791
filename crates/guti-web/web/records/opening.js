// Opens a file of games. One game goes straight to the board, and more become a list.

import { pageAt } from "../lib/address.js";
import { post } from "../lib/api.js";
import { go } from "../lib/router.js";
import { Store } from "../lib/store.js";
import { linkTo } from "../play/link.js";

/** @typedef {{ name: string, records?: import("../lib/types.js").RecordText[], doubt?: string | null, problem?: string }} Opened */

const MOST_BYTES = 20_000_000;
/** The tab keeps its list through a reload, where there is room. */
const KEY = "guti.1.records";

function recalled() {
  try {
    return /** @type {Opened | null} */ (JSON.parse(sessionStorage.getItem(KEY) ?? "null"));
  } catch {
    return null;
  }
}

export const opened = new Store(recalled());

/** @param {Opened} file */
function show(file) {
  opened.set(file);
  try {
    sessionStorage.removeItem(KEY);
    if (file.records) sessionStorage.setItem(KEY, JSON.stringify(file));
  } catch {
    // After a reload, the file must be opened again.
  }
  go(pageAt("records"));
}

/** @param {string} text */
export const pasted = (text) => new File([text], "Pasted text");

/** Throws if the file has no game. @param {File} file */
export async function open(file) {
  if (file.size > MOST_BYTES) throw new Error("this file is over the limit of 20 MB. Split it, or use guti records.");
  const { records, doubt, saved } = await post("records", file);
  const [only] = records.length === 1 && !doubt ? (await post("read-records", { records })).games : [];
  const game = saved ?? (only?.doubts.length ? null : only?.saved);
  if (game) go(linkTo("play", game));
  else show({ name: file.name, records, doubt });
}

/** @param {File[]} files */
export function openOrExplain([file, another]) {
  if (another) return show({ name: "These files", problem: "Open one file at a time." });
  return open(file).catch((error) => show({ name: file.name, problem: error.message }));
}
