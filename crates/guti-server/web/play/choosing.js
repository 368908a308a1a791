// Turns taps, drags and hovering into moves. The server decides what is legal, and says why not.

import { movesThrough } from "../board/hunt.js";
import { announce } from "../lib/announce.js";
import { useState } from "../vendor/preact.js";
import { isPerson } from "./seating.js";

/** @import { View } from "../lib/types.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table @param {View} view */
export function useChoosing(table, view) {
  const [choice, setChoice] = useState({ view, path: /** @type {string[]} */ ([]) });
  const [pointed, point] = useState(/** @type {string | null} */ (null));
  const legal = isPerson(view) && !table.value.busy ? view.legal : [];
  const path = choice.view === view ? choice.path : [];
  const mover = view.players.find((player) => player.id === view.to_move);

  /** @param {string[]} sites */
  const choose = (sites) => setChoice({ view, path: sites });
  /** @param {string[]} sites */
  const play = (sites) => {
    choose([]);
    table.play(sites.join(" "));
  };

  /** @param {string[]} before @param {string} site */
  const extend = (before, site) => {
    const { board } = view;
    const sites = [...before, site];
    const moves = movesThrough(legal, sites);
    if (!legal.length) return;
    if (moves.some((move) => move.path.length > sites.length)) {
      announce(before.length ? `Hop on from ${site}, or choose it again to stop.` : `${site} selected.`);
      table.tell(undefined);
      return choose(sites);
    }
    if (moves.length || board.family !== "hunt") return play(sites);
    if (site === before.at(-1)) return before.length > 1 ? play(before) : choose([]);
    if (legal[0].path.length === 1) return play(sites);

    const isOwn = board.points.find((each) => each.name === site)?.piece === view.to_move;
    // Chosen even without a move, so that trying one brings the reason why not.
    if (isOwn) return choose([site]);
    if (before.length) return play(sites);
    table.tell({ kind: "refusal", text: `First choose the ${mover?.piece} that you want to move.`, rule: "steps" });
  };

  const preview = movesThrough(legal, [...path, pointed ?? ""]).find((move) => move.path.length === path.length + 1);
  const handlers = {
    point,
    pick: (/** @type {string} */ site) => extend(path, site),
    /** @param {string} from @param {string} to */
    drop: (from, to) => (from === to ? extend(path, to) : extend(from === path.at(-1) ? path : [from], to)),
  };
  return { legal, path, preview, handlers, stopHere: () => play(path), cancel: () => choose([]) };
}

/** @typedef {ReturnType<typeof useChoosing>} Choosing */
