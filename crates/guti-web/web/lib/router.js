// Moves between pages without loading them afresh.

import { isPage, pageAt } from "./address.js";
import { recall } from "./storage.js";
import { Store } from "./store.js";

/** The address that was last gone to. A page may rewrite the address bar without changing this. */
export const route = new Store(new URL(location.href));

/** @param {string} address @param {"push" | "replace"} [how] */
export function go(address, how = "push") {
  const path = location.pathname;
  if (how === "push") rewrite(location.href, "replace");
  rewrite(address, how);
  if (location.pathname !== path) scrollTo(0, 0);
  route.set(new URL(location.href));
}

/** @param {string} address @param {"push" | "replace"} how */
export function rewrite(address, how) {
  try {
    history[how === "push" ? "pushState" : "replaceState"]({ visit: recall("visit"), scroll: scrollY }, "", address);
  } catch {
    // Safari refuses more than a hundred changes in a few seconds. The next one catches up.
  }
}

/** The same page with another query. An empty value removes its key. @param {URL} url @param {Record<string, string>} changes */
export function withQuery(url, changes) {
  const next = new URL(url);
  for (const [key, value] of Object.entries(changes)) {
    if (value) next.searchParams.set(key, value);
    else next.searchParams.delete(key);
  }
  return next.pathname + next.search;
}

/** Whether a click is meant for this tab, and not for a new one. @param {MouseEvent} event */
export function isPlainClick(event) {
  return event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}

/** Goes to the address in the bar, unless an earlier visitor to a kiosk left it in the history. */
function arrive() {
  const { visit = recall("visit"), scroll = 0 } = history.state ?? {};
  if (visit !== recall("visit")) return go(pageAt(""), "replace");
  if (!history.state) rewrite(location.href, "replace");
  if (location.pathname !== route.value.pathname) scrollWhenLoaded(scroll);
  route.set(new URL(location.href));
}

/** The browser restores its place too early, before the page has its data. @param {number} top */
function scrollWhenLoaded(top) {
  const growth = new ResizeObserver(() => scrollTo(0, top));
  growth.observe(document.body);
  setTimeout(() => growth.disconnect(), 1000);
}

arrive();
addEventListener("popstate", arrive);

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || !isPlainClick(event) || link.hasAttribute("download")) return;
  if (!isPage(link)) return;
  event.preventDefault();
  go(link.href);
});
