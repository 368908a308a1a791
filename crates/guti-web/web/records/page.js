// Opening other programs' records, and the list of a file's games.

import { get, post } from "../lib/api.js";
import { Menu, Typed } from "../lib/fields.js";
import { useLoad, useStore, useTitle } from "../lib/hooks.js";
import { Button, FileButton, Message } from "../lib/parts.js";
import { go, withQuery } from "../lib/router.js";
import { Row } from "../lib/rows.js";
import { capitalised, count, dotted } from "../lib/words.js";
import { linkTo } from "../play/link.js";
import { h, useMemo, useState } from "../vendor/preact.js";
import { opened, openOrExplain, pasted } from "./opening.js";

/** @import { ReadRecord, RecordText } from "../lib/types.js" */

const PAGE = 25;

/** @param {RecordText[]} records @param {string | null} game @param {AbortSignal} signal */
async function readAll(records, game, signal) {
  /** @type {ReadRecord[]} */
  const games = [];
  while (games.length < records.length) {
    // A request may have 2 MB, and a game a quarter of that.
    const rest = records.slice(games.length);
    const isLarge = rest.reduce((sum, { text }) => sum + text.length, 0) > 300_000;
    games.push(...(await post("read-records", { records: isLarge ? [rest[0]] : rest, game }, signal)).games);
  }
  return games;
}

/** @param {{ game: ReadRecord }} props */
function Game({ game: { number, saved, problem, doubts, title, players, event, date, result } }) {
  if (!saved) {
    const why = h("div", { class: "notice refusal" }, h(Message, { text: problem ?? "" }));
    return h(Row, { title: `Game ${number} cannot be opened`, actions: null }, why);
  }
  const names = players.some(Boolean) ? players.map((name) => name ?? "?").join(" – ") : title;
  const link = { class: "button primary", href: linkTo("play", saved), "aria-label": `Open game ${number}` };
  return h(
    Row,
    { title: `${number}. ${names}`, date: dotted([event, date]), actions: h("a", link, "Open") },
    h("p", null, dotted([title, count(saved.moves?.length ?? 0, "move"), result === "*" ? "unfinished" : result])),
    doubts.map((doubt) => h("p", { class: "notice hint" }, capitalised(doubt))),
  );
}

/** @param {{ value: string, choose: (id: string) => void }} props */
function WhichGame({ value, choose }) {
  const { data } = useLoad((signal) => get("index", {}, signal), []);
  const options = (data?.games ?? []).map(({ id, title }) => [id, title]).sort((a, b) => a[1].localeCompare(b[1]));
  return h(Menu, { label: "Which game was played?", value, none: "Choose one", options, choose });
}

/** @param {{ records: RecordText[], url: URL }} props */
function Games({ records, url }) {
  const [words, game] = ["words", "game"].map((key) => url.searchParams.get(key) ?? "");
  const found = useMemo(() => {
    const sought = words.toLowerCase().split(/\s+/);
    return words ? records.filter(({ text }) => sought.every((word) => text.toLowerCase().includes(word))) : records;
  }, [records, words]);
  const page = Math.max(
    0,
    Math.min(Math.floor(Number(url.searchParams.get("page")) || 0), Math.ceil(found.length / PAGE) - 1),
  );
  const [first, last] = [page * PAGE, Math.min(found.length, (page + 1) * PAGE)];
  const { data = [], error } = useLoad(
    (signal) => readAll(found.slice(first, last), game || null, signal),
    [found, page, game],
  );
  const change = (/** @type {Record<string, string>} */ changes) => go(withQuery(url, changes), "replace");
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onInput = (event) => change({ words: event.currentTarget.value.trim(), page: "" });
  const turn = (/** @type {number} */ by) => () => {
    change({ page: `${page + by || ""}` });
    scrollTo(0, 0);
  };
  const isUnnamed = data.some((each) => each.needs_game);
  return [
    (game || isUnnamed) && h(WhichGame, { value: game, choose: (id) => change({ game: id }) }),
    records.length > PAGE &&
      h(Typed, {
        label: "Find a player, a date or an event",
        look: "field",
        value: words,
        input: { type: "search", onInput },
      }),
    h(
      "h2",
      { "aria-live": "polite" },
      found.length > PAGE
        ? `Games ${first + 1} to ${last} of ${found.length.toLocaleString("en")}`
        : count(found.length, "game"),
    ),
    error && h("div", { class: "notice refusal" }, h(Message, { text: error })),
    // Until the game is named, every row would only say so.
    !data.every((each) => each.needs_game) &&
      h(
        "ul",
        { class: "rows" },
        data.map((each) => h(Game, { key: each.number, game: each })),
      ),
    found.length > PAGE &&
      h(
        "p",
        { class: "actions" },
        h(Button, { icon: "back", off: !page, onClick: turn(-1) }, "Earlier"),
        h(Button, { icon: "forward", off: last === found.length, onClick: turn(1) }, "Later"),
      ),
  ];
}

function Choosing() {
  const [text, setText] = useState("");
  /** @param {{ currentTarget: HTMLTextAreaElement }} event */
  const onInput = (event) => setText(event.currentTarget.value);
  return [
    h(
      "p",
      { class: "actions" },
      h(FileButton, { onFiles: openOrExplain }, "Choose a file"),
      "Or drop one on any page.",
    ),
    h(
      "label",
      { class: "field" },
      "Or paste a record or a position",
      h("textarea", { rows: 5, spellcheck: false, onInput }),
    ),
    h(
      "p",
      { class: "actions" },
      h(Button, { off: !text.trim(), onClick: () => openOrExplain([pasted(text)]) }, "Open the text"),
    ),
  ];
}

/** @param {{ url: URL }} props */
export function RecordsPage({ url }) {
  const { name, records, doubt, problem } = useStore(opened) ?? {};
  const title = records ? name : "Open a game record";
  useTitle(title);
  const lead =
    "Guti reads Togyzkumalak and Bagh-chal PGN, Oware OGN, the records of PlayStrategy and cutegames, and its own saved games.";
  return h(
    "div",
    { class: "page listing", "data-home": "h1" },
    h("h1", { tabindex: -1 }, title),
    records
      ? [
          doubt && h("p", { class: "notice hint" }, capitalised(doubt)),
          h(Games, { records, url }),
          h("h2", null, "Open another"),
        ]
      : h("p", { class: "lead" }, lead),
    h(
      "div",
      { role: "alert" },
      problem &&
        h(
          "div",
          { class: "notice refusal" },
          h("strong", null, `${name} cannot be opened.`),
          h(Message, { text: problem }),
        ),
    ),
    h(Choosing, null),
  );
}
