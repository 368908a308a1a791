// What a player must know about how the game on the board is kept.

import { pathOf } from "../lib/address.js";
import { settings } from "../lib/settings.js";
import { h } from "../vendor/preact.js";

/** @param {{ keeper: import("./keeper.js").Keeper }} props */
export function KeepingNotices({ keeper: { problem, further } }) {
  const meanwhile = "Until then, copy the game's link or download it, under More.";
  return [
    problem &&
      !settings.value?.kiosk &&
      h(
        "p",
        { class: "notice refusal edited", role: "alert" },
        `Your game is not being saved. ${problem} ${meanwhile}`,
      ),
    further &&
      h(
        "p",
        { class: "notice hint edited" },
        "This game went on from here. ",
        h("a", { href: pathOf("play", further.game) + further.link }, "Go to its latest move"),
      ),
  ];
}
