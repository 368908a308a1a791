// Opening a rule file of one's own, which then travels in its link.

import { pageAt } from "../lib/address.js";
import { post } from "../lib/api.js";
import { FileButton, Message, MOST_BYTES } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { choiceOf, linkTo } from "../play/link.js";
import { h, useState } from "../vendor/preact.js";

export function OpenRules() {
  const [error, setError] = useState("");
  if (settings.value?.kiosk) return null;
  const open = (/** @type {File[]} */ [file]) =>
    post("open-rules", file.slice(0, MOST_BYTES)).then(
      // A saved game is welcome here too.
      (saved) => go(saved.moves?.length ? linkTo("play", saved) : linkTo("games", choiceOf(saved))),
      (fault) => setError(fault.message.replaceAll("own.toml", () => file.name)),
    );
  return h(
    "section",
    { class: "own-rules" },
    h("h2", { class: "section-title" }, "A game of your own"),
    h(
      "p",
      { class: "actions" },
      h(FileButton, { onFiles: open }, "Open a rule file"),
      "It is not stored anywhere but in its link.",
    ),
    h(
      "p",
      null,
      "Have you a PGN or OGN file from a club or a site? ",
      h("a", { href: pageAt("records") }, "Open a game record"),
      ".",
    ),
    h("div", { role: "status" }, error && h("div", { class: "notice refusal" }, h(Message, { text: error }))),
  );
}
