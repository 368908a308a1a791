// The list of the games and matches that this browser keeps.

import { allSeats, forgetSeat } from "../friend/seats.js";
import { pageAt, pathOf } from "../lib/address.js";
import { post } from "../lib/api.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Failure, Icon } from "../lib/parts.js";
import { DeleteButton, Row, Rows } from "../lib/rows.js";
import { settings } from "../lib/settings.js";
import { gameStorage } from "../lib/storage.js";
import { dateAndTime } from "../lib/words.js";
import { choiceOf, fromLink } from "../play/link.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { BLOCKED, readAll } from "./games.js";
import { standingInWords } from "./standing.js";

/** @import { Kept } from "./games.js" */

/** A bare link has no title or words stored with it. @param {Kept} kept */
function useWords(kept) {
  const { data } = useLoad(
    async (signal) => {
      const saved = !kept.title && fromLink(kept.game, kept.link);
      if (!saved) return null;
      const [{ title }, view] = await Promise.all([
        post("rules", choiceOf(saved), signal),
        post("view", { saved, path: [] }, signal),
      ]);
      return { title, words: standingInWords(view) };
    },
    [kept.link],
  );
  return data ?? { title: kept.title || kept.game, words: kept.words };
}

/** @param {{ kept: Kept, remove: () => void }} props */
function SavedGame({ kept, remove }) {
  const { title, words } = useWords(kept);
  const path = pathOf("play", kept.game);
  const verb = kept.finished ? "Open" : "Continue";
  const aside = kept.aside.map((line) => h("li", null, h("a", { href: path + line.link }, line.words)));
  const look = kept.finished ? "button" : "button primary";
  return h(
    Row,
    {
      title,
      date: kept.played ? dateAndTime(kept.played) : "",
      actions: [
        h("a", { class: look, href: path + kept.link, "aria-label": `${verb} ${title}` }, verb),
        h(DeleteButton, { what: `this game of ${title}`, detail: words, remove }),
      ],
    },
    h("p", null, words),
    aside.length > 0 &&
      h("details", null, h("summary", null, `Earlier games and other lines (${aside.length})`), h("ul", null, aside)),
  );
}

/** @param {{ seat: import("../friend/seats.js").Seat, remove: () => void }} props */
function FriendGame({ seat: { id, title, words, played }, remove }) {
  const link = h(
    "a",
    { class: "button primary", href: pageAt(`friend/${id}`), "aria-label": `Go to ${title}` },
    "Go to it",
  );
  const detail = "You can then only watch that game.";
  const actions = [link, h(DeleteButton, { what: `your seat in ${title}`, detail, remove })];
  return h(Row, { title, date: dateAndTime(played), actions }, h("p", null, words));
}

export function SavedPage() {
  const [{ games, unreadable, isBlocked }, setAll] = useState(readAll);
  useTitle("Saved games");
  useEffect(() => {
    const refresh = () => setAll(readAll());
    addEventListener("storage", refresh);
    return () => removeEventListener("storage", refresh);
  }, []);
  if (settings.value?.kiosk)
    return h(Failure, { title: "No games are saved here", message: "This screen starts afresh for each visitor." });

  const removing = (/** @type {string} */ key) => () => {
    gameStorage.remove(key);
    setAll(readAll());
  };
  const rows = (/** @type {boolean} */ finished) =>
    games
      .filter((kept) => !!kept.finished === finished)
      .map((kept) => h(SavedGame, { key: kept.key, kept, remove: removing(kept.key) }));
  const seats = (isBlocked ? [] : allSeats()).map((seat) => {
    const remove = () => {
      forgetSeat(seat.id);
      setAll(readAll());
    };
    return h(FriendGame, { key: seat.id, seat, remove });
  });
  const broken = unreadable.map(({ key, problem }) => {
    const actions = h(DeleteButton, { what: "this unreadable game", detail: problem, remove: removing(key) });
    return h(Row, { key, title: "Unreadable game", actions }, h("p", null, problem));
  });
  return h(
    "div",
    { class: "page listing", "data-home": "h1" },
    h("h1", { tabindex: -1 }, "Saved games"),
    h(
      "p",
      { class: "lead" },
      "This browser keeps every game and match that you play, until you delete it. To take one elsewhere, open it and choose More.",
    ),
    isBlocked
      ? h("p", { class: "notice refusal" }, BLOCKED)
      : !games.length &&
          !seats.length &&
          h("p", null, "There are none yet. ", h("a", { href: pageAt("") }, "Choose a game"), "."),
    h(
      "p",
      { class: "actions" },
      h("a", { class: "button", href: pageAt("records") }, h(Icon, { name: "upload" }), "Open a game record"),
    ),
    h(Rows, { title: "With a friend on another device", rows: seats }),
    h(Rows, { title: "Unfinished", rows: rows(false) }),
    h(Rows, { title: "Finished", rows: rows(true) }),
    h(Rows, { title: "Cannot be opened", rows: broken }),
  );
}
