// What to do now, and what has just happened and why.

import { Emblem } from "../board/artwork.js";
import { isBetweenRounds } from "../board/outlines.js";
import { trouble } from "../lib/api.js";
import { SITE } from "../lib/backend.js";
import { useStore } from "../lib/hooks.js";
import { isPlainClick } from "../lib/router.js";
import { capitalised, count, dotted } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { choiceOf, linkTo } from "./link.js";
import { namesOf, useNames } from "./notation.js";
import { Notice } from "./notice.js";
import { movePrompt, promptButton, sowingNow, wordButton } from "./prompts.js";
import { resultInWords } from "./result.js";
import { RoundOver, verdictOf } from "./rounds.js";
import { isPerson, PERFECT } from "./seating.js";

/** @import { Children, Remark, Rules, View } from "../lib/types.js" */
/** @import { Choosing } from "./choosing.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Props
 * @property {Pick<Session, "value" | "at" | "skip" | "browse" | "play" | "tell" | "upTo"> & Partial<Pick<Session, "playOnFromHere">>} session
 * @property {View} view
 * @property {Rules} rules
 * @property {Choosing} choosing
 * @property {import("./solve.js").Solving} [solving]
 * @property {import("./facing.js").Facing} facing
 * @property {(opening: import("./tabs.js").Opening) => void} open
 */

/** Sentences, each followed by a link to its rule. @param {Remark[]} remarks @param {Props} props */
function sentences(remarks, { view, rules, open }) {
  return remarks.map(({ text: words, rule }) => {
    const text = namesOf(view).say(words);
    const number = rules.rules.findIndex((each) => each.id === rule) + 1;
    if (!rule || !number) return `${capitalised(text)} `;
    const href = linkTo("games", choiceOf(view.saved), { rule });
    /** @param {MouseEvent} event */
    const onClick = (event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      open({ tab: "Rules", id: rule });
    };
    return [
      `${capitalised(text).replaceAll("`", "")} `,
      h("a", { class: "rule-link", href, onClick }, `Rule\u00a0${number}`),
      " ",
    ];
  });
}

/** The prompt, and the buttons that go with it. @param {Props} props @returns {[Children, ...Children[]]} */
function prompt(props) {
  const { session, view, choosing } = props;
  const { frame, laps = 0 } = session.value;
  if (frame && view.board.family === "sowing") {
    return [sowingNow(frame, laps), promptButton("Skip", () => session.skip())];
  }
  if (trouble.value && session.value.busy) return [SITE ? "Waiting for the game…" : "Waiting for the server…"];
  if (session.at !== undefined && !choosing.path.length) {
    const where = view.at ? `After move ${view.at} of ${view.movers.length}.` : "At the start.";
    return [
      where,
      session.playOnFromHere && promptButton("Play on from here", () => session.playOnFromHere?.()),
      promptButton("Back to the latest", () => session.browse(Infinity)),
    ];
  }
  if (session.value.waiting) return [session.value.waiting];
  if (!isPerson(view)) return [frame ? "The computer moves." : "The computer is thinking…"];
  if (view.legal.length === 1 && !view.legal[0].path.length)
    return [sentences(view.legal[0].remarks, props), wordButton(session, view.legal[0])];
  return movePrompt(props, ({ holder, name }) => (holder === "you" ? "Your move." : `${capitalised(name)} to move.`));
}

/** Stays until a person has moved. @param {Props} props */
function welcome({ view, rules, open }) {
  const onClick = () => open({ tab: "Learn", id: "" });
  return h(
    "p",
    { class: "welcome" },
    `New to ${rules.name}? `,
    h("a", { href: linkTo("learn", choiceOf(view.saved)) }, "Learn it by playing"),
    ", or read ",
    h("button", { class: "link", type: "button", onClick }, "how to play."),
  );
}

/** Says so where the perfect level cannot live up to its name. @param {Props} props */
function shortfall({ view, solving, open }) {
  const status = solving?.status;
  if (!status || status.perfect || view.result || !view.players.some(({ level }) => level === PERFECT)) return null;
  const words = status.solution
    ? "The computer is perfect only where its table reaches, and elsewhere searches as level 5 does. "
    : SITE
      ? "Perfect play needs the full program, so the computer searches as level 5 does. "
      : "This game is not solved yet, so the computer searches as level 5 does. ";
  const onClick = () => open({ tab: "Solve", id: "" });
  const link = h("button", { class: "link", type: "button", onClick }, "About solving");
  return h("p", { class: "quiet" }, words, link);
}

/** The round, and what the rarer marks on the board mean. @param {View} view */
function boardNotes(view) {
  const { board, players } = view;
  if (board.family === "hunt") {
    const barred = players.filter(({ id }) => board.points.some((point) => point.barred.includes(id)));
    return dotted([
      !!board.moves_left && `${count(board.moves_left, "move")} left in the game.`,
      ...barred.map(({ name }) => `The ${name} may not enter a barred circle.`),
    ]);
  }
  const holes = board.rows.flat();
  return dotted([
    !!board.round && `Round ${board.round}`,
    holes.some(({ closed }) => closed) && "Holes with a lid are closed",
    holes.some(({ number }) => number) && !namesOf(view).areTheirs && "# marks the number of a hole",
    holes.some(({ house }) => house) && "A square hole is a house",
  ]);
}

/** @param {Props} props */
export function Commentary(props) {
  const { session, view } = props;
  const { notice, frame } = session.value;
  const isHalted = isBetweenRounds(view) && !frame && session.at === undefined;
  const verdict = isHalted ? verdictOf(view) : undefined;
  useStore(trouble);
  const { say } = useNames(view);
  const comments = view.record?.comments.filter(({ after }) => after === view.at) ?? [];
  const status = () => {
    if (view.result) {
      const why = h("p", null, sentences(view.result.remarks, props), view.record?.caveat);
      return h("div", { class: "ending" }, h("h2", null, resultInWords(view)), why);
    }
    if (isHalted) return h(RoundOver, { view }, verdict && sentences([verdict], props));
    const [words, ...buttons] = prompt(props);
    return h("div", { class: "prompt" }, h("p", null, typeof words === "string" ? say(words) : words), buttons);
  };
  const notes = !view.result && !isBetweenRounds(view) && boardNotes(view);
  const told = view.told.map(({ number, side, remarks }) =>
    h(
      "li",
      { key: number },
      h(Emblem, { side: view.players.find((player) => player.id === side) ?? view.players[0] }),
      h(
        "p",
        null,
        sentences(
          remarks.filter((remark) => remark !== verdict),
          props,
        ),
      ),
    ),
  );
  return h(
    "div",
    { class: "commentary", role: "region", "aria-label": "Commentary", tabindex: 0 },
    h(
      "div",
      { class: "now" },
      notice && h(Notice, { notice }, sentences([notice], props)),
      status(),
      !frame && comments.map(({ text }) => h("blockquote", { class: "notice hint" }, text)),
      notes && h("p", { class: "quiet board-notes" }, notes),
    ),
    shortfall(props),
    !view.result && !view.movers.some((side) => isPerson(view, side)) && welcome(props),
    told.length > 0 && h("ol", { class: "told", "aria-label": "The latest moves" }, told),
  );
}
