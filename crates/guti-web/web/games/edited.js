import { pathOf } from "../lib/address.js";
import { h } from "../vendor/preact.js";

/**
 * An address carries its own copy of a user's rule file, so a reload would hide an edit without this.
 * @param {{ rules: import("../lib/types.js").Rules, section: string, query?: Record<string, string> }} props
 */
export function Edited({ rules, section, query }) {
  if (!rules.edited) return null;
  // A link with no fields is a new game, where none at all would be the unfinished one.
  const href = `${pathOf(section, rules.id, query)}#v=1`;
  return h(
    "p",
    { class: "notice hint edited" },
    "This page has another version of the rule file than the games folder does. ",
    h("a", { href }, section === "play" ? "Start a game with the folder's version" : "Use the folder's version"),
  );
}
