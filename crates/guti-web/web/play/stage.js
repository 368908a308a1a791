// The board with its players, commentary and controls.

import { ENTRY } from "../board/controls.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { Commentary } from "./commentary.js";
import { useNames } from "./notation.js";
import { NextSteps } from "./result.js";
import { Toolbar } from "./toolbar.js";
import { useBoard } from "./use-board.js";

/** @import { Rules, View } from "../lib/types.js" */

/** On a screen lower than this, such as a phone on its side, the game needs all the height. */
const LOW = 480;

/**
 * @param {object} props
 * @param {import("./session.js").Session} props.session
 * @param {View} props.view
 * @param {Rules} props.rules
 * @param {(opening: import("./tabs.js").Opening) => void} props.open
 * @param {(facing: import("./facing.js").Facing) => void} props.onFacing
 * @param {() => void} props.review
 * @param {import("./solve.js").Solving} props.solving
 * @param {import("../board/worth.js").Worths} [props.worths]
 */
export function Stage({ session, view, rules, open, onFacing, review, solving, worths }) {
  const [turned, setTurned] = useState(false);
  const { ref, look, parts, choosing, facing } = useBoard(session, view, {
    name: rules.name,
    turned,
    worths,
    names: useNames(view),
  });
  useEffect(() => void (innerHeight < LOW && ref.current?.scrollIntoView()), []);
  useEffect(() => onFacing(facing), [facing.standing, facing.flipped]);
  return h(
    "div",
    { class: look, ref, "data-home": ENTRY, "data-busy": session.value.busy || undefined },
    parts,
    h(Commentary, { session, view, rules, choosing, facing, solving, open }),
    h(
      "div",
      { class: "controls" },
      h(NextSteps, { session, view, review }),
      h(Toolbar, { session, view, rules, choosing, flip: () => setTurned(!turned) }),
    ),
  );
}
