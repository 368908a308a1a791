// The cards of games on the front page.

import { Picture } from "../board/board.js";
import { pageAt, pathOf } from "../lib/address.js";
import { post } from "../lib/api.js";
import { SITE } from "../lib/backend.js";
import { useLoad } from "../lib/hooks.js";
import { settings } from "../lib/settings.js";
import { count, dotted } from "../lib/words.js";
import { h, useMemo } from "../vendor/preact.js";

/** @import { Children, Heading, IndexEntry } from "../lib/types.js" */

/** The most that the server gives at once. */
const PICTURES_AT_A_TIME = 50;

/** @param {Heading} game */
export function origin(game) {
  return dotted([game.people, game.place, game.date]);
}

/** Puts each variant with the first of its name. The founding games and the user's stand alone. @param {IndexEntry[]} games */
export function withVariants(games) {
  /** @type {Map<unknown, IndexEntry[]>} */
  const groups = new Map();
  for (const game of games) {
    const key = game.built_in && game.shelf !== "founding" ? game.group : game;
    groups.set(key, [...(groups.get(key) ?? []), game]);
  }
  return [...groups.values()];
}

/** @param {IndexEntry} game */
function Variant({ id, name, title, group }) {
  const own = name.slice(group.length).replace(/^ \(|\)$/g, "") || name;
  return h("li", null, h("a", { href: pathOf("games", id), "aria-label": title }, own));
}

/** @param {{ group: IndexEntry[], picture: Children, begun: number }} props `begun` counts this browser's unfinished games of it. */
function Card({ group: [game, ...variants], picture, begun }) {
  const verb = begun ? "Continue" : "Play";
  const play = pathOf("play", game.id);
  return h(
    "li",
    { class: "card" },
    h("a", { class: `plinth for-${game.family}`, href: play, tabindex: -1, "aria-hidden": !picture }, picture),
    h(
      "div",
      { class: "caption" },
      h("p", { class: "eyebrow" }, origin(game)),
      h("h3", null, game.title),
      h("p", { class: "summary" }, game.summary),
      variants.length > 0 &&
        h(
          "details",
          { class: "variants" },
          h("summary", null, count(variants.length, "other variant")),
          h("ul", null, variants.map(Variant)),
        ),
      begun > 1 &&
        !settings.value?.kiosk &&
        h("p", null, h("a", { href: pageAt("saved") }, count(begun, "unfinished game"))),
      h(
        "p",
        { class: "actions" },
        h("a", { class: "button primary", href: play, "aria-label": `${verb} ${game.title}` }, verb),
        h("a", { href: pathOf("games", game.id), "aria-label": `How to play: ${game.title}` }, "How to play"),
      ),
    ),
  );
}

/** The boards of some games, by id. Each is fetched and drawn once, however the list changes. @param {IndexEntry[]} games */
function usePictures(games) {
  const pictures = useMemo(() => /** @type {Map<string, Children>} */ (new Map()), []);
  for (const { id, name } of SITE?.games ?? []) {
    if (SITE && !pictures.has(id)) pictures.set(id, h(Picture, { ...SITE.pictures[id], name }));
  }
  /** @param {AbortSignal} signal */
  const fetchMissing = async (signal) => {
    const missing = games.filter(({ id }) => !pictures.has(id));
    while (missing.length) {
      const some = missing.splice(0, PICTURES_AT_A_TIME);
      const answer = await post("pictures", { games: some.map(({ id }) => id) }, signal);
      for (const { id, name } of some) pictures.set(id, h(Picture, { ...answer.pictures[id], name }));
    }
  };
  useLoad(fetchMissing, [games.map(({ id }) => id).join()]);
  return pictures;
}

/** @param {{ groups: IndexEntry[][], begun: Map<string, number>, large?: boolean }} props A group is a game and its variants. */
export function Cards({ groups, begun, large }) {
  const pictures = usePictures(groups.map(([game]) => game));
  const cards = groups.map((group) => {
    const { id } = group[0];
    return h(Card, { key: id, group, picture: pictures.get(id), begun: begun.get(id) ?? 0 });
  });
  return h("ul", { class: large ? "cards founding" : "cards" }, cards);
}
