// The app's addresses, which on a static site can be under any folder.

import { SITE } from "./backend.js";

// These links are relative, and the address is about to change under them.
for (const link of document.querySelectorAll("link")) if (link.rel !== "stylesheet") link.href = `${link.href}`;

const FILES = new URL(".", /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]")).href);

/** The path of the front page. */
export const ROOT = new URL("..", FILES).pathname;

/** One of the app's own files, such as `icon.svg`. @param {string} path */
export function fileAt(path) {
  return new URL(path, FILES).pathname;
}

/** A page, such as `evidence/record`. A file host keeps each as a folder. @param {string} path @param {Record<string, string>} [query] */
export function pageAt(path, query = {}) {
  const text = `${new URLSearchParams(query)}`;
  return `${ROOT}${path}${SITE && path ? "/" : ""}${text && "?"}${text}`;
}

/** One game's page. A user's own game has no folder on a file host. @param {string} section @param {string} id @param {Record<string, string>} [query] */
export function pathOf(section, id, query = {}) {
  if (SITE && !SITE.pages.includes(id)) return pageAt(section, { game: id, ...query });
  return pageAt(`${section}/${encodeURIComponent(id)}`, query);
}

/** The parts of a path below the front page. @param {{ pathname: string }} url */
export function segmentsOf({ pathname }) {
  return pathname
    .slice(ROOT.length)
    .split("/")
    .filter((part) => part && part !== "index.html");
}

/** Whether a link leads to one of the app's pages. @param {{ origin: string, pathname: string }} url */
export function isPage({ origin, pathname }) {
  const isFile = pathname.startsWith(FILES.pathname) || pathname.startsWith(`${ROOT}api/`);
  return origin === location.origin && pathname.startsWith(ROOT) && !isFile;
}
