// The page on which a game is played.

import { origin } from "../games/cards.js";
import { Edited } from "../games/edited.js";
import { Goal } from "../learn/goal.js";
import { pathOf } from "../lib/address.js";
import { useStore, useTitle } from "../lib/hooks.js";
import { onDemand } from "../lib/on-demand.js";
import { Button, Failure } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { unfinished } from "../saved/games.js";
import { KeepingNotices } from "../saved/notices.js";
import { h, useLayoutEffect, useState } from "../vendor/preact.js";
import { choiceOf, fromLink, linkTo } from "./link.js";
import { Panel } from "./panel.js";
import { useReview } from "./review.js";
import { seatingOf, usualSeating } from "./seating.js";
import { Session } from "./session.js";
import { useSolving } from "./solve.js";
import { Stage } from "./stage.js";
import { focusBoard } from "./tabs.js";
import { PaceControl } from "./toolbar.js";
import { useValues, worths } from "./values.js";
import { Waiting } from "./waiting.js";

/** @import { Opening } from "./tabs.js" */

const Editor = onDemand(async () => (await import("./editor.js")).Editor);

/** @param {{ id: string, url: URL }} props */
export function PlayPage({ id, url }) {
  const [session] = useState(() => new Session());
  const { view, rules, failure } = useStore(session);
  const [opening, open] = useState(/** @type {Opening} */ ({ tab: "Learn" }));
  const [facing, setFacing] = useState({ standing: false, flipped: false });
  const [editing, setEditing] = useState(false);
  const solving = useSolving(view?.saved);
  const solved = solving.status?.progress ? null : solving.status?.solution;
  const reviewing = useReview(view?.saved ?? session.saved, solved);
  const values = useValues(session, opening.tab === "Solve", solved);
  useTitle(rules?.title);
  useLayoutEffect(() => {
    setEditing(false);
    // Whoever opens a record wants to go through its moves.
    if (/[=,]record:/.test(url.hash)) open({ tab: "Moves" });
    session.open(() => fromLink(id, url.hash || (unfinished(id)[0]?.link ?? "")) ?? { game: id }, usualSeating());
    return () => session.close();
  }, [url]);

  if (failure) {
    const own = unfinished(id).find(({ link }) => url.hash && link !== url.hash);
    // A link with no fields is a new game, where none at all would be the unfinished one.
    const onClick = () => go(pathOf("play", id) + (own?.link ?? "#v=1"));
    const retry =
      (url.hash || unfinished(id).length > 0) &&
      h(Button, { look: "primary", onClick }, own ? "Continue your own game" : "Start a new game");
    return h(Failure, { title: "This game cannot be opened", message: failure }, retry);
  }
  if (!view || !rules) return h(Waiting, { id });

  const review = () => {
    reviewing.start();
    open({ tab: "Moves", id: "" });
  };
  const edit = () => {
    session.halt();
    setEditing(true);
  };
  /** @param {Promise<void>} shown */
  const leaveEditor = (shown) => {
    setEditing(false);
    shown.then(focusBoard);
  };
  /** @param {string} start */
  const begin = (start) =>
    leaveEditor(session.begin({ ...choiceOf(view.saved), start }, { ...seatingOf(view), match: false }));
  return h(
    "div",
    { class: "page play" },
    h(
      "header",
      { class: "title" },
      h("h1", null, h("a", { href: linkTo("games", choiceOf(view.saved)) }, rules.title)),
      h("p", { class: "eyebrow" }, origin(rules)),
      rules.questions.some((question) => question.answer !== question.default) &&
        h(
          "button",
          { class: "link changed", type: "button", onClick: () => open({ tab: "Questions", id: "" }) },
          rules.readings.some(({ id, competition }) => competition && id === rules.reading)
            ? "Competition rules"
            : "Other rules than usual",
        ),
      h(PaceControl, null),
      h(Goal, { view, isSeated: true }),
      h(Edited, { rules, section: "play" }),
      h(KeepingNotices, { keeper: session.keeper }),
    ),
    editing
      ? h(Editor, { view, begin, cancel: () => leaveEditor(session.browse(session.at ?? Infinity)) })
      : h(Stage, {
          session,
          view,
          rules,
          review,
          solving,
          worths: values.analysis && worths(values.analysis, view),
          open,
          onFacing: setFacing,
        }),
    h(Panel, { session, view, rules, reviewing, solving, values, opening, open, edit, editing, facing }),
  );
}
