// A game's own page: its board, rules, questions and sources.

import { Picture } from "../board/board.js";
import { Goal } from "../learn/goal.js";
import { HowToPlay } from "../learn/how-to-play.js";
import { pageAt, pathOf } from "../lib/address.js";
import { useTitle } from "../lib/hooks.js";
import { Icon } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { dotted } from "../lib/words.js";
import { fromLink, linkTo } from "../play/link.js";
import { Waiting } from "../play/waiting.js";
import { Key, kindInWords, recordAddress } from "../rules/basis.js";
import { Examples } from "../rules/examples.js";
import { focusQuestion, Questions } from "../rules/questions.js";
import { RuleList } from "../rules/rule-list.js";
import { unfinished } from "../saved/games.js";
import { h, useMemo } from "../vendor/preact.js";
import { origin } from "./cards.js";
import { Edited } from "./edited.js";
import { useGame } from "./use-game.js";

/** @import { Rules } from "../lib/types.js" */

/** @param {number} degrees @param {string} signs The letters for a positive angle and a negative one. */
function angle(degrees, signs) {
  return `${Math.abs(degrees).toFixed(2)}°${signs[Number(degrees < 0)]}`;
}

/** Its other names, who played it where, and how slight its sources are. @param {{ game: Rules }} props */
function Facts({ game: { aliases, players, setting, countries, latitude, longitude, sources } }) {
  const isFromLudii = sources.length > 0 && sources.every(({ cite }) => cite.startsWith("Ludii"));
  const point = latitude != null && longitude != null && `${angle(latitude, "NS")} ${angle(longitude, "EW")}`;
  const facts = [
    ["Also called", aliases.join(", ")],
    ["Where", dotted([countries.join(", "), point])],
    ["Played by", players],
    ["Setting", setting],
    ["How it is known", isFromLudii && "Only through the program Ludii and the rules text that comes with it."],
  ].filter(([, text]) => text);
  const items = facts.map(([name, text]) => h("div", null, h("dt", null, name), h("dd", null, text)));
  return items.length > 0 ? h("dl", { class: "game-facts" }, items) : null;
}

/** @param {{ rules: Rules }} props */
function EvidenceLink({ rules: { built_in, sources, name } }) {
  const id = built_in && sources.find((source) => source.evidence)?.evidence;
  if (built_in && !id) return null;
  return h("a", { class: "button", href: pageAt("evidence/game", { name, ...(id && { id }) }) }, "Evidence");
}

/** Offers the reading `playable`, which a file has if its default makes a poor game. @param {{ rules: Rules, choice: Parameters<typeof linkTo>[1] }} props */
function BetterGame({ rules, choice }) {
  const reading = rules.readings.find(({ id }) => id === "playable");
  if (!reading || Object.keys(rules.answers).every((id) => rules.answers[id] === reading.answers[id])) return null;
  const href = linkTo("play", { ...choice, answers: reading.answers });
  return h("p", { class: "notice hint" }, reading.about, " ", h("a", { href }, "Play the better game"));
}

/** @param {{ id: string, url: URL }} props */
export function AboutGame({ id, url }) {
  const { data, error } = useGame(id, url);
  const rule = url.searchParams.get("rule");
  const sought = useMemo(() => (rule ? { id: rule } : null), [rule]);
  useTitle(data?.rules.title);
  if (!data || error) return h(Waiting, { id, error });

  const { rules, start, choice } = data;
  // A link may be chosen before the rules for a new answer have come, and must have that answer.
  const to = (/** @type {string} */ section) =>
    data.hash === url.hash ? linkTo(section, choice) : pathOf(section, id) + url.hash;
  const begun = unfinished(id).find(
    ({ link }) => !url.hash || fromLink(id, link)?.fingerprint === start.saved.fingerprint,
  );
  const sources = rules.sources.map(({ kind, cite, evidence, reference }) =>
    h(
      "li",
      null,
      `${kindInWords(kind)}: `,
      h("strong", null, cite),
      ". ",
      reference,
      " ",
      evidence && h("a", { href: recordAddress(evidence) }, evidence),
    ),
  );
  return h(
    "article",
    { class: "page about" },
    h(Edited, { rules, section: "games" }),
    h(
      "header",
      { class: "exhibit" },
      h(
        "div",
        null,
        h("p", { class: "eyebrow" }, origin(rules)),
        h("h1", null, rules.title),
        h("p", { class: "lead" }, rules.summary),
        h(Goal, { view: start }),
        h(
          "p",
          { class: "actions" },
          begun && h("a", { class: "button primary", href: pathOf("play", id) + begun.link }, "Continue"),
          h("a", { class: begun ? "button" : "button primary", href: to("play") }, begun ? "Play a new game" : "Play"),
          !settings.value?.read_only && h("a", { class: "button", href: to("study") }, "Study"),
          !settings.value?.kiosk && h("a", { class: "button", href: to("print") }, h(Icon, { name: "print" }), "Print"),
          h(EvidenceLink, { rules }),
          h("a", { class: "button", href: to("relatives") }, "Relatives"),
        ),
        h(BetterGame, { rules, choice }),
      ),
      h("div", { class: "plinth" }, h(Picture, { board: start.board, sides: start.players, name: rules.name })),
    ),
    !rule && h(HowToPlay, { rules, choice }),
    h(Facts, { game: rules }),
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        null,
        h("h2", null, "The full rules"),
        h(Key, null),
        h(RuleList, { rules, sought, showQuestion: focusQuestion }),
      ),
      h(
        "div",
        null,
        h(
          "section",
          null,
          h("h2", null, "Open questions"),
          h(
            "p",
            { class: "quiet" },
            "Here the sources are silent or differ. The rules on this page follow your answers.",
          ),
          h(Questions, { rules, choose: (answers) => go(linkTo("games", { ...choice, answers }), "replace") }),
        ),
        h(Examples, { rules }),
        h("section", null, h("h2", null, "Sources"), h("ul", { class: "sources" }, sources)),
      ),
    ),
  );
}
