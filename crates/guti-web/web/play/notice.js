// A refusal or a hint. The page never scrolls to it, since that would move the board under a finger.

import { capitalised } from "../lib/words.js";
import { h, useEffect, useRef, useState } from "../vendor/preact.js";

/** @import { Children } from "../lib/types.js" */

/** The room that the controls may take at the foot of a phone's screen. */
const CONTROLS = 64;

/** Where its place is out of sight, a copy floats at the foot of the screen for a while. @param {{ notice: NonNullable<import("./session.js").Scene["notice"]>, children?: Children }} props */
export function Notice({ notice, children }) {
  const ref = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  const [hidden, setHidden] = useState(/** @type {object | null} */ (null));
  useEffect(() => {
    ref.current?.closest(".commentary")?.scrollTo(0, 0);
    const { top = 0, bottom = 0 } = ref.current?.getBoundingClientRect() ?? {};
    setHidden(top < 0 || bottom > innerHeight - CONTROLS ? notice : null);
  }, [notice]);
  const words = capitalised(notice.text);
  return [
    h("p", { class: `notice ${notice.kind}`, ref }, children ?? words),
    hidden === notice && h("p", { class: "floating", "aria-hidden": true, "data-words": words }),
  ];
}
