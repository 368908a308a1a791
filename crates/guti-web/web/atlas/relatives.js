// The games that are most like a game.

import { origin } from "../games/cards.js";
import { useGame } from "../games/use-game.js";
import { pageAt } from "../lib/address.js";
import { post } from "../lib/api.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Loading } from "../lib/parts.js";
import { isShown } from "../lib/settings.js";
import { dotted } from "../lib/words.js";
import { linkTo } from "../play/link.js";
import { h } from "../vendor/preact.js";
import { AdviceList } from "./advice.js";
import { DrawnLinks, GameName, howFar } from "./parts.js";

/** @import { Relative } from "../lib/types.js" */

/** @param {{ relative: Relative, comparison: string }} props */
function Nearest({ relative, comparison }) {
  const { id, title, place, date, alike, unlike, linked } = relative;
  /** @param {string} lead @param {string[]} points */
  const reasons = (lead, points) =>
    points.length > 0 && h("p", { class: "basis" }, h("strong", null, lead), ` ${points.join(". ")}.`);
  return h(
    "li",
    null,
    h("h3", null, h(GameName, { id, section: "relatives" }, title)),
    h("p", { class: "eyebrow" }, dotted([place, date])),
    h(
      "p",
      null,
      dotted([howFar(relative), linked && "linked by a source"]),
      isShown(id) && [" · ", h("a", { href: comparison, "aria-label": `Compare with ${title}` }, "Compare")],
    ),
    reasons("Alike:", alike),
    reasons("Unlike:", unlike),
  );
}

/** @param {{ id: string, url: URL }} props */
export function RelativesPage({ id, url }) {
  const { data: game, error } = useGame(id, url);
  const found = useLoad(
    async (signal) => game && { ...game, ...(await post("atlas/relatives", game.choice, signal)) },
    [game],
  );
  useTitle(game && `Relatives of ${game.rules.title}`);
  const problem = error ?? found.error;
  if (!found.data || problem) return h(Loading, { error: problem });

  const { rules, choice, relatives, links, advice } = found.data;
  const nearest = relatives.map((relative) =>
    h(Nearest, { relative, comparison: linkTo("compare", choice, { with: relative.id }) }),
  );
  return h(
    "article",
    { class: "page atlas" },
    h(
      "header",
      null,
      h("p", { class: "eyebrow" }, origin(rules)),
      h("h1", null, `Relatives of ${rules.title}`),
      h(
        "p",
        { class: "actions" },
        h("a", { class: "button", href: linkTo("games", choice) }, "Rules and sources"),
        h("a", { class: "button", href: linkTo("compare", choice) }, "Compare"),
        h("a", { class: "button", href: pageAt("tree", { game: rules.id }) }, "On the tree"),
      ),
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        null,
        h(DrawnLinks, { links }),
        h(
          "section",
          null,
          h("h2", null, "The nearest games"),
          h(
            "p",
            { class: "quiet" },
            "By their rules alone: 0 is alike on every point, and 1 on none. Likeness is not descent.",
          ),
          h("ol", { class: "entries" }, nearest),
        ),
      ),
      h(AdviceList, { advice }),
    ),
  );
}
