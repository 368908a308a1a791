// The fields of a search that is kept in the address.

import { h, useEffect, useRef } from "../vendor/preact.js";

const TYPING_MS = 250;

/**
 * A field that takes on `value` only when that changes, so that a redraw does not wipe what is half typed.
 * @param {{ label: string, value: string, look?: string, input: object }} props
 */
export function Typed({ label, value, look, input }) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => {
    if (ref.current && ref.current.value.trim() !== value) ref.current.value = value;
  }, [value]);
  return h("label", { class: look }, label, h("input", { ...input, ref }));
}

/** Searches once the typing pauses. @param {{ words: string, search: (words: string) => void }} props */
export function SearchBox({ words, search }) {
  const timer = useRef(/** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined));
  useEffect(() => () => clearTimeout(timer.current), []);
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onInput = ({ currentTarget: { value } }) => {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => search(value.trim()), TYPING_MS);
  };
  const input = { type: "search", maxlength: 500, placeholder: "A game, a place, a word", onInput };
  return h(Typed, { label: "Search", look: "field", value: words, input });
}

/**
 * A filter's menu. Each option is a value and its text; a value that only the address has is added.
 * @param {{ label: string, value: string, none?: string, options: string[][], choose: (value: string) => void }} props
 */
export function Menu({ label, value, none = "Any", options, choose }) {
  const isListed = !value || options.some(([each]) => each === value);
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onChange = (event) => choose(event.currentTarget.value);
  const all = [["", none], ...(isListed ? [] : [[value, value]]), ...options];
  const choices = all.map(([each, text]) => h("option", { key: each, value: each }, text));
  return h("label", { class: "field" }, label, h("select", { value, onChange }, choices));
}
