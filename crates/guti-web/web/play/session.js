// A game being played: asks the server, animates its answers, and lets the computer reply.

import { framesOf } from "../board/frames.js";
import { isBetweenRounds, movesThrough, wayOf } from "../board/outlines.js";
import { announce } from "../lib/announce.js";
import { pause, post } from "../lib/api.js";
import { rewrite } from "../lib/router.js";
import { Store } from "../lib/store.js";
import { capitalised, count } from "../lib/words.js";
import { hasBegun, Keeper } from "../saved/keeper.js";
import { matchGoesOn } from "../saved/standing.js";
import { choiceOf, linkTo, UNENDED } from "./link.js";
import { namesOf } from "./notation.js";
import { animate, replyTime } from "./pace.js";
import { freshNotes, isPerson } from "./seating.js";

/** @import { Remark, Rules, SavedGame, Sent, View } from "../lib/types.js" */
/** @import { Seating } from "./seating.js" */

/**
 * @typedef {object} Scene
 * @property {View} [view] While a move is animated, the view before it.
 * @property {Rules} [rules]
 * @property {import("../board/frames.js").Frame} [frame]
 * @property {number} [laps] In the move being animated.
 * @property {boolean} [busy] The board takes no move just now.
 * @property {Remark & { kind: "refusal" | "hint" | "news" }} [notice]
 * @property {import("../board/outlines.js").Hint} [hint]
 * @property {string} [waiting] Says who is to move, where that is someone on another device.
 * @property {string} [failure] Why the game cannot be shown at all.
 */

const TWO_TABS = "This game has changed in another tab, so it now goes on as a separate game. Both are under Saved.";

/** The empty path asks for chains one hop at a time, since there can be thousands. @param {Sent<"view">} request @param {AbortSignal} signal */
export const look = (request, signal) => post("view", { ...request, path: [] }, signal);

/** @param {View} view */
const mustPass = ({ legal, legal_count }) => legal_count === 1 && legal[0].move === "pass";

/** A hint's move as it is made on the board. @param {View} view @param {import("../board/outlines.js").Hint} hint */
function hintInWords({ legal, board }, { move, path }) {
  if (path.length > 1) return `moving from ${path[0]} to ${path.slice(1).join(", then ")}`;
  const ways = board.family === "sowing" ? movesThrough(legal, path) : [];
  const way = path.length && ways.length > 1 && ways.find((each) => each.move === move);
  return way ? `${path[0]}, ${wayOf(way)}` : (path[0] ?? move);
}

/** @extends {Store<Scene>} */
export class Session extends Store {
  /** The game as last asked for, which the view may still be catching up with. @type {SavedGame} */
  saved = { game: "" };
  /** The earlier position being looked at, if any. @type {number | undefined} */
  at;
  /** What undo has taken back, the latest last. @type {SavedGame[]} */
  undone = [];
  keeper = new Keeper();
  /** The game before play last went on from an earlier position, which undo returns to. @type {{ saved: SavedGame, at: number } | undefined} */
  #left;
  /** The newest view of the whole game, which may still be animating. @type {View | undefined} */
  #latest;
  /** How many moves an undo keeps, as the newest view says. @type {View["undo_to"]} */
  #undoTo;
  /** Settles once the view that was last asked for has said where an undo leads. @type {Promise<unknown>} */
  #viewArrived = Promise.resolve();
  /** Undos run one at a time, since each needs the view that the last one led to. */
  #undos = Promise.resolve();
  #work = new AbortController();
  skip = () => {};

  constructor() {
    super({});
  }

