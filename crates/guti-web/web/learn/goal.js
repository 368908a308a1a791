import { capitalised } from "../lib/words.js";
import { h } from "../vendor/preact.js";

/** A lone person's goal, or each side's if they differ. @param {{ view: import("../lib/types.js").View, isSeated?: boolean }} props */
export function Goal({ view: { players }, isSeated }) {
  const people = players.filter(({ level }) => !isSeated || !level);
  const isOne = people.length === 1 || players[0].goal === players[1].goal;
  /** @param {string} whose @param {string} goal */
  const part = (whose, goal) => h("span", null, h("strong", null, `${whose}: `), goal, " ");
  const parts = isOne
    ? part("Goal", (people[0] ?? players[0]).goal)
    : players.map(({ name, goal }) => part(capitalised(name), goal));
  return h("p", { class: "aim" }, parts);
}
