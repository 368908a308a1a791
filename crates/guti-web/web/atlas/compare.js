// Two games or readings, point by point.

import { Picture } from "../board/board.js";
import { origin } from "../games/cards.js";
import { loadGame } from "../games/use-game.js";
import { get, post } from "../lib/api.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Loading } from "../lib/parts.js";
import { go, withQuery } from "../lib/router.js";
import { isShown } from "../lib/settings.js";
import { capitalised } from "../lib/words.js";
import { choiceOf, fromLink, linkTo } from "../play/link.js";
import { Citation, Key, Tag } from "../rules/basis.js";
import { h } from "../vendor/preact.js";
import { DrawnLinks, howFar } from "./parts.js";

/** @import { Children, ComparedPoint } from "../lib/types.js" */
/** @typedef {Awaited<ReturnType<typeof loadGame>>} Game */

/**
 * The first game is in the link as on its other pages. The second is `with`, under `reading`; without those it
 * is the first game's next reading.
 * @param {string} id @param {URL} url @param {AbortSignal} signal
 */
async function load(id, url, signal) {
  const [first, { games }] = await Promise.all([
    loadGame(choiceOf(fromLink(id, url.hash) ?? { game: id }), signal),
    get("index", {}, signal),
  ]);
  const [game, asked] = [url.searchParams.get("with") ?? first.rules.id, url.searchParams.get("reading")];
  const isSame = game === first.rules.id;
  const isOther = (/** @type {{ answers: object }} */ { answers }) =>
    JSON.stringify(answers) !== JSON.stringify(first.rules.answers);
  const reading = asked ?? (isSame ? first.rules.readings.find(isOther)?.id : undefined);
  const choice = { game, rule_file: isSame ? first.choice.rule_file : undefined };
  const { answers, reading_title } = await post("rules", { ...choice, reading }, signal);
  const second = await loadGame({ ...choice, answers }, signal);
  const comparison = await post("atlas/compare", { games: [first.choice, second.choice] }, signal);
  return { first, second: { ...second, rules: { ...second.rules, reading_title } }, games, comparison };
}

/** @param {string} label @param {string} value @param {string[][]} options @param {(value: string) => void} choose */
function menu(label, value, options, choose) {
  const onChange = (/** @type {{ currentTarget: HTMLSelectElement }} */ event) => choose(event.currentTarget.value);
  const choices = options.map(([each, text]) => h("option", { key: each, value: each }, text));
  return h("label", { class: "field" }, label, h("select", { value, onChange }, choices));
}

/** @param {{ game: Game, letter: string, read: (reading: string) => void, children?: Children }} props The children choose the game. */
function Side({ game: { rules, start, choice }, letter, read, children }) {
  const reading = rules.readings.find(({ title }) => title === rules.reading_title)?.id ?? "";
  const readings = [...rules.readings.map(({ id, title }) => [id, title]), ...(reading ? [] : [["", "Your own"]])];
  return h(
    "section",
    null,
    h("h2", null, h("span", { class: "letter" }, letter), h("a", { href: linkTo("games", choice) }, rules.title)),
    h("p", { class: "eyebrow" }, origin(rules)),
    h("div", { class: "plinth" }, h(Picture, { board: start.board, sides: start.players, name: rules.name })),
    h("div", { class: "facets" }, children, menu(`Reading of ${letter}`, reading, readings, read)),
  );
}

/** @param {{ title: string, points: ComparedPoint[] }} props */
function Points({ title, points }) {
  /** @param {ComparedPoint["sides"][number]} side @param {number} index */
  const settled = (side, index) =>
    h(
      "dd",
      null,
      h("span", { class: "letter" }, "AB"[index]),
      h(
        "div",
        null,
        h("p", { class: side ? "" : "quiet" }, side ? capitalised(side.value) : "Does not arise"),
        side?.grounds.map(({ basis, source }) =>
          h("p", { class: "basis" }, h(Tag, { basis }), " ", source && h(Citation, source)),
        ),
        !!side?.rules.length && h("details", { class: "basis" }, h("summary", null, "The rule"), side.rules.join(" ")),
      ),
    );
  const rows = points.map(({ point, label, sides }) =>
    h("div", { key: point }, h("dt", null, label), sides.map(settled)),
  );
  return h(
    "section",
    null,
    h("h2", null, title),
    points.length ? h("dl", { class: "points" }, rows) : h("p", null, "Nothing."),
  );
}

/** @param {{ id: string, url: URL }} props */
export function ComparePage({ id, url }) {
  const { data, error } = useLoad((signal) => load(id, url, signal), [url.search, url.hash]);
  useTitle(data && `${data.first.rules.title} and ${data.second.rules.title}`);
  if (!data || error) return h(Loading, { error });

  const { first, second, games, comparison } = data;
  const { same, different, links } = comparison;
  const shown = games.filter((game) => isShown(game.id) && game.id !== first.rules.id);
  const options = [first.rules, ...shown]
    .map((game) => [game.id, game.title])
    .sort((one, other) => one[1].localeCompare(other[1], "en"));
  const change = (/** @type {Record<string, string>} */ query) => go(withQuery(url, query) + url.hash, "replace");
  const readFirst = (/** @type {string} */ reading) => {
    const answers = first.rules.readings.find((each) => each.id === reading)?.answers;
    const kept = {
      with: second.rules.id,
      reading: second.rules.readings.find(({ title }) => title === second.rules.reading_title)?.id ?? "evidence",
    };
    go(linkTo("compare", { ...first.choice, answers }, kept), "replace");
  };
  return h(
    "article",
    { class: "page atlas" },
    h(
      "header",
      null,
      h(
        "p",
        { class: "eyebrow" },
        h("a", { href: linkTo("relatives", first.choice) }, `Relatives of ${first.rules.title}`),
      ),
      h("h1", null, "Side by side"),
      h(
        "p",
        { class: "lead", role: "status" },
        `They agree on ${same.length} of ${same.length + different.length} points: ${howFar(comparison)}.`,
      ),
    ),
    h(
      "div",
      { class: "pair" },
      h(Side, { game: first, letter: "A", read: readFirst }),
      h(
        Side,
        { game: second, letter: "B", read: (reading) => change({ reading }) },
        menu("Game B", second.rules.id, options, (game) => change({ with: game, reading: "" })),
      ),
    ),
    h(DrawnLinks, { links }),
    h(Key, null),
    h(Points, { title: "What differs", points: different }),
    h(Points, { title: "What is the same", points: same }),
  );
}
