// A position in which to find a move. Unlike a game, it is not saved and has no opponent of its own.

import { ENTRY } from "../board/controls.js";
import { framesOf } from "../board/frames.js";
import { announce } from "../lib/announce.js";
import { Store } from "../lib/store.js";
import { capitalised } from "../lib/words.js";
import { Notice } from "../play/notice.js";
import { animate } from "../play/pace.js";
import { movePrompt } from "../play/prompts.js";
import { look } from "../play/session.js";
import { useBoard } from "../play/use-board.js";
import { h } from "../vendor/preact.js";

/** @import { Children, SavedGame, View } from "../lib/types.js" */

/** `done` closes the board. @typedef {import("../play/session.js").Scene & { done?: boolean }} Scene */

/** @extends {Store<Scene>} */
export class Exercise extends Store {
  #work = new AbortController();
  /** Is given the view that a legal move leads to, and decides what comes of it. @type {(after: View, signal: AbortSignal, seen?: number) => Promise<void>} */
  #judge = async () => {};
  skip = () => {};

  constructor() {
    super({});
  }

  /** @param {Scene} changes */
  change(changes) {
    this.set({ ...this.value, ...changes });
  }

  /** @param {Scene["notice"]} notice */
  tell(notice) {
    this.change({ notice });
    if (notice) announce(capitalised(notice.text));
  }

  close() {
    this.#work.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task */
  async run(task) {
    this.close();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.change({ busy: true, frame: undefined, notice: undefined });
    await task(signal).catch((error) => signal.aborted || this.change({ failure: error.message }));
    if (!signal.aborted) this.change({ busy: false });
  }

  /** @param {SavedGame} saved @param {(after: View, signal: AbortSignal, seen?: number) => Promise<void>} judge @param {Scene} [scene] */
  begin(saved, judge, scene = {}) {
    this.#judge = judge;
    return this.run(async (signal) => {
      const view = await look({ saved }, signal);
      // Nobody is seated in an exercise, whatever a game without notes would have.
      const notes = Object.fromEntries(view.players.map(({ id }) => [`side-${id}`, "person"]));
      this.set({ view: await look({ saved: { ...saved, notes } }, signal), busy: true, ...scene });
    });
  }

  /** @param {string} typed @param {number} [seen] */
  play(typed, seen) {
    const { view, busy } = this.value;
    if (!view || busy) return;
    this.run(async (signal) => {
      const after = await look({ saved: view.saved, play: typed }, signal);
      if (after.refusal) this.tell({ kind: "refusal", text: after.refusal.plain });
      else await this.#judge(after, signal, seen);
    });
  }

  /** Shows the move that led to a view. @param {View} view @param {AbortSignal} signal @param {number} [seen] */
  async show(view, signal, seen) {
    const skipped = new Promise((resolve) => {
      this.skip = () => resolve(undefined);
    });
    this.change({ hint: undefined });
    if (view.last) await animate(framesOf(view.last, seen), (frame) => this.change({ frame }), skipped, signal);
    this.change({ view, frame: undefined });
  }

  /** @param {View} view */
  upTo(view) {
    return view.saved;
  }
}

/** What a view's last move did, and how the game ended. @param {View} view */
export function story({ told, result }) {
  return [...(told[0]?.remarks ?? []), ...(result?.remarks ?? [])].map(({ text }) => text).join(" ");
}

/**
 * @param {object} props
 * @param {Exercise} props.exercise
 * @param {View} props.view
 * @param {string} props.name
 * @param {string} props.seat
 * @param {import("../board/board.js").Marks["letters"]} [props.letters]
 * @param {Children} [props.children] The buttons.
 */
export function ExerciseStage({ exercise, view, name, seat, letters, children }) {
  const { notice, done, busy, frame } = exercise.value;
  // A finished exercise takes no more moves, just as a busy one does not.
  const closed = { value: { ...exercise.value, busy: true }, play() {}, tell() {}, upTo: exercise.upTo, skip() {} };
  const session = done ? closed : exercise;
  const { ref, look, parts, choosing, facing } = useBoard(session, view, { name, seat, letters });
  const isChoosing = choosing.path.length > 0 || choosing.pointedAt.length > 0;
  const [words, ...buttons] = isChoosing
    ? movePrompt({ session, view, choosing, facing }, () => "")
    : [view.legal[0]?.path.length ? "Your move." : "You have no move."];
  return h(
    "div",
    { class: look, ref, "data-home": ENTRY, "data-busy": busy || undefined },
    parts,
    h(
      "div",
      { class: "commentary", role: "region", "aria-label": "Commentary", tabindex: 0 },
      notice && h(Notice, { notice }),
      !done && !frame && h("div", { class: "prompt" }, h("p", null, words), buttons),
    ),
    h("div", { class: "controls" }, h("p", { class: "next-steps" }, children)),
  );
}
