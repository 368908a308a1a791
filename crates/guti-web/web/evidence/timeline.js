// Records by period. Choosing a bar, or dragging across several, filters by date.

import { Typed } from "../lib/fields.js";
import { classes, count, years } from "../lib/words.js";
import { h, useState } from "../vendor/preact.js";

/** @import { Period } from "../lib/types.js" */
/** @import { Filters } from "./filters.js" */

/** @param {{ periods: Period[], undated: number, filters: Filters, filter: (changes: Filters) => void }} props */
export function Timeline({ periods, undated, filters, filter }) {
  const [sweep, setSweep] = useState(/** @type {number[] | null} */ (null));
  const [from, to] = [Number(filters.from ?? -Infinity), Number(filters.to ?? Infinity)];
  const isFiltered = "from" in filters || "to" in filters;
  const most = Math.max(1, ...periods.map((period) => period.records));

  /** @param {number[]} ends */
  const choose = (ends) => {
    const span = { from: `${periods[Math.min(...ends)].from}`, to: `${periods[Math.max(...ends)].to}` };
    filter(span.from === filters.from && span.to === filters.to ? { from: "", to: "" } : span);
  };
  /** @typedef {PointerEvent & { currentTarget: Element }} BarEvent */
  /** @param {BarEvent} event */
  const barAt = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(periods.length - 1, Math.max(0, Math.floor(((clientX - left) / width) * periods.length)));
  };
  const sweeping = {
    /** @param {BarEvent} event */
    onPointerDown: (event) => {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setSweep([barAt(event), barAt(event)]);
    },
    onPointerMove: (/** @type {BarEvent} */ event) => sweep && setSweep([sweep[0], barAt(event)]),
    onPointerUp: () => {
      if (sweep) choose(sweep);
      setSweep(null);
    },
    onPointerCancel: () => setSweep(null),
  };

  const bars = periods.map((period, index) => {
    const chosen = sweep
      ? Math.min(...sweep) <= index && index <= Math.max(...sweep)
      : isFiltered && period.to >= from && period.from <= to;
    const label = `${years(period.from, period.to)}: ${count(period.records, "record")}, ${count(period.games, "game")}`;
    return h(
      "button",
      {
        key: period.from,
        type: "button",
        title: label,
        "aria-pressed": chosen,
        // A pointer is followed by the row of bars; this is for keys and screen readers.
        onClick: (/** @type {MouseEvent} */ event) => event.detail === 0 && choose([index]),
      },
      h("span", { class: "unseen" }, label),
      h("span", { class: "figure", "aria-hidden": true }, period.records || ""),
      h("span", {
        class: "bar",
        style: { height: `${period.records && Math.max(3, (52 * period.records) / most)}px` },
      }),
      h(
        "span",
        { class: "year", "aria-hidden": true },
        Math.abs(period.from),
        h("small", null, period.from < 0 ? "BCE" : period.from < 1000 ? "CE" : ""),
      ),
    );
  });

  /** @param {string} key @param {string} label @param {number | undefined} usual */
  const field = (key, label, usual) => {
    /** @param {{ currentTarget: HTMLInputElement }} event */
    const onChange = ({ currentTarget: input }) =>
      input.reportValidity() && filter({ [key]: input.value && `${input.valueAsNumber}` });
    return h(Typed, {
      label,
      value: filters[key] ?? "",
      input: { type: "number", min: -99999, max: 9999, placeholder: `${usual ?? ""}`, onChange },
    });
  };
  return h(
    "section",
    { class: "timeline", "aria-label": "Timeline" },
    periods.length > 0 &&
      h(
        "div",
        {
          class: classes({ bars: true, filtered: isFiltered || sweep, dense: periods.length > 8 }),
          style: { "--periods": `${periods.length}` },
          ...sweeping,
        },
        bars,
      ),
    h(
      "div",
      { class: "years" },
      field("from", "From year", periods[0]?.from),
      field("to", "To year", periods.at(-1)?.to),
      h(
        "p",
        { class: "quiet" },
        "Drag across the bars. BCE years take a minus.",
        undated > 0 && ` Undated: ${undated}.`,
      ),
    ),
  );
}
