// Clears the screen for the next visitor.

import { h, useEffect, useRef } from "../vendor/preact.js";
import { pageAt, segmentsOf } from "./address.js";
import { get } from "./api.js";
import { rewrite } from "./router.js";
import { forgetVisitor, remember } from "./storage.js";

const WARNING_SECONDS = 20;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel"];

/** @param {{ seconds: number, hasGames: boolean }} props `hasGames` is whether a visitor had played here before the page was loaded. */
export function IdleReset({ seconds, hasGames }) {
  const warning = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    // Only a popover is drawn over an open dialog.
    const setWarning = (/** @type {boolean} */ isOn) => warning.current?.togglePopover(isOn);
    /** @type {ReturnType<typeof setTimeout>[]} */
    let timers = [];
    const reset = async () => {
      // With the server away, loading the page again would leave the browser's error on show.
      await get("settings", {});
      forgetVisitor();
      remember("visit", `${Date.now()}`);
      rewrite(pageAt(""), "replace");
      location.reload();
    };
    const wake = () => {
      timers.forEach(clearTimeout);
      setWarning(false);
      timers = [
        setTimeout(() => setWarning(true), (seconds - WARNING_SECONDS) * 1000),
        setTimeout(reset, seconds * 1000),
      ];
    };
    for (const sign of SIGNS_OF_LIFE) addEventListener(sign, wake, { capture: true, passive: true });
    // The front page waits for its next visitor as it is.
    if (segmentsOf(location).length || hasGames) wake();
  }, []);
  const text = `Still there? Touch the screen to go on, or it starts afresh in ${WARNING_SECONDS} seconds.`;
  return h("div", { class: "trouble idle", role: "alert", popover: "manual", ref: warning }, h("p", null, text));
}
