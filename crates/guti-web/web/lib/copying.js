// Text for someone to take away.

import { h } from "../vendor/preact.js";

/** @param {string} label @param {string} value */
export function Field(label, value) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onFocus = (event) => event.currentTarget.select();
  return h("label", { class: "field" }, label, h("input", { type: "text", readonly: true, value, onFocus }));
}

/** Says that it is done, or throws. @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    return "The link is copied.";
  } catch {
    throw new Error("This browser does not let the page copy. Select the link and copy it yourself.");
  }
}
