// The front page.

import { pageAt } from "../lib/address.js";
import { get } from "../lib/api.js";
import { SITE } from "../lib/backend.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Loading, Message } from "../lib/parts.js";
import { go, withQuery } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { count } from "../lib/words.js";
import { readAll, unfinished } from "../saved/games.js";
import { h, useMemo } from "../vendor/preact.js";
import { Browse } from "./browse.js";
import { Cards, withVariants } from "./cards.js";
import { OpenRules } from "./open-rules.js";
import { GameSearch, isBrowsing, matching } from "./search.js";

/** @import { IndexEntry } from "../lib/types.js" */

/** More would push the games off the screen, so they start folded away. */
const PROBLEMS_SHOWN = 2;
const CARDS_AT_A_TIME = 24;
/** A curator's collection of up to this many games is shown whole, with nothing to search. */
const FEW = 12;

/** The user's files that cannot be used. @param {{ problems: string[] }} props */
function Problems({ problems }) {
  if (!problems.length || settings.value?.kiosk) return null;
  return h(
    "details",
    { class: "notice refusal problems", open: problems.length <= PROBLEMS_SHOWN },
    h("summary", null, `${count(problems.length, "problem")} in your games folder`),
    problems.map((text) => h(Message, { text })),
  );
}

/** @param {{ games: IndexEntry[], begun: Map<string, number> }} props */
function Few({ games, begun }) {
  return [h("h2", { class: "unseen" }, "Games"), h(Cards, { groups: games.map((game) => [game]), begun, large: true })];
}

/** The first view. @param {{ games: IndexEntry[], begun: Map<string, number> }} props */
function Shelves({ games, begun }) {
  /** @param {string} title @param {(game: IndexEntry) => unknown} belongs @param {boolean} [large] */
  const shelf = (title, belongs, large) => {
    const groups = games.filter(belongs).map((game) => [game]);
    return (
      groups.length > 0 && [
        h("h2", { class: large ? "unseen" : "section-title" }, title),
        h(Cards, { key: title, groups, begun, large }),
      ]
    );
  };
  if (settings.value?.games.length) {
    return [shelf("Games", (game) => games.indexOf(game) < FEW, true), h(Browse, { games })];
  }
  return [
    shelf("The founding games", (game) => game.shelf === "founding", true),
    shelf("Your games", (game) => !game.built_in),
    shelf("Games that you have begun", (game) => game.built_in && !game.shelf && begun.get(game.id)),
    shelf("Well-known games", (game) => game.shelf === "well-known"),
    h(Browse, { games }),
  ];
}

/** @param {{ games: IndexEntry[], begun: Map<string, number>, url: URL }} props */
function Matches({ games, begun, url }) {
  if (!games.length) {
    return h(
      "div",
      { class: "no-games" },
      h("h2", null, "No game matches"),
      h("p", { class: "quiet" }, "Try fewer words, or set a filter back to Any."),
    );
  }
  const rank = (/** @type {IndexEntry} */ game) =>
    game.shelf === "founding" ? 0 : !game.built_in ? 1 : game.shelf ? 2 : 3;
  const sorted = [...games].sort(
    (a, b) => rank(a) - rank(b) || (rank(a) && a.name.localeCompare(b.name, "en", { numeric: true })),
  );
  // Someone who types a name wants that very variant.
  const groups = url.searchParams.get("words") ? sorted.map((game) => [game]) : withVariants(sorted);
  const shown = Math.max(Number(url.searchParams.get("shown")) || 0, CARDS_AT_A_TIME);
  const left = groups.slice(shown).flat().length;
  const more = () => {
    go(withQuery(url, { shown: `${shown + CARDS_AT_A_TIME}` }), "replace");
    // The keyboard goes on from the last card, and not from below the new ones.
    /** @type {HTMLElement | null} */ (document.querySelector(".card:last-child .actions a:last-child"))?.focus({
      preventScroll: true,
    });
  };
  return [
    h("h2", { class: "unseen" }, "Games that match"),
    h(Cards, { groups: groups.slice(0, shown), begun }),
    left > 0 &&
      h(
        "p",
        { class: "more-games" },
        h("button", { type: "button", class: "button", onClick: more }, `Show more (${left} left)`),
      ),
  ];
}

/** @param {{ games: IndexEntry[], url: URL }} props */
function Games({ games, url }) {
  const begun = useMemo(() => {
    const kept = readAll().games;
    return new Map(games.map(({ id }) => [id, unfinished(id, kept).length]));
  }, [games]);
  if (settings.value?.games.length && games.length <= FEW) return h(Few, { games, begun });
  const browsing = isBrowsing(url);
  const shown = browsing ? matching(games, url) : games;
  // The link changes once it is used, and would take the keyboard's place with it.
  const keepFocus = () => document.querySelector("main")?.focus({ preventScroll: true });
  const isAll = shown.length === games.length;
  const [href, words] =
    browsing && isAll ? [pageAt(""), "Back to the front page"] : [pageAt("", { all: "1" }), "Show all games"];
  return [
    h(GameSearch, { games, url }),
    h(
      "p",
      { class: "game-count quiet" },
      h("span", { role: "status" }, `${isAll ? "" : `${shown.length} of `}${count(games.length, "game")}`),
      h("a", { href, onClick: keepFocus }, words),
    ),
    browsing ? h(Matches, { games: shown, begun, url }) : h(Shelves, { games, begun }),
  ];
}

/** The curator's games in the curator's order, or else all of them. @param {AbortSignal} signal */
async function fetchGames(signal) {
  const [{ games, problems }, chosen] = [await get("index", {}, signal), settings.value?.games ?? []];
  return { games: chosen.length ? chosen.flatMap((id) => games.filter((game) => game.id === id)) : games, problems };
}

/** @param {{ url: URL }} props */
export function GameList({ url }) {
  useTitle("Traditional board games");
  const { data, error } = useLoad(fetchGames, []);
  // A static site has its first few games in its page, so they need not wait for the engine.
  const early = !error && !isBrowsing(url) && SITE?.games.length ? SITE.games : null;
  if (!data && !early) return h(Loading, { error });
  return h(
    "div",
    { class: "page" },
    h(
      "header",
      { class: "hero" },
      h("h1", null, settings.value?.title ?? "Old games, as the sources tell them"),
      h(
        "p",
        null,
        "Learn a traditional board game in two minutes, play it, and see where each of its rules comes from.",
      ),
    ),
    data
      ? [h(Problems, { problems: data.problems }), h(Games, { games: data.games, url }), h(OpenRules, null)]
      : h("div", { class: "early", "aria-busy": true }, h(Few, { games: early ?? [], begun: new Map() })),
  );
}
