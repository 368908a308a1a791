// What a person is asked to do next, as they choose a move.

import { movesThrough, wayOf, whereItEnds, whereTheyEnd } from "../board/outlines.js";
import { byNeighbour, shapeOf } from "../board/sowing-shape.js";
import { Button } from "../lib/parts.js";
import { capitalised, count, listed, withArticle } from "../lib/words.js";
import { h } from "../vendor/preact.js";

/** @import { Children, Outline, Side, View } from "../lib/types.js" */

/**
 * @typedef {object} Turn
 * @property {import("./choosing.js").Session} session
 * @property {View} view
 * @property {import("./choosing.js").Choosing} choosing
 * @property {Side} mover
 * @property {import("./facing.js").Facing} facing
 * @property {string} lead Says whose move it is.
 */

/** @param {string} label @param {() => void} onClick */
export function promptButton(label, onClick) {
  return h(Button, { key: label, look: "small", onClick }, label);
}

/** The button for a move that has no hole or point, such as `stop`. @param {Turn["session"]} session @param {Outline} outline */
export function wordButton(session, { move }) {
  return promptButton(capitalised(move), () => session.play(move));
}

/** What is going on while a move is shown. @param {import("../board/frames.js").Frame} frame @param {number} laps */
export function sowingNow({ isRoundOver, step, lap }, laps) {
  if (isRoundOver) return "The round is over. Clearing the board…";
  if (["fill", "give", "close"].includes(step.kind)) return "Setting out the counters…";
  return laps > 1 ? `Sowing lap ${lap || 1} of ${laps}…` : laps ? "Sowing…" : "Moving the counters…";
}

/** The two ways from a hole, as their arrows lie on the screen: from the left, or from the top. @param {import("../lib/types.js").SowingBoard} board @param {Outline[]} ways @param {Turn["facing"]} facing */
function inOrderShown(board, ways, { standing, flipped }) {
  const { places } = shapeOf(board, standing, flipped);
  const arrows = [...byNeighbour(board, ways)].map(([hole = "", move]) => ({ move, x: 0, y: 0, ...places.get(hole) }));
  arrows.sort((a, b) => (standing ? a.y - b.y || a.x - b.x : a.x - b.x || a.y - b.y));
  return arrows.length === ways.length ? arrows.map(({ move }) => move) : ways;
}

/** @param {Turn} turn @returns {[Children, ...Children[]]} */
function holePrompt({ session, view, choosing: { legal, path, pointedAt, cancel }, facing, lead }) {
  if (path.length && view.board.family === "sowing") {
    const ways = inOrderShown(view.board, movesThrough(legal, path), facing);
    const endings = ways.map((move) =>
      h("span", { class: "way-ends" }, `${capitalised(wayOf(move))} ${whereItEnds(move)}. `),
    );
    return [
      [`Which way from ${path[0]}? `, endings],
      ways.map((move) => promptButton(capitalised(wayOf(move)), () => session.play(move.move))),
      promptButton("Cancel", cancel),
    ];
  }
  const [words, holes] = [0, 1].map((length) => view.legal.filter((move) => move.path.length === length));
  // Going on is as plain a choice as stopping.
  const onward = words.length > 0 && holes.length === 1 && promptButton("Sow on", () => session.play(holes[0].move));
  const buttons = [onward, words.map((move) => wordButton(session, move))];
  const asked = (view.board.family === "sowing" && view.board.prompt) || "Choose a ringed hole.";
  if (!pointedAt.length) return [`${lead} ${asked}`, ...buttons];
  const [
    {
      path: [hole],
      ends,
    },
  ] = pointedAt;
  return [`${ends ? `Sowing from ${hole}` : `With ${hole},`} ${whereTheyEnd(pointedAt)}.`, ...buttons];
}

/** @param {Turn} turn @returns {[Children, ...Children[]]} */
function pointPrompt({ session, view, choosing, mover: { piece, name }, lead }) {
  const [{ legal, path, preview }, { hint }] = [choosing, session.value];
  const toClear = view.board.family === "hunt" && view.board.to_clear;
  if (toClear) {
    const prey = view.players[1];
    if (path.length) return [`Choose where the ${prey.piece} on ${path[0]} goes.`];
    const deed = view.legal[0].path.length > 1 ? "move aside" : "remove";
    return [
      `${lead} Choose ${count(toClear, prey.piece, prey.name)} to ${deed}${toClear > 1 ? ", one at a time" : ""}.`,
    ];
  }
  if (path.length > 1) {
    return [
      `${count(path.length - 1, "hop")} so far. Hop again, or stop here.`,
      promptButton("Stop here", choosing.stopHere),
      promptButton("Back one hop", choosing.back),
      promptButton("Cancel", choosing.cancel),
    ];
  }
  if (preview?.huffs.length) {
    const lost = `the ${preview.huffs.length > 1 ? name : piece} on ${listed(preview.huffs)}`;
    return [`This step passes up a hop, and so loses ${lost}.`];
  }
  const huff = view.legal.some(({ huffs }) => huffs.length)
    ? ` Careful: ${withArticle(piece)} can hop. If you step instead, you lose one.`
    : "";
  if (path.length) {
    const canMove = movesThrough(legal, path).length > 0;
    return [
      canMove
        ? `Choose where the ${piece} on ${path[0]} goes.${huff}`
        : `The ${piece} on ${path[0]} has no move. Choose a ringed one.`,
    ];
  }
  if (view.legal[0].path.length === 1) return [`${lead} Place ${withArticle(piece)} on a marked point.`];
  const chain = hint && hint.path.length > 2 && promptButton("Play the hint", () => session.play(hint.move));
  return [`${lead} Choose a ringed ${piece}.${huff}`, chain];
}

/** What a person is asked to do, and the buttons for it. @param {Omit<Turn, "mover" | "lead">} turn @param {(mover: View["players"][number]) => string} leadFor */
export function movePrompt(turn, leadFor) {
  const { board, players, to_move } = turn.view;
  const mover = players.find((player) => player.id === to_move) ?? players[0];
  return (board.family === "sowing" ? holePrompt : pointPrompt)({ ...turn, mover, lead: leadFor(mover) });
}
