// Turns taps, drags and hovering into moves. The server decides what is legal, and says why not.

import { afterHops } from "../board/frames.js";
import { movesThrough } from "../board/outlines.js";
import { byNeighbour } from "../board/sowing-shape.js";
import { announce } from "../lib/announce.js";
import { post } from "../lib/api.js";
import { count } from "../lib/words.js";
import { useRef, useState } from "../vendor/preact.js";
import { isPerson } from "./seating.js";

/** @import { HuntBoard, Outline, SowingBoard, View } from "../lib/types.js" */

/**
 * What takes the moves: a game, or an exercise.
 * @typedef {object} Session
 * @property {import("./session.js").Scene} value
 * @property {(typed: string, seen?: number) => void} play
 * @property {(notice: import("./session.js").Scene["notice"]) => void} tell
 * @property {(view: View) => View["saved"]} upTo
 */

/**
 * A move that is partly chosen.
 * @typedef {object} Choice
 * @property {View} view
 * @property {string[]} path
 * @property {Pick<View, "legal" | "longer">} offer The moves that go at most one hop further.
 * @property {Outline} [chain] The hops made so far.
 * @property {Choice} [earlier] The choice before the last hop.
 */

/** @param {View} view @param {string[]} [path] @returns {Choice} */
const fresh = (view, path = []) => ({ view, path, offer: view });

/** The two ways from a chosen hole, by the neighbour that stands for each. @param {SowingBoard} board @param {Choice} choice */
const waysOf = (board, { offer, path }) => byNeighbour(board, path.length ? movesThrough(offer.legal, path) : []);

/** @param {Session} session @param {SowingBoard} board @param {Choice} choice @param {string} site */
function pickHole(session, board, choice, site) {
  const { view, path } = choice;
  const moves = movesThrough(view.legal, [site]);
  if (!path.length && moves.length > 1) {
    session.tell(undefined);
    announce(`${site} selected. Choose the hole on either side of it to sow that way.`);
    return fresh(view, [site]);
  }
  const move = path.length ? waysOf(board, choice).get(site)?.move : (moves[0]?.move ?? site);
  if (move) session.play(move);
  else announce(`${path[0]} is no longer selected.`);
  return fresh(view);
}

/** A chain stays chosen while it is sent, so that a refused hop does not lose it. @param {Session} session @param {Choice} choice @param {string} typed */
function send(session, choice, typed) {
  session.play(typed, choice.chain?.captures.length);
  return choice.chain ? choice : fresh(choice.view);
}

/**
 * Makes a hop that others can follow, and asks which.
 * @param {Session} session @param {Choice} earlier @param {Outline} chain @param {(choice: Choice) => void} show
 * @returns {Promise<Choice>}
 */
async function hop(session, earlier, chain, show) {
  const { view } = earlier;
  const choice = { view, path: chain.path, offer: { legal: [chain], longer: {} }, chain, earlier };
  session.tell(undefined);
  show(choice);
  try {
    const offer = await post("view", { saved: session.upTo(view), path: chain.path });
    announce(`${count(chain.captured, "hop")} so far. Hop on from ${chain.ends}, or choose it again to stop.`);
    return { ...choice, offer };
  } catch (error) {
    session.tell({ kind: "refusal", text: /** @type {Error} */ (error).message });
    return earlier;
  }
}

/** @param {Session} session @param {HuntBoard} board @param {Choice} choice @param {string} site @param {(choice: Choice) => void} show */
function pickPoint(session, board, choice, site, show) {
  const { view, path, offer, chain } = choice;
  const sites = [...path, site];
  const move = movesThrough(offer.legal, sites).find((each) => each.path.length === sites.length);
  if (move) return offer.longer[move.move] ? hop(session, choice, move, show) : send(session, choice, move.move);
  if (site === path.at(-1)) return chain ? send(session, choice, chain.move) : fresh(view);
  if (view.legal[0].path.length === 1) return send(session, choice, site);

  // Chosen even without a move, so that trying one brings the reason why not.
  const handled = board.to_clear ? "p" : view.to_move;
  if (!chain && board.points.some(({ name, piece }) => name === site && piece === handled)) {
    session.tell(undefined);
    announce(`${site} selected.`);
    return fresh(view, [site]);
  }
  if (path.length) return send(session, choice, sites.join(" "));
  const mover = view.players.find((player) => player.id === handled);
  session.tell({ kind: "refusal", text: `First choose the ${mover?.piece} that you want to move.`, rule: "steps" });
  return choice;
}

