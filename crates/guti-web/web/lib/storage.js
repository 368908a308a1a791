// What this browser remembers. Storage may be full or forbidden, and the app works without it.

import { settings } from "./settings.js";

const PREFIX = "guti.1.";

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** For a preference, whose loss needs no warning. @param {string} key @param {string | null} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
  } catch {
    // The usual value will do.
  }
}

/**
 * Where games are kept. Each method throws if the browser refuses.
 * A kiosk uses its tab's own storage, so it neither shows nor erases what was played here when it was no kiosk.
 */
export const gameStorage = {
  area: () => (settings.value?.kiosk ? sessionStorage : localStorage),
  keys: () =>
    Object.keys(gameStorage.area()).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [])),
  get: (/** @type {string} */ key) => gameStorage.area().getItem(PREFIX + key),
  set: (/** @type {string} */ key, /** @type {string} */ text) => gameStorage.area().setItem(PREFIX + key, text),
  remove: (/** @type {string} */ key) => gameStorage.area().removeItem(PREFIX + key),
};

/** Forgets a kiosk's visitor. */
export function forgetVisitor() {
  for (const key of ["level", "pace", "notation", "competition"]) remember(key, null);
  try {
    sessionStorage.clear();
  } catch {
    // Then nothing was remembered.
  }
}
