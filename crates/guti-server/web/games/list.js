// The front page.

import { Picture } from "../board/board.js";
import { get } from "../lib/api.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Loading } from "../lib/parts.js";
import { count, dotted } from "../lib/words.js";
import { keptGame, pathOf } from "../play/link.js";
import { h } from "../vendor/preact.js";

/** @import { Heading, ListedGame } from "../lib/types.js" */

/** The server lists the founding games first. */
const FOUNDING = 4;

/** @param {Heading} game */
export function origin(game) {
  return dotted([game.people, game.place, game.date]);
}

/** @param {{ game: ListedGame }} props */
function Card({ game }) {
  const verb = keptGame(game.id) ? "Continue" : "Play";
  const play = pathOf("play", game.id);
  return h(
    "li",
    { class: "card" },
    h("a", { class: "plinth", href: play, tabindex: -1 }, h(Picture, game)),
    h(
      "div",
      { class: "caption" },
      h("p", { class: "eyebrow" }, origin(game)),
      h("h3", null, game.name),
      h("p", null, game.summary),
      h(
        "p",
        { class: "actions" },
        h("a", { class: "button primary", href: play, "aria-label": `${verb} ${game.name}` }, verb),
        h("a", { href: pathOf("games", game.id) }, `Rules and ${count(game.questions, "open question")}`),
      ),
    ),
  );
}

export function GameList() {
  useTitle("Traditional board games");
  const { data, error } = useLoad((signal) => get("games", {}, signal), []);
  if (!data) return h(Loading, { error });
  const cards = data.games.map((game) => h(Card, { key: game.id, game }));
  return h(
    "div",
    { class: "page" },
    h(
      "header",
      { class: "hero" },
      h("h1", null, "Old games, as the sources tell them"),
      h(
        "p",
        null,
        "Play a traditional board game, see which field report each rule comes from, and decide the doubtful ones yourself.",
      ),
    ),
    h("h2", { class: "unseen" }, "Games from field reports"),
    h("ul", { class: "cards founding" }, cards.slice(0, FOUNDING)),
    h("h2", { class: "section-title" }, "Better-known relatives"),
    h("ul", { class: "cards" }, cards.slice(FOUNDING)),
  );
}
