// A game between two devices: waits for the server's news, animates it, and sends what this player does.

import { framesOf } from "../board/frames.js";
import { announce } from "../lib/announce.js";
import { isConflict, post } from "../lib/api.js";
import { Store } from "../lib/store.js";
import { capitalised } from "../lib/words.js";
import { choiceOf, UNENDED } from "../play/link.js";
import { namesOf } from "../play/notation.js";
import { animate } from "../play/pace.js";
import { look } from "../play/session.js";
import { Keeper } from "../saved/keeper.js";
import { standingInWords } from "../saved/standing.js";
import { forgetSeat, keepSeat, newSecret, seatIn } from "./seats.js";

/** @import { FriendNews, Sent, View } from "../lib/types.js" */
/** @typedef {import("../play/session.js").Scene & { news?: FriendNews, isUnkept?: boolean }} Scene */

/** The server answers within 25 seconds, so a connection that is silent for longer has died. */
const PATIENCE_MS = 32_000;

/** @param {View} view @param {FriendNews} news @returns {View} */
function seated(view, { you, open_seat }) {
  const holder = (/** @type {string} */ id) =>
    id === open_seat ? "nobody yet" : !you ? null : id === you ? "you" : "your friend";
  const [one, two] = view.players.map((player) => ({ ...player, holder: holder(player.id) }));
  return { ...view, players: [one, two] };
}

/** What the board says where this device may not move. @param {FriendNews} news */
function waitingFor({ you, open_seat, view: { to_move, players } }) {
  if (you === to_move) return undefined;
  if (you) return open_seat ? "Waiting for your friend to join…" : "Your friend is to move.";
  return `You are watching. ${capitalised(players.find(({ id }) => id === to_move)?.name ?? "")} to move.`;
}

/** What has become of this player's proposal, or of the seats. @param {FriendNews} before @param {FriendNews} news */
function newsInWords(before, news) {
  if (!news.you) return "";
  if (before.you && before.open_seat && !news.open_seat) return "Your friend has joined.";
  if (news.played > before.played) return "A new game begins, and you have changed sides.";
  if (news.view.at < before.view.at) return "Taken back.";
  return "";
}

/** @extends {Store<Scene>} */
export class FriendSession extends Store {
  /** The earlier position being looked at, if any. @type {number | undefined} */
  at;
  /** The newest news, which the board may still be catching up with. @type {FriendNews | undefined} */
  #latest;
  /** Each piece of news is shown after the one before. */
  #shown = Promise.resolve();
  #isSending = false;
  #life = new AbortController();
  /** Ends the present wait for news. */
  #wait = new AbortController();
  skip = () => {};

  /** @param {string} id */
  constructor(id) {
    super({});
    this.id = id;
  }

