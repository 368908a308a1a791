// The list of moves, for going back and forth through a game.

import { Emblem } from "../board/artwork.js";
import { Button } from "../lib/parts.js";
import { count } from "../lib/words.js";
import { h, useEffect, useRef } from "../vendor/preact.js";
import { NotationChoice, useNames } from "./notation.js";
import { Review, SIGNS } from "./review.js";
import { roundOf } from "./rounds.js";

/** Moves that were taken back or replaced. @param {{ session: import("./session.js").Session, view: import("../lib/types.js").View }} props */
export function OtherLines({ session, view }) {
  const [moves, { label }] = [view.saved.moves ?? [], useNames(view)];
  const items = session.keeper.otherLines.map((line) => {
    const theirs = line.moves ?? [];
    const first = theirs.findIndex((move, index) => move !== moves[index]);
    if (first < 0) return null;
    const words = `${first + 1}. ${label(theirs.slice(first, first + 3).join(" "))}${theirs.length > first + 3 ? " …" : ""}`;
    const link = h("button", { class: "link", type: "button", onClick: () => session.returnTo(line) }, words);
    return h("li", null, link, ` (${count(theirs.length, "move")} in all)`);
  });
  if (!items.some(Boolean)) return null;
  return h(
    "section",
    { class: "tool", "aria-label": "Other lines" },
    h("h3", null, "Other lines"),
    h("p", { class: "quiet" }, "These moves were taken back or replaced. Choose a line to return to it."),
    h("ul", { class: "other-lines" }, items),
  );
}

/** @param {{ tags: string[][] }} props */
function Tags({ tags }) {
  const rows = tags.map(([name, value]) => [h("dt", null, name), h("dd", null, value)]);
  return (
    rows.length > 0 && h("details", { class: "tags" }, h("summary", null, "The record's tags"), h("dl", null, rows))
  );
}

/**
 * @param {object} props
 * @param {Pick<import("./session.js").Session, "at" | "browse">} props.session
 * @param {import("../lib/types.js").View} props.view
 * @param {import("./review.js").Reviewing} [props.reviewing]
 * @param {import("../lib/types.js").Children} [props.children] They follow the list.
 */
export function Moves({ session, view, reviewing, children }) {
  const names = useNames(view);
  const list = useRef(/** @type {HTMLOListElement | null} */ (null));
  useEffect(() => {
    const [box, current] = [list.current, list.current?.querySelector("[aria-current=true]")];
    if (!box || !(current instanceof HTMLElement)) return;
    // Scrolls the list alone, which `scrollIntoView` would not.
    box.scrollTop = Math.max(
      current.offsetTop - box.clientHeight + 2 * current.offsetHeight,
      Math.min(box.scrollTop, current.offsetTop),
    );
    if (box.contains(document.activeElement)) current.focus({ preventScroll: true });
  }, [view.at]);
  const moves = view.saved.moves ?? [];
  const more = [h(NotationChoice, { view }), h(Tags, { tags: view.record?.tags ?? [] }), children];
  const commented = new Set(view.record?.comments.map(({ after }) => after));
  const none = "No moves yet. They will be listed here, and you can go back to any of them.";
  if (!moves.length) return [h("p", { class: "quiet" }, none), more];

  const browse = (/** @type {number} */ at) => session.browse(at);
  /** On a phone the review is far below the board. @param {number} at @param {string} [words] */
  const showOnBoard = (at, words) => {
    session.browse(at, words);
    document.querySelector(".stand")?.scrollIntoView({ block: "nearest" });
  };
  const by = (/** @type {number} */ change) => browse((session.at ?? moves.length) + change);
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const change = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!change || event.altKey) return;
    event.preventDefault();
    by(change);
  };
  const deals = (/** @type {number} */ upTo) => moves.slice(0, upTo).filter((move) => move === "deal").length;
  const items = moves.map((move, index) => {
    const round = move === "deal" && roundOf(view) - deals(view.at) + deals(index + 1);
    const side = view.players.find((player) => player.id === view.movers[index]) ?? view.players[0];
    const mark = reviewing?.verdicts[index]?.mark;
    const tabindex = index + 1 === Math.max(view.at, 1) ? 0 : -1;
    return h(
      "li",
      { key: index, class: round ? "deal" : undefined },
      h(
        "button",
        {
          type: "button",
          tabindex,
          "aria-current": view.at === index + 1,

          onClick: () => browse(index + 1),
        },
        h("small", null, `${index + 1}.`),
        h(Emblem, { side }),
        h("span", null, names.moves[index], round && ` round ${round}`, mark && h("b", null, SIGNS[mark])),
        commented.has(index + 1) && h("span", { class: "commented", role: "img", "aria-label": "with a comment" }, "✎"),
        h("span", { class: "unseen" }, `by ${side.name}${mark ? `, a ${mark}` : ""}`),
      ),
    );
  });
  const [atStart, atEnd] = [view.at === 0, view.at === moves.length];
  return [
    h(
      "div",
      { class: "stepper", onKeyDown },
      h(Button, { icon: "first", label: "The start", off: atStart, onClick: () => by(-Infinity) }),
      h(Button, { icon: "back", label: "One move back", off: atStart, onClick: () => by(-1) }),
      h(Button, { icon: "forward", label: "One move on", off: atEnd, onClick: () => by(1) }),
      h(Button, { icon: "last", label: "The latest move", off: atEnd, onClick: () => by(Infinity) }),
    ),
    h("ol", { class: "moves", ref: list, "aria-label": "Moves", onKeyDown }, items),
    more,
    reviewing && h(Review, { view, reviewing, browse: showOnBoard }),
  ];
}
