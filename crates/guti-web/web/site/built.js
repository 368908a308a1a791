// What `scripts/site` has put into this copy of the site.

/**
 * @typedef {object} Built
 * @property {import("../lib/types.js").Settings} settings
 * @property {string[]} pages
 * @property {[id: string, text: string][]} own The curator's rule files.
 */

/** @type {Built} */
// @ts-expect-error: the bundler writes its value here.
export const BUILT = GUTI_BUILT;

/** Every script is built into one folder, beside the modules. @param {string} name */
export const builtFile = (name) => new URL(name, import.meta.url).href;