/**
 * A drop is always an attempt at that very move, and never chooses the piece that it lands on.
 * @param {Session} session @param {HuntBoard} board @param {Choice} now @param {string} from
 * @param {string | undefined} to @param {(choice: Choice) => void} show
 */
function dropPiece(session, board, now, from, to, show) {
  if (from === to) return pickPoint(session, board, now, to, show);
  if (!to) {
    session.tell({ kind: "refusal", text: "Let go of the piece on a point of the board." });
    return now;
  }
  const choice = from === now.path.at(-1) ? now : fresh(now.view, [from]);
  const sites = [...choice.path, to];
  const isLegal = movesThrough(choice.offer.legal, sites).length > 0;
  return isLegal ? pickPoint(session, board, choice, to, show) : send(session, choice, sites.join(" "));
}

/** @param {Session} session @param {View} view */
export function useChoosing(session, view) {
  const [shown, show] = useState(fresh(view));
  const [pointed, point] = useState(/** @type {string | null} */ (null));
  const latest = useRef(Promise.resolve(shown));
  const { board } = view;
  const isOpen = () => session.value.view === view && isPerson(view) && !session.value.busy && !view.result;
  const current = (/** @type {Choice} */ choice) => (choice.view === view ? choice : fresh(view));

  /** Quick taps wait their turn, while the next hops are on their way. @param {(choice: Choice) => Choice | Promise<Choice>} change */
  const act = (change) => {
    latest.current = latest.current.then(async (choice) => {
      const next = isOpen() ? await change(current(choice)) : choice;
      show(next);
      return next;
    });
  };
  /** @param {Choice} choice @param {string} site */
  const pick = (choice, site) =>
    board.family === "sowing" ? pickHole(session, board, choice, site) : pickPoint(session, board, choice, site, show);

  const choice = current(shown);
  const [legal, path] = isOpen() ? [choice.offer.legal, choice.path] : [[], []];
  /** @param {string} site */
  const movesAt = (site) => {
    const way = board.family === "sowing" && path.length ? waysOf(board, choice).get(site) : undefined;
    return way ? [way] : movesThrough(legal, [...path, site]).filter((move) => move.path.length === path.length + 1);
  };
  const pointedAt = movesAt(pointed ?? "");
  const handlers = {
    point,
    pick: (/** @type {string} */ site) => act((now) => pick(now, site)),
    /** A preview stays after the finger has gone, and a tap then plays it. @param {string} site */
    hold: (site) => (movesAt(site).length ? point(site) : act((now) => pick(now, site))),
    /** @param {string} from @param {string} [to] */
    drop: (from, to) => act((now) => (board.family === "hunt" ? dropPiece(session, board, now, from, to, show) : now)),
  };
  return {
    /** As it stands after the hops chosen so far. */
    board: choice.chain && board.family === "hunt" ? afterHops(board, choice.chain) : board,
    legal,
    path,
    /** The moves that choosing the site being pointed at leads to. */
    pointedAt,
    preview: pointedAt.length === 1 ? pointedAt[0] : undefined,
    handlers,
    stopHere: () => act((now) => (now.chain ? send(session, now, now.chain.move) : now)),
    back: () =>
      act((now) => {
        if (now.earlier) announce(`Back on ${now.earlier.path.at(-1)}.`);
        return now.earlier ?? fresh(view);
      }),
    cancel: () => act(() => fresh(view)),
  };
}

/** @typedef {ReturnType<typeof useChoosing>} Choosing */
