// What a game's page shows while its engine is on the way.

import { AnyBoard } from "../board/board.js";
import { SITE } from "../lib/backend.js";
import { Loading } from "../lib/parts.js";
import { h } from "../vendor/preact.js";
import { useLayout } from "./use-board.js";

/** @param {{ title: string } & NonNullable<typeof SITE>["pictures"][string]} props */
function FirstSight({ title, board, sides }) {
  const { ref, standing, look } = useLayout(board);
  return h(
    "div",
    { class: "page play" },
    h(
      "header",
      { class: "title" },
      h("h1", null, title),
      h("p", { class: "aim", role: "status" }, "Getting the game ready…"),
    ),
    h(
      "div",
      { class: `${look} waiting`, ref, "data-busy": true },
      h(
        "div",
        { class: "stand" },
        h(AnyBoard, { board, sides, standing, label: `The board of ${title} at the start` }),
      ),
    ),
  );
}

/** A static site has the board at the start in its page. @param {{ id: string, error?: string }} props */
export function Waiting({ id, error }) {
  const game = SITE?.games.find((each) => each.id === id);
  return SITE && game && !error ? h(FirstSight, { title: game.title, ...SITE.pictures[id] }) : h(Loading, { error });
}
