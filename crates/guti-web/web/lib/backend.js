// Where the app's questions go: here, to `guti serve`. The static site is built with `site/backend.js` in this place.

/**
 * @typedef {object} Call
 * @property {string} name The route, without `/api/`.
 * @property {string} query
 * @property {string | ArrayBuffer} [body] JSON, or a file. A call without one is a GET.
 * @property {AbortSignal} [signal]
 */

/**
 * What a static site knows before its engine has arrived.
 * @typedef {object} Site
 * @property {string[]} pages The games that have pages of their own.
 * @property {import("./types.js").IndexEntry[]} games A few of them.
 * @property {import("./types.js").Answer<"pictures">["pictures"]} pictures Their boards.
 * @property {import("preact").FunctionComponent} Update Offers a newer version of the site, once there is one.
 * @property {<M>(fetchScript: () => Promise<M>) => Promise<M>} withEvidence Says why, if the evidence cannot be had.
 */

/** Null on a server. */
export const SITE = /** @type {Site | null} */ (null);

export const AWAY = "The server is not answering. Your game is safe, and goes on as soon as the server is back.";

/** Null if there is no answer, in which case the call may be made again. @param {Call} call */
export function ask({ name, query, body, signal }) {
  const headers = { "content-type": `application/${typeof body === "string" ? "json" : "octet-stream"}` };
  const request = body === undefined ? { signal } : { method: "POST", headers, body, signal };
  return fetch(`/api/${name}${query && "?"}${query}`, request).catch(() => null);
}
