// Small pieces that many pages use.

import { h, useEffect, useRef } from "../vendor/preact.js";
import { pageAt } from "./address.js";
import { useTitle } from "./hooks.js";
import { settings } from "./settings.js";
import { capitalised } from "./words.js";

/** @import { Children } from "./types.js" */

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  flip: "M8 20V4M4 8l4-4 4 4m4-4v16m-4-4 4 4 4-4",
  resign: "M6 21V4m0 1c4-2 7 3 13 0v9c-6 3-9-2-13 0",
  agree: "M5 9h14M5 15h14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "m6 6 12 12M18 6 6 18",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  first: "M6 5v14M18 6l-6 6 6 6",
  back: "m15 6-6 6 6 6",
  forward: "m9 6 6 6-6 6",
  last: "M18 5v14M6 6l6 6-6 6",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13m-4 4-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  play: "M8 5v14l11-7z",
  edit: "m4 20 1-4L16 5l3 3L8 19zM14 7l3 3",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {{ name: IconName }} props */
export function Icon({ name }) {
  return h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

/**
 * A button that is `off` keeps the keyboard's focus, which a disabled one would drop.
 * @param {{ onClick: () => void, icon?: IconName, off?: boolean, look?: string, label?: string, children?: Children }} props
 */
export function Button({ onClick, icon, off, look = "", label, children }) {
  return h(
    "button",
    {
      class: `button ${look}`,
      type: "button",
      "aria-disabled": off || undefined,
      "aria-label": label,
      title: label,
      onClick: () => off || onClick(),
    },
    icon && h(Icon, { name: icon }),
    children,
  );
}

/** Just over the limit of a saved game or rule file, so that a larger one is refused without all being read. */
export const MOST_BYTES = 1_100_000;

/** @param {{ onFiles: (files: File[]) => void, multiple?: boolean, children?: Children }} props */
export function FileButton({ onFiles, multiple, children }) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onChange = ({ currentTarget: input }) => {
    const files = [...(input.files ?? [])];
    // Emptied, so that the same file can be chosen again.
    input.value = "";
    if (files.length) onFiles(files);
  };
  const input = h("input", { class: "unseen", type: "file", multiple, onChange });
  return h("label", { class: "button" }, h(Icon, { name: "upload" }), children, input);
}

/** Plain text in a kiosk. @param {{ href: string, children?: Children }} props */
export function OutsideLink({ href, children }) {
  if (settings.value?.kiosk ?? true) return h("span", null, children);
  return h("a", { href, rel: "noreferrer", target: "_blank" }, children);
}

/** An error from the server. One that shows a line of a file needs its columns to line up. @param {{ text: string }} props */
export function Message({ text }) {
  return h("p", { class: text.includes("\n") ? "message snippet" : "message" }, capitalised(text));
}

/** @param {{ title: string, message: string, children?: Children }} props */
export function Failure({ title, message, children }) {
  useTitle(title);
  return h(
    "div",
    { class: "page failure" },
    h("h1", null, title),
    h(Message, { text: message }),
    h("p", { class: "actions" }, children, h("a", { class: "button", href: pageAt("") }, "See the games")),
  );
}

/** Stands in for a page until its data has come. @param {{ error?: string }} props */
export function Loading({ error }) {
  if (error) return h(Failure, { title: "This page cannot be shown", message: error });
  return h("p", { class: "page loading" }, "Loading…");
}

/** @param {{ title: string, onClose: () => void, children?: Children }} props */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => void setTimeout(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return h("dialog", { ref: dialog, "aria-label": title, onClose }, h("h2", null, title), children);
}

/**
 * One of a few, as a row of buttons.
 * @template T
 * @param {{ legend: string, options: [T, Children][], value: T, onChange: (value: T) => void }} props
 */
export function Options({ legend, options, value, onChange }) {
  const option = (/** @type {[T, Children]} */ [each, label]) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name: legend, checked: each === value, onChange: () => onChange(each) }),
      h("span", null, label),
    );
  return h("fieldset", { class: "options" }, h("legend", null, legend), h("div", null, options.map(option)));
}