  /** @param {Scene} changes */
  #change(changes) {
    const scene = { ...this.value, ...changes };
    const waiting = scene.news && waitingFor(scene.news);
    this.set({ ...scene, waiting, busy: !!(waiting || scene.frame || this.#isSending || this.at !== undefined) });
  }

  /** @param {Scene["notice"]} notice */
  tell(notice) {
    this.#change({ notice });
    if (notice) announce(capitalised(notice.text));
  }

  close() {
    this.#life.abort();
    this.#wait.abort();
  }

  async follow() {
    const { signal } = this.#life;
    const wake = () => this.#wait.abort();
    for (const type of ["online", "visibilitychange"]) addEventListener(type, wake, { signal });
    for (let isFresh = false; !signal.aborted; ) {
      this.#wait = new AbortController();
      const [wait, timer] = [this.#wait.signal, setTimeout(wake, PATIENCE_MS)];
      try {
        // A browser has six connections to a server, so a hidden tab gives its own up.
        if (document.hidden && this.#latest) await new Promise((_, reject) => wait.addEventListener("abort", reject));
        const seen = isFresh ? this.#latest?.version : undefined;
        const known = this.#latest?.version ?? 0;
        const news = await post("friend/news", { id: this.id, secret: seatIn(this.id)?.secret, seen }, wait);
        // After a power cut the server may know less than this page did, and then it is right.
        this.#receive(news, news.version < known);
        isFresh = true;
      } catch (error) {
        if (!wait.aborted) return this.#change({ failure: /** @type {Error} */ (error).message });
        isFresh = false;
      } finally {
        clearTimeout(timer);
      }
    }
  }

  /** @param {FriendNews} news */
  #receive(news, isForced = false) {
    const latest = this.#latest;
    const isNew =
      !latest || news.version > latest.version || (news.version === latest.version && !!news.you && !latest.you);
    if (isNew || isForced) {
      this.#latest = news;
      this.#shown = this.#shown
        .then(() => this.#show(news))
        .catch((error) => void (this.#life.signal.aborted || this.#change({ failure: error.message })));
    }
    return this.#shown;
  }

  /** @param {FriendNews} news */
  async #show(news) {
    const [before, view, { signal }] = [this.value.news, seated(news.view, news), this.#life];
    const rules = this.value.rules ?? (await post("rules", choiceOf(view.saved), signal));
    const hasMoved = news.turn !== before?.turn;
    if (before && hasMoved && view.at === before.view.at + 1 && view.last && !document.hidden) {
      const skipped = new Promise((resolve) => {
        this.skip = () => resolve(undefined);
      });
      const laps = view.last.outline.laps;
      await animate(framesOf(view.last, this.#seen), (frame) => this.#change({ frame, laps }), skipped, signal);
    }
    if (hasMoved) [this.at, this.#seen] = [undefined, undefined];
    const secret = news.you && seatIn(this.id)?.secret;
    const isUnkept = !!secret && !keepSeat(this.id, secret, rules.title, standingInWords(view));
    if (secret && view.result) this.#keep(view, rules.title);
    this.#change({
      news,
      rules,
      isUnkept,
      frame: undefined,
      ...(hasMoved && { notice: undefined }),
      ...(this.at === undefined && { view }),
    });
    const remarks = [...(view.told[0]?.remarks ?? []), ...(view.result?.remarks ?? [])].map(({ text }) => text);
    const next = view.result ? "" : (this.value.waiting ?? "Your move.");
    if (before && hasMoved) announce(namesOf(view).say([...remarks, next].join(" ")));
    const text = before && newsInWords(before, news);
    if (text) this.tell({ kind: "news", text });
  }

  /** How many hops of this player's chain the board has shown already. @type {number | undefined} */
  #seen;

  /** A finished game stays under Saved, since the next one takes its place on the server. @param {View} view @param {string} title */
  #keep(view, title) {
    const keeper = new Keeper();
    keeper.open(view, title, view.saved);
    keeper.keep();
  }

  /** One thing at a time, so that a doubled tap sends one. @param {() => Promise<FriendNews>} send */
  async #send(send) {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#change({ notice: undefined });
    try {
      await this.#receive(await send());
    } catch (error) {
      const fault = /** @type {Error} */ (error);
      if (isConflict(fault)) this.#wait.abort();
      if (!this.#life.signal.aborted) this.tell({ kind: "refusal", text: fault.message });
    }
    this.#isSending = false;
    this.#change({});
  }

  join() {
    return this.#send(async () => {
      const secret = seatIn(this.id)?.secret ?? newSecret();
      keepSeat(this.id, secret);
      const news = await post("friend/join", { id: this.id, secret }, this.#life.signal).catch((error) => {
        if (isConflict(error)) forgetSeat(this.id);
        throw error;
      });
      // The wait that is going on is a watcher's.
      this.#wait.abort();
      return news;
    });
  }

  /** It holds only for the game as this page shows it. @param {Sent<"friend/act">["action"]} action */
  act(action) {
    const request = { id: this.id, secret: seatIn(this.id)?.secret ?? "", turn: this.value.news?.turn ?? 0, action };
    return this.#send(() => post("friend/act", request, this.#life.signal));
  }

  /** @param {string} typed @param {number} [seen] */
  play(typed, seen) {
    if (this.value.busy) return;
    this.#seen = seen;
    this.act({ play: typed });
  }

  /** Looks at the position after some moves, and changes nothing. @param {number} moves */
  async browse(moves) {
    const { news } = this.value;
    if (!news) return;
    const at = moves < news.view.at ? Math.max(0, moves) : undefined;
    this.at = at;
    const view =
      at === undefined ? news.view : await look({ saved: news.view.saved, at }, this.#life.signal).catch(() => null);
    if (view && this.at === at) this.#change({ view: seated(view, news) });
  }

  /** @param {View} view */
  upTo({ saved, at }) {
    return { ...saved, moves: saved.moves?.slice(0, at), ...UNENDED };
  }
}
