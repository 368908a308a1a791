// All the games as a tree of likeness.

import { get } from "../lib/api.js";
import { download } from "../lib/download.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Button, Loading } from "../lib/parts.js";
import { settings } from "../lib/settings.js";
import { dotted } from "../lib/words.js";
import { h, useEffect } from "../vendor/preact.js";
import { GameName } from "./parts.js";

/** @param {{ url: URL }} props */
export function TreePage({ url }) {
  const { data, error } = useLoad((signal) => get("atlas/tree", {}, signal), []);
  useTitle("A tree of the games");
  useEffect(() => document.querySelector(".tree [aria-current]")?.scrollIntoView({ block: "center" }), [data]);
  if (!data) return h(Loading, { error });

  const { caution, games, joins } = data.tree;
  // A row is one unit high, and the distances run from 1 on the left to 0 on the right.
  const branches = joins.map(
    ({ distance, first, from }) => `M${1 - from[0]} ${first[0] + 0.5}H${1 - distance}V${first[1] + 0.5}H${1 - from[1]}`,
  );
  const names = games.map(({ id, title, kind, place }) =>
    h(
      "li",
      { "aria-current": id === url.searchParams.get("game") || undefined },
      h(GameName, { id, section: "relatives" }, title),
      h("small", null, ` ${dotted([kind, place])}`),
    ),
  );
  const files = [
    ["SVG", data.svg],
    ["CSV", `\ufeff${data.csv}`],
  ].map(([kind, text]) =>
    h(Button, { icon: "download", onClick: () => download(`tree.${kind.toLowerCase()}`, text) }, kind),
  );
  return h(
    "article",
    { class: "page atlas" },
    h(
      "header",
      null,
      h("h1", null, "A tree of the games"),
      h("p", { class: "lead" }, caution),
      h("p", { class: "quiet" }, "The further to the right two branches meet, the more alike their games are."),
      !settings.value?.kiosk && h("p", { class: "actions" }, files),
    ),
    h(
      "div",
      { class: "tree" },
      h(
        "p",
        { class: "scale" },
        ["1", "0.5", "0"].map((mark) => h("span", null, mark)),
      ),
      h("p", { class: "scale" }, "distance"),
      h(
        "svg",
        { viewBox: `0 0 1 ${games.length}`, preserveAspectRatio: "none", "aria-hidden": true },
        h("path", { d: branches.join("") }),
      ),
      h("ol", null, names),
    ),
  );
}
