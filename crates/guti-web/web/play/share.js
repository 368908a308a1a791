// Taking a game away, and bringing one in.

import { post } from "../lib/api.js";
import { copyLink, Field } from "../lib/copying.js";
import { download } from "../lib/download.js";
import { Button, FileButton, Icon, MOST_BYTES } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { capitalised } from "../lib/words.js";
import { opener } from "../records/dropping.js";
import { h, useState } from "../vendor/preact.js";
import { choiceOf, linkTo } from "./link.js";

/** @import { Children, SavedGame, View } from "../lib/types.js" */

/** @param {{ saved: SavedGame, view: View, edit: () => void }} props */
export function Share({ saved, view, edit }) {
  const [news, setNews] = useState({ kind: "", text: "" });
  const link = location.origin + linkTo("play", saved);
  /** @param {() => Promise<string>} deed */
  const attempt = (deed) =>
    deed().then(
      (text) => setNews({ kind: "news", text }),
      (error) => setNews({ kind: "refusal", text: error.message }),
    );

  const save = async () => {
    const { name, text } = await post("save", saved);
    download(name, text);
    return `Downloaded ${name}. It opens here, or with guti play.`;
  };
  const saveRecord = async () => {
    const { name, text } = await post("write-record", { saved });
    download(name, text);
    return `Downloaded ${name}, for other programs.`;
  };
  const open = async (/** @type {File} */ file) => {
    if (/\.guti$/i.test(file.name)) go(linkTo("play", await post("open", file.slice(0, MOST_BYTES))));
    else await (await opener()).open(file);
    return "";
  };

  /** @param {string} title @param {Children[]} children */
  const section = (title, ...children) => h("section", { class: "tool" }, h("h3", null, title), ...children);
  const kiosk = settings.value?.kiosk;
  return [
    !kiosk &&
      section(
        "Keep or share this game",
        Field("Its link holds the moves and your answers", link),
        h(
          "p",
          { class: "actions" },
          h(Button, { icon: "link", onClick: () => attempt(() => copyLink(link)) }, "Copy link"),
          h(Button, { icon: "download", onClick: () => attempt(save) }, "Download"),
          h(Button, { icon: "download", onClick: () => attempt(saveRecord) }, "As a record"),
          h(FileButton, { onFiles: ([file]) => attempt(() => open(file)) }, "Open a saved game"),
        ),
        h(
          "div",
          { role: "status" },
          news.text && h("p", { class: `notice message ${news.kind}` }, capitalised(news.text)),
        ),
      ),
    section(
      "Position",
      Field("In notation", view.position),
      view.notation &&
        view.notation.position !== view.position &&
        Field("As other programs write it", view.notation.position),
      h("p", { class: "actions" }, h(Button, { icon: "edit", onClick: edit }, "Edit the position")),
    ),
    !kiosk &&
      section(
        "For a classroom",
        h(
          "p",
          { class: "actions" },
          h(
            "a",
            { class: "button", href: linkTo("print", choiceOf(saved)) },
            h(Icon, { name: "print" }),
            "Paper board and steps",
          ),
        ),
      ),
  ];
}
