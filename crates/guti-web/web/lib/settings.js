import { Store } from "./store.js";

/** How the server was started, or the site built. No page is drawn until it is known. */
export const settings = new Store(/** @type {import("./types.js").Settings | null} */ (null));

/** Whether the curator has left a game on show. @param {string} id */
export function isShown(id) {
  const games = settings.value?.games ?? [];
  return !games.length || games.some((shown) => shown.toLowerCase() === id.toLowerCase());
}

export function appName() {
  return settings.value?.title ?? "Guti";
}
