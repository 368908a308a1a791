// Turns the steps that the engine reports into the frames of an animation.

/** @import { Board, LastMove } from "../lib/types.js" */

/**
 * @typedef {object} Frame
 * @property {Board} board
 * @property {string} kind The step that it shows.
 * @property {string | null} site Where the hand or the moving piece is. Null is the mover's store.
 * @property {string | null} from Where the moving piece came from.
 * @property {number} count The counters in the hand, or just captured.
 * @property {string[]} captures
 * @property {number} lap
 * @property {number} time How long it lasts at the normal pace, in milliseconds.
 */

/** @type {Record<string, number | undefined>} */
const TIMES = { lift: 420, drop: 230, store: 260, skip: 230, capture: 850, place: 220, step: 260, hop: 420 };
/** However long a relay is, its middle takes about this long. */
const LONGEST_MS = 7000;

/** The start and the end of a turn are shown in full, and the pace quickens between them. @param {number} index @param {number} steps */
function haste(index, steps) {
  const quickest = Math.min(0.6, LONGEST_MS / (steps * 250));
  return Math.min(1, Math.max(quickest, 0.9 ** (index - 8), 0.6 ** (steps - index - 3)));
}

/**
 * @param {LastMove} last
 * @param {number} mover The index of the side that moved.
 * @returns {Generator<Frame>}
 */
export function* framesOf(last, mover) {
  const board = structuredClone(last.before);
  let [hand, lap] = [0, 0];
  for (const [index, { kind, sites, count }] of last.steps.entries()) {
    /** @type {string[]} */
    let captures = [];
    if (board.family === "sowing") {
      const holes = board.rows.flat().filter((hole) => sites.includes(hole.name));
      if (kind === "lift") [hand, lap] = [count, lap + 1];
      if (kind === "drop" || kind === "store") hand -= count;
      if (kind === "store" || kind === "capture") board.captured[mover] += count;
      if (kind === "capture") captures = sites;
      for (const hole of holes) hole.counters = kind === "lift" || kind === "capture" ? 0 : hole.counters + count;
    } else {
      for (const point of board.points.filter((each) => sites.includes(each.name))) {
        point.piece = point.name === sites.at(-1) ? ["h", "p"][mover] : null;
      }
      if (kind === "place") board.in_hand -= 1;
      if (kind === "hop") [captures, board.captured] = [[sites[1]], board.captured + 1];
    }
    const quick = kind === "capture" ? Math.max(0.4, haste(index, last.steps.length)) : haste(index, last.steps.length);
    yield {
      board: structuredClone(board),
      kind,
      site: sites.at(-1) ?? null,
      from: sites[0] ?? null,
      count: kind === "capture" ? count : hand,
      captures,
      lap,
      time: (TIMES[kind] ?? 200) * quick,
    };
  }
}
