// Moves between pages without loading them afresh.

import { Store } from "./store.js";

/** The address that was last gone to. A page may rewrite the address bar without changing this. */
export const route = new Store(new URL(location.href));

/** @param {string} address @param {"push" | "replace"} [how] */
export function go(address, how = "push") {
  const path = location.pathname;
  rewrite(address, how);
  if (location.pathname !== path) scrollTo(0, 0);
  route.set(new URL(location.href));
}

/** @param {string} address @param {"push" | "replace"} how */
export function rewrite(address, how) {
  try {
    history[how === "push" ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Safari refuses more than a hundred changes in a few seconds. The next one catches up.
  }
}

/** Whether a click is meant for this tab, and not for a new one. @param {MouseEvent} event */
export function isPlainClick(event) {
  return event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}

addEventListener("popstate", () => route.set(new URL(location.href)));

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || !isPlainClick(event) || link.hasAttribute("download")) return;
  if (link.origin !== location.origin || /^\/(api|app)\//.test(link.pathname)) return;
  event.preventDefault();
  go(link.href);
});
