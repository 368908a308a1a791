// Setting up a position. The server writes its notation, and says whether it is possible.

import { AnyBoard, countersOn } from "../board/board.js";
import { announce } from "../lib/announce.js";
import { post } from "../lib/api.js";
import { Button, Options } from "../lib/parts.js";
import { capitalised, count } from "../lib/words.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { draftOf, editHole, editPoint, notationOf } from "./draft.js";
import { choiceOf } from "./link.js";
import { sideOptions } from "./new-game.js";
import { useLayout } from "./use-board.js";

/** @import { Children, View } from "../lib/types.js" */
/** @import { Draft } from "./draft.js" */

/** What the words and parts at the end of a position mean. @type {Record<string, string | undefined>} */
const FLAGS = {
  again: "The player to move also sowed last",
  placed: "The last placement has just made this blockade",
  won: "Holes won from the other side",
  unowned: "Holes that nobody has filled",
  lifted: "Holes that have been lifted already",
  way: "The direction that was chosen",
  way1: "Player 1's direction",
  way2: "Player 2's direction",
  after: "Where the last turn ended",
  spare: "Counters left over from setting out",
  out: "Counters out of the game",
};

/** What choosing a hole or a point can do. @param {View} view @returns {[string, Children][]} */
function toolsFor(view) {
  const { board } = view;
  /** @param {boolean} applies @param {[string, Children][]} tools */
  const only = (applies, ...tools) => (applies ? tools : []);
  if (board.family === "hunt") {
    const hasStacks = board.points.some((point) => point.takes_stack);
    return [...sideOptions(view), ...only(hasStacks, ["take", "One fewer"]), ["empty", "Nothing"]];
  }
  const claims = only(board.claims, ["1", "Claims it for 1"], ["2", "Claims it for 2"]);
  return [
    ["take", "Takes one"],
    ["add", "Adds one"],
    ["empty", "Empties it"],
    ...claims,
    ...only(!!board.round, ["close", "Closes or opens it"]),
  ];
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

  /** @param {(draft: Draft) => void} edit */
  const change = (edit) => {
    const next = { ...structuredClone(draft), typed: "" };
    edit(next);
    setDraft(next);
    setError("");
  };
  /** @param {string} site */
  const pick = (site) =>
    change(({ board }) =>
      announce(board.family === "hunt" ? editPoint(board, site, tool, view.players) : editHole(board, site, tool)),
    );

  const [written, setWritten] = useState(view.position);
  /** @param {AbortSignal} [signal] */
  const write = async (signal) => draft.typed || notationOf(choiceOf(view.saved), draft, signal);
  useEffect(() => {
    const work = new AbortController();
    write(work.signal).then(setWritten, (fault) => work.signal.aborted || setError(fault.message));
    return () => work.abort();
  }, [draft]);
  /** @param {string} start @param {(checked: View) => void} then @param {boolean} isTyped */
  const check = (start, then, isTyped) =>
    post("view", { saved: { ...choiceOf(view.saved), start }, path: [] }).then(then, (fault) =>
      setError(isTyped ? `${fault.message} A position is written like this: ${view.position}` : fault.message),
    );
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onTyped = ({ currentTarget: { value } }) => {
    setDraft({ ...draft, typed: value });
    check(value, (read) => change((next) => Object.assign(next, draftOf(read))), true);
  };

  // The field may still show the last draft, so this one is written afresh.
  const playFromHere = () =>
    write().then(
      (start) => check(start, () => begin(start), !!draft.typed),
      (fault) => setError(fault.message),
    );

  const shareOut = () =>
    change(({ board }) => {
      if (board.family === "sowing")
        board.captured = [board.captured[0] + Math.ceil(spare / 2), board.captured[1] + Math.floor(spare / 2)];
    });
  /** @param {number} index @param {"hunters_in_hand" | "in_hand"} key @param {number} value */
  const hand = (index, key, value) =>
    NumberField(`${capitalised(view.players[index].name)} in hand`, value, (number) =>
      change((next) => Object.assign(next.board, { [key]: number })),
    );
  /** @param {"captured" | "reserve"} key @param {string} label @param {number[] | null} [pair] */
  const bySide = (key, label, pair) =>
    pair?.map((value, index) =>
      NumberField(`${label} player ${index + 1}`, value, (number) =>
        change((next) => Object.assign(next.board, { [key]: pair.with(index, number) })),
      ),
    );
  const counts = [
    board.family === "sowing"
      ? [
          bySide("captured", "Captured by", board.captured),
          bySide("reserve", "Reserve of", board.reserve),
          !!board.round &&
            NumberField("Round", board.round, (number) =>
              change((next) => Object.assign(next.board, { round: number || 1 })),
            ),
        ]
      : [
          board.hunters_to_place > 0 && hand(0, "hunters_in_hand", board.hunters_in_hand),
          hand(1, "in_hand", board.in_hand),
        ],
    movesPlayed !== null &&
      NumberField("Moves played so far", movesPlayed, (number) =>
        change((next) => Object.assign(next, { movesPlayed: number })),
      ),
  ];
  const flags = /** @type {const} */ (["flags", "details"]).map((key) =>
    Object.entries(draft[key]).map(([word, checked]) => {
      const onChange = () => change((next) => Object.assign(next[key], { [word]: !checked }));
      const [name, ...value] = word.split(":");
      const words = [FLAGS[name] ?? name, ...value].join(": ");
      return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onChange }), words);
    }),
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
        options: toolsFor(view),
        value: tool,
        onChange: setTool,
      }),
      Options({
        legend: "To move",
        options: sideOptions(view),
        value: side,
        onChange: (id) => change((next) => Object.assign(next, { side: id })),
      }),
      h("div", { class: "fields" }, counts),
      flags,
      h(
        "label",
        { class: "field" },
        "In notation",
        h("input", { type: "text", value: draft.typed || written, spellcheck: false, onChange: onTyped }),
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
        error && h("p", { class: "notice refusal" }, capitalised(error).replaceAll("`", "")),
      ),
      h(
        "p",
        { class: "actions" },
        h(Button, { look: "primary", onClick: playFromHere }, "Play from here"),
        h(Button, { look: "plain", onClick: cancel }, "Cancel"),
      ),
    ),
  );
}