  /** @param {Scene} changes */
  #change(changes) {
    this.set({ ...this.value, ...changes });
  }

  /** @param {Scene["notice"]} notice */
  tell(notice) {
    this.#change({ notice });
    if (notice) announce(capitalised(this.value.view ? namesOf(this.value.view).say(notice.text) : notice.text));
  }

  close() {
    this.#work.abort();
  }

  /** Stops the animation and the computer, until the next request. */
  halt() {
    this.close();
    this.#change({ frame: undefined, view: this.at === undefined ? this.#latest : this.value.view });
  }

  /** Drops whatever was going on, does `task`, and then lets the computer move and forced passes play themselves. @param {(signal: AbortSignal) => Promise<void>} task */
  async #run(task) {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.#change({ busy: true, frame: undefined, hint: undefined, notice: undefined });
    try {
      await task(signal);
      await this.#computerMoves(signal);
    } catch (error) {
      if (signal.aborted) return;
      const text = /** @type {Error} */ (error).message;
      if (this.value.view) {
        this.saved = this.value.view.saved;
        this.tell({ kind: "refusal", text });
      } else this.#change({ failure: text });
    }
    if (!signal.aborted) this.#change({ busy: false });
  }

  /** @param {AbortSignal} signal */
  async #computerMoves(signal) {
    for (
      let { view } = this.value;
      view && !view.result && (!isPerson(view) || mustPass(view)) && this.at === undefined;
      view = this.value.view
    ) {
      if (isPerson(view)) {
        await pause(replyTime(view), signal);
        await this.#play("pass", signal, false);
        this.tell({ kind: "hint", ...view.legal[0].remarks[0] });
        continue;
      }
      if (isBetweenRounds(view) && view.players.some(({ level }) => !level)) return;
      const [{ move, trouble }] = await Promise.all([post("move", this.saved, signal), pause(replyTime(view), signal)]);
      await this.#play(move, signal, false);
      if (trouble) this.tell({ kind: "refusal", text: `${trouble} Until then the computer searches.` });
    }
  }

  /** Takes a view's game as the true one, and puts it in the address bar. @param {View} view @param {"push" | "replace"} how */
  #adopt(view, how) {
    [this.saved, this.#latest, this.#undoTo] = [view.saved, view, view.undo_to];
    rewrite(linkTo("play", view.saved), how);
  }

  /** @param {View} view @param {boolean} [byPerson] */
  #keep(view, byPerson = true) {
    if (this.keeper.follow(view, byPerson)) this.tell({ kind: "hint", text: TWO_TABS });
    else this.#change({});
  }

  /** Notes where play leaves the line that is being looked back on, and says what becomes of the rest. */
  #leaveLine() {
    if (this.at === undefined) return;
    this.#left = { saved: this.saved, at: this.at };
    const later = count((this.saved.moves?.length ?? 0) - this.at, "later move");
    return `You have set aside ${later}. To go back, choose Undo, or look under Moves.`;
  }

  /** @param {string} typed @param {AbortSignal} signal @param {boolean} byPerson @param {number} [seen] */
  async #play(typed, signal, byPerson, seen) {
    const view = await look({ saved: this.saved, at: this.at, play: typed }, signal);
    if (view.refusal) return this.tell({ kind: "refusal", text: view.refusal.plain, rule: view.refusal.rule });
    const news = this.#leaveLine();
    if (news) this.tell({ kind: "news", text: news });
    // A move from an earlier position ends the line that followed it, so Back leads to that line.
    this.#adopt(view, news ? "push" : "replace");
    [this.at, this.undone] = [undefined, []];
    this.#keep(view, byPerson);
    if (view.last) {
      const skipped = new Promise((resolve) => {
        this.skip = () => resolve(undefined);
      });
      const laps = view.last.outline.laps;
      await animate(framesOf(view.last, seen), (frame) => this.#change({ frame, laps }), skipped, signal);
    }
    this.#change({ view, frame: undefined });
    this.#announce(view);
  }

  /** @param {View} view @param {string} [first] */
  #announce(view, first) {
    const name = view.players.find((player) => player.id === view.to_move)?.name ?? "";
    const moved = first ? [first] : (view.told[0]?.remarks.map((remark) => remark.text) ?? []);
    const asked = [
      isBetweenRounds(view) ? [] : `${capitalised(name)} to move.`,
      (view.board.family === "sowing" && view.board.prompt) || [],
    ];
    const next = view.result?.remarks.map((remark) => remark.text) ?? asked.flat();
    announce(namesOf(view).say([...moved, ...next].join(" ")));
  }

  /**
   * @param {SavedGame} saved
   * @param {"push" | "replace"} how
   * @param {AbortSignal} signal
   * @param {boolean} [isSameMatch]
   */
  async #load(saved, how, signal, isSameMatch) {
    const [view, rules] = await Promise.all([look({ saved }, signal), post("rules", choiceOf(saved), signal)]);
    signal.throwIfAborted();
    this.#adopt(view, how);
    [this.at, this.undone, this.#left] = [undefined, [], undefined];
    if (isSameMatch) this.#keep(view);
    else this.keeper.open(view, rules.title, saved);
    this.#change({ view, rules, failure: undefined });
    return view;
  }

  /** @param {SavedGame} setup @param {Seating} seating @param {AbortSignal} signal */
  async #seated(setup, seating, signal) {
    const view = await look({ saved: setup }, signal);
    // The sides of a hunt are far from equal.
    const isOpen = seating.level && !seating.side && view.board.family === "hunt" && !view.saved.start && !view.at;
    const side = isOpen ? (await post("lesson", choiceOf(setup), signal)).side : seating.side;
    return { ...setup, notes: freshNotes({ ...seating, side }, view) };
  }

  /** Shows the game of a link. `seating` is for one that does not say who plays. @param {() => SavedGame} read @param {Seating} seating */
  open(read, seating) {
    this.set({});
    return this.#run(async (signal) => {
      const saved = read();
      const isSeated = Object.keys(saved.notes ?? {}).length > 0;
      await this.#load(isSeated ? saved : await this.#seated(saved, seating, signal), "replace", signal);
    });
  }

  /** Whether there is a game or a match that a person would miss. */
  get hasBegun() {
    return !!this.#latest && hasBegun(this.#latest);
  }

  /** The view of the game's last position, even while an earlier one is shown. */
  get latest() {
    return this.#latest;
  }

  /** Starts a game, and keeps the one before it. @param {SavedGame} setup @param {Seating} seating @param {string} [news] */
  begin(setup, seating, news) {
    if (this.hasBegun) this.keeper.keep();
    const last = this.hasBegun ? this.keeper.whereabouts(`The last ${this.#latest?.match ? "match" : "game"}`) : "";
    return this.#run(async (signal) => {
      const view = await this.#load(await this.#seated(setup, seating, signal), "push", signal);
      // A position that a person has set up is their work already.
      if (setup.start) this.keeper.keep();
      if (news) this.tell({ kind: "news", text: `${news} ${last}`.trim() });
      else this.#announce(view, "A new game begins.");
    });
  }

  nextGame() {
    const isSameMatch = !!this.#latest && matchGoesOn(this.#latest);
    if (!isSameMatch) this.keeper.keep();
    return this.#run(async (signal) => {
      const view = await this.#load(await post("next-game", this.saved, signal), "push", signal, isSameMatch);
      this.#announce(view, "A new game begins.");
    });
  }

  /** @param {string} typed @param {number} [seen] How many of its hops the board has shown already. */
  play(typed, seen) {
    if (!this.value.busy) this.#run((signal) => this.#play(typed, signal, true, seen));
  }

  /** Asks for a view that an undo must wait for. @param {Sent<"view">} request @param {AbortSignal} signal */
  #lookBack(request, signal) {
    const arrival = look(request, signal).then((view) => {
      this.#undoTo = view.undo_to;
      return view;
    });
    this.#viewArrived = Promise.allSettled([arrival]);
    return arrival;
  }

  /**
   * Changes the game without playing a move.
   * @param {SavedGame} saved
   * @param {string} said
   * @param {{ how?: "push" | "replace", at?: number, news?: string }} [options] `at` is an earlier position to show.
   */
  amend(saved, said, { how = "replace", at, news } = {}) {
    [this.saved, this.at] = [saved, at];
    return this.#run(async (signal) => {
      const shown = this.#lookBack({ saved, at }, signal);
      const [view, whole] = await Promise.all([shown, at === undefined ? shown : look({ saved }, signal)]);
      // The next of several quick undos may have begun meanwhile.
      signal.throwIfAborted();
      this.#adopt(whole, how);
      this.#undoTo = view.undo_to;
      if (news) this.tell({ kind: "news", text: news });
      this.#keep(whole);
      this.#change({ view });
      this.#announce(view, said);
    });
  }

  /** Looks at the position after some moves, and changes nothing. @param {number} moves @param {string} [news] */
  browse(moves, news) {
    const at = Math.max(0, moves);
    this.at = at < (this.saved.moves?.length ?? 0) ? at : undefined;
    return this.#run(async (signal) => {
      const view = await this.#lookBack({ saved: this.saved, at: this.at }, signal);
      this.#change({ view });
      this.#announce(view, view.at ? undefined : "The start.");
      if (news) this.tell({ kind: "news", text: news });
    });
  }

  /** Sets aside any moves after the position being looked at. @param {SavedGame["notes"]} [notes] */
  playOnFromHere(notes = this.saved.notes) {
    const [moves, news] = [this.saved.moves?.slice(0, this.at), this.#leaveLine()];
    if (news) this.undone = [this.saved];
    const how = news ? "push" : "replace";
    this.amend({ ...this.saved, notes, moves, ...UNENDED }, "Playing on from here.", { how, news });
  }

  /** Puts a line that was set aside in the place of this one. @param {SavedGame} line */
  returnTo(line) {
    [this.undone, this.#left] = [[], undefined];
    this.amend({ ...line, notes: this.saved.notes }, "Back on the other line.");
  }

  get canUndo() {
    return this.#undoTo != null || (!!this.#left && this.at === undefined);
  }

  undo() {
    this.#undos = this.#undos.then(async () => {
      await this.#viewArrived;
      if (!this.canUndo) return;
      const [{ saved }, left] = [this, this.#left];
      this.undone.push(saved);
      if (left && this.at === undefined && (this.#undoTo ?? 0) <= left.at) {
        this.#left = undefined;
        this.amend({ ...left.saved, notes: saved.notes }, "Taken back. The later moves are restored.", { at: left.at });
        return;
      }
      const moves = saved.moves?.slice(0, this.#undoTo ?? 0);
      if (left && (this.#undoTo ?? 0) < left.at) this.#left = undefined;
      this.amend({ ...saved, moves, ...UNENDED }, "Taken back.");
    });
  }

  redo() {
    const later = this.undone.pop();
    if (later === this.#left?.saved) this.#left = undefined;
    if (later) this.amend({ ...later, notes: this.saved.notes }, "Played again.");
  }

  /** @param {Pick<SavedGame, "resigned" | "agreed">} how */
  end(how) {
    this.undone = [];
    this.amend({ ...this.saved, ...how }, " ");
  }

  /** The game as far as the position that a view shows. @param {View} view */
  upTo({ saved, at }) {
    return { ...saved, moves: saved.moves?.slice(0, at), ...UNENDED };
  }

  /** The board stays open while the hint is sought, and a move cancels it. */
  async askHint() {
    const [{ view }, { signal }] = [this.value, this.#work];
    if (!view) return;
    this.#change({ notice: { kind: "hint", text: "Looking for a good move…" } });
    try {
      const hint = await post("hint", this.upTo(view), signal);
      this.#change({ hint });
      const text = `Try ${hintInWords(view, hint)}. ${hint.why} ${capitalised(hint.trouble ?? "")}`;
      this.tell({ kind: "hint", text: text.trim() });
    } catch (error) {
      if (!signal.aborted) this.tell({ kind: "refusal", text: /** @type {Error} */ (error).message });
    }
  }
}
