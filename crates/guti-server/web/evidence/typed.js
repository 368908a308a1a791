import { h, useEffect, useRef } from "../vendor/preact.js";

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
