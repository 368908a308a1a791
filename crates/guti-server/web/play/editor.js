// Setting up a position. The server says whether it is possible.

import { AnyBoard, countersOn } from "../board/board.js";
import { announce } from "../lib/announce.js";
import { post } from "../lib/api.js";
import { Button, Options } from "../lib/parts.js";
import { capitalised, count } from "../lib/words.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { choiceOf } from "./link.js";
import { sideOptions } from "./new-game.js";
import { useLayout } from "./stage.js";

/** @import { Board, Children, View } from "../lib/types.js" */

/** The parts of a position that can be edited. @param {View} view */
const draftOf = ({ board, to_move, position }) => ({
  board,
  side: to_move,
  movesPlayed: Number(position.split(" ")[3] ?? 0),
});

/** @param {Board} board @param {string} side @param {number} movesPlayed */
function notation(board, side, movesPlayed) {
  if (board.family === "sowing") {
    const rows = board.rows.map((row) => row.map((hole) => hole.counters).join(","));
    return `${rows.join("/")} ${side} ${board.captured.join("-")} ${movesPlayed}`;
  }
  const points = (/** @type {string} */ id) =>
    board.points.flatMap((point) => (point.piece === id ? point.name : [])).join(",") || "-";
  return `${points("h")}/${points("p")} ${side} ${board.in_hand}`;
}

/** @param {string} label @param {number} value @param {(value: number) => void} set */
function NumberField(label, value, set) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onChange = ({ currentTarget: input }) => set(Math.min(9999, Math.max(0, Math.trunc(input.valueAsNumber) || 0)));
  return h("label", { class: "field" }, label, h("input", { type: "number", min: 0, value, onChange }));
}

/** @param {{ view: View, begin: (start: string) => void, cancel: () => void }} props */
export function Editor({ view, begin, cancel }) {
  const [draft, setDraft] = useState({
    ...draftOf(view),
    /** The position as typed, until it has been read. */
    typed: "",
  });
  const { board, side, movesPlayed } = draft;
  const [tool, setTool] = useState(board.family === "sowing" ? "take" : "p");
  const [error, setError] = useState("");
  const { ref, standing, look } = useLayout(board);
  useEffect(() => ref.current?.querySelector("h2")?.focus(), []);
  const spare =
    board.family === "sowing" && view.board.family === "sowing" ? countersOn(view.board) - countersOn(board) : 0;

  /** @param {(draft: { board: Board, side: string, movesPlayed: number }) => void} edit */
  const change = (edit) => {
    const next = { ...structuredClone(draft), typed: "" };
    edit(next);
    setDraft(next);
    setError("");
  };
  /** @param {string} site */
  const pick = (site) =>
    change(({ board }) => {
      if (board.family === "hunt") {
        for (const point of board.points.filter((each) => each.name === site)) {
          point.piece = tool === "" || point.piece === tool ? null : tool;
          announce(`${site}: ${view.players.find((player) => player.id === point.piece)?.piece ?? "empty"}`);
        }
        return;
      }
      for (const hole of board.rows.flat().filter((each) => each.name === site)) {
        hole.counters = tool === "empty" ? 0 : Math.max(0, hole.counters + (tool === "add" ? 1 : -1));
        announce(`${site}: ${count(hole.counters, "counter")}`);
      }
    });

  const position = draft.typed || notation(board, side, movesPlayed);
  /** @param {string} start @param {(checked: View) => void} then */
  const check = (start, then) =>
    post("view", { saved: { ...choiceOf(view.saved), start } }).then(then, (fault) => setError(fault.message));
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onTyped = ({ currentTarget: { value } }) => {
    setDraft({ ...draft, typed: value });
    check(value, (read) => change((next) => Object.assign(next, draftOf(read))));
  };

  const sides = sideOptions(view);
  /** @type {[string, Children][]} */
  const tools =
    board.family === "sowing"
      ? [
          ["take", "Takes one"],
          ["add", "Adds one"],
          ["empty", "Empties it"],
        ]
      : [...sides, ["", "Nothing"]];
  const shareOut = () =>
    change(({ board }) => {
      if (board.family === "sowing")
        board.captured = [board.captured[0] + Math.ceil(spare / 2), board.captured[1] + Math.floor(spare / 2)];
    });
  const counts =
    board.family === "sowing"
      ? [
          board.captured.map((value, index) =>
            NumberField(`Captured by player ${index + 1}`, value, (number) =>
              change((next) => Object.assign(next.board, { captured: board.captured.with(index, number) })),
            ),
          ),
          NumberField("Moves played so far", movesPlayed, (number) =>
            change((next) => Object.assign(next, { movesPlayed: number })),
          ),
        ]
      : NumberField(`${capitalised(view.players[1].name)} in hand`, board.in_hand, (in_hand) =>
          change((next) => Object.assign(next.board, { in_hand })),
        );

  const drawing = { board, sides: view.players, standing, label: "The position being edited", handlers: { pick } };
  return h(
    "div",
    { class: `${look} editor`, ref },
    h("h2", { tabindex: -1 }, "Edit the position"),
    h("div", { class: "stand" }, h(AnyBoard, drawing)),
    h(
      "div",
      { class: "edits" },
      Options({
        legend: board.family === "sowing" ? "Choosing a hole" : "Put on a point",
        options: tools,
        value: tool,
        onChange: setTool,
      }),
      Options({
        legend: "To move",
        options: sides,
        value: side,
        onChange: (id) => change((next) => Object.assign(next, { side: id })),
      }),
      h("div", { class: "fields" }, counts),
      h(
        "label",
        { class: "field" },
        "In notation",
        h("input", { type: "text", value: position, spellcheck: false, onChange: onTyped }),
      ),
      h(
        "div",
        { role: "status" },
        spare < 0 && h("p", { class: "notice hint" }, `${count(-spare, "counter")} too many.`),
        spare > 0 &&
          h(
            "p",
            { class: "notice hint" },
            `${count(spare, "counter")} still to place. `,
            h(Button, { look: "small", onClick: shareOut }, "Share out as captures"),
          ),
        error && h("p", { class: "notice refusal" }, capitalised(error)),
      ),
      h(
        "p",
        { class: "actions" },
        h(Button, { look: "primary", onClick: () => check(position, () => begin(position)) }, "Play from here"),
        h(Button, { look: "plain", onClick: cancel }, "Cancel"),
      ),
    ),
  );
}
