// A short page for teachers and museums.

import { pageAt, pathOf } from "../lib/address.js";
import { useTitle } from "../lib/hooks.js";
import { settings } from "../lib/settings.js";
import { h } from "../vendor/preact.js";

/** @import { Children } from "../lib/types.js" */

/** @param {string} title @param {string} list @param {Children[]} items */
function section(title, list, ...items) {
  return h(
    "section",
    null,
    h("h2", null, title),
    h(
      list,
      null,
      items.map((item) => h("li", null, item)),
    ),
  );
}

export function TeachersPage() {
  useTitle("For teachers and museums");
  const game = settings.value?.games[0] ?? "tapata";
  const to = (/** @type {string} */ page, /** @type {string} */ words) => h("a", { href: pathOf(page, game) }, words);
  return h(
    "article",
    { class: "page teachers" },
    h("h1", null, "For teachers and museums"),
    h(
      "p",
      { class: "lead" },
      "Pupils and visitors need no account, and nothing to install. Their games stay on their own device.",
    ),
    section(
      "A lesson of about forty minutes",
      "ol",
      ["Share the link to ", to("learn", "the guided start"), ". It teaches one rule at a time, in about two minutes."],
      "Let everyone play one game against the computer. It begins at its gentlest level, and Hint says why a move is good.",
      [to("print", "Print a board and the steps"), " for each pair, and play with dried beans or coins."],
      ["Open ", to("games", "the game's page"), " together. Which rules did a witness state, and which are guesses?"],
      "Answer one of its open questions the other way, and play again. Is it still the same game?",
    ),
    section(
      "Links",
      "ul",
      "The address always holds the whole game. Copy it to share a position, or to hand in a finished game.",
      [
        "Every game on ",
        h("a", { href: pageAt("") }, "the front page"),
        " has its own guided start and paper board. Some have puzzles too.",
      ],
    ),
    section(
      "A screen in a gallery",
      "ul",
      "In kiosk mode there are no outside links, downloads or printing, and the screen starts afresh when a visitor leaves.",
      "You choose the games, the title and the waiting time. It can be your own copy on any web space, which works offline after one visit.",
      [
        "Whoever looks after your computers will find the steps in Guti's manual, in ",
        h("code", null, "docs/teaching.md"),
        ".",
      ],
    ),
  );
}
