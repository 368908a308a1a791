// "How to play", as a game's own page and the board's first tab show it.

import { AnyBoard } from "../board/board.js";
import { pathOf } from "../lib/address.js";
import { get, post } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { capitalised } from "../lib/words.js";
import { linkTo } from "../play/link.js";
import { h, useMemo } from "../vendor/preact.js";
import { marksOf, SmallPrint, Steps } from "./steps.js";

/** @import { Rules, SavedGame } from "../lib/types.js" */

/** The lesson for some rules, with the board at their start. @param {SavedGame} choice @param {AbortSignal} signal */
export async function fetchLesson(choice, signal) {
  const [lesson, start] = await Promise.all([
    post("lesson", choice, signal),
    post("view", { saved: choice, path: [] }, signal),
  ]);
  return { lesson, start: start.board, sides: start.players };
}

/** @param {{ rules: Rules, choice: SavedGame, flipped?: boolean }} props */
export function HowToPlay({ rules, choice, flipped }) {
  const { data, error } = useLoad(
    async (signal) => {
      const [drawing, { puzzles }] = await Promise.all([fetchLesson(choice, signal), get("puzzles", {}, signal)]);
      return { drawing, hasPuzzles: rules.built_in && puzzles.some(({ game }) => game === rules.id) };
    },
    [rules.fingerprint],
  );
  const contents = (/** @type {NonNullable<typeof data>} */ { drawing }) => {
    const { lesson, start, sides } = drawing;
    const letters = marksOf(lesson, lesson.also);
    const marked = h(AnyBoard, {
      board: start,
      sides,
      flipped,
      marks: { letters },
      label: "The marks that these rules speak of",
    });
    return [
      h(Steps, { ...drawing, flipped }),
      h(
        "details",
        null,
        h("summary", null, "Finer points"),
        h(SmallPrint, { lesson }),
        letters.length > 0 && h("div", { class: "picture" }, marked),
      ),
    ];
  };
  // The page is drawn again for every frame of a move, and these boards need not be.
  const steps = useMemo(() => data && contents(data), [data, flipped]);
  return h(
    "section",
    { class: "how-to-play", "aria-busy": !data && !error },
    h(
      "header",
      null,
      h("h2", null, "How to play"),
      h("a", { class: "button small", href: linkTo("learn", choice) }, "Try it step by step"),
    ),
    error ? h("p", { class: "notice refusal" }, capitalised(error)) : steps,
    data?.hasPuzzles && h("p", null, "Got it? ", h("a", { href: pathOf("puzzle", rules.id) }, "Try the puzzles"), "."),
  );
}
