// The rules in plain words, each with what it rests on.

import { classes } from "../lib/words.js";
import { h, useEffect, useRef } from "../vendor/preact.js";
import { Basis } from "./basis.js";

/** @import { Children, Rules } from "../lib/types.js" */

/** "Reading: As Ludii plays it", or the answers that differ from the default. @param {Rules} rules */
export function readingInWords(rules) {
  if (rules.reading_title) return `Reading: ${rules.reading_title}`;
  const changed = rules.questions.filter((question) => question.answer !== question.default);
  return `Own reading: ${changed.map(({ id, answer }) => `${id} = ${answer}`).join(", ")}`;
}

/**
 * @param {object} props
 * @param {Rules} props.rules
 * @param {{ id: string } | null} [props.sought] A rule to bring into view. Each new object does so again.
 * @param {(id: string) => void} props.showQuestion
 * @param {(text: string) => string} [props.reword] Makes a rule fit the board as it is shown.
 * @param {Children} [props.children] Shown within the rule sought.
 */
export function RuleList({ rules, sought, showQuestion, reword = (text) => text, children }) {
  const found = useRef(/** @type {HTMLLIElement | null} */ (null));
  useEffect(() => {
    found.current?.focus({ preventScroll: true });
    found.current?.scrollIntoView({ block: "nearest" });
  }, [sought]);
  const items = rules.rules.map((rule) => {
    const isSought = rule.id === sought?.id;
    const doubts = rules.questions.filter((question) => rule.questions.includes(question.id));
    return h(
      "li",
      { key: rule.id, class: classes({ sought: isSought }), ref: isSought ? found : undefined, tabindex: -1 },
      h("p", null, reword(rule.text)),
      rule.grounds.map((ground) => h(Basis, { ground })),
      doubts.map(({ id, ask }) =>
        h("button", { class: "link doubt", type: "button", onClick: () => showQuestion(id) }, `Open question: ${ask}`),
      ),
      isSought && children,
    );
  });
  return h("ol", { class: "rules" }, items);
}
