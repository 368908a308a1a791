// The page of a game between two devices, for its players and for those who watch.

import { ENTRY } from "../board/controls.js";
import { origin } from "../games/cards.js";
import { Goal } from "../learn/goal.js";
import { useStore, useTitle } from "../lib/hooks.js";
import { Failure, Loading } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { Commentary } from "../play/commentary.js";
import { choiceOf, linkTo } from "../play/link.js";
import { Moves } from "../play/moves.js";
import { useNames } from "../play/notation.js";
import { learnAndRules, Tabs } from "../play/tabs.js";
import { PaceControl } from "../play/toolbar.js";
import { useBoard } from "../play/use-board.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { Controls } from "./controls.js";
import { FriendSession } from "./session.js";

/** @import { FriendNews, Rules, View } from "../lib/types.js" */

const UNKEPT = "This browser does not let Guti store your seat. If you reload or close this page, you lose it.";

/** @param {{ session: FriendSession, news: FriendNews, view: View, rules: Rules }} props */
function Game({ session, news, view, rules }) {
  const [opening, open] = useState(/** @type {import("../play/tabs.js").Opening} */ ({ tab: "Learn" }));
  const [turned, setTurned] = useState(false);
  const [seat, about] = [news.you ?? news.open_seat ?? undefined, linkTo("games", choiceOf(view.saved))];
  const { ref, look, parts, choosing, facing } = useBoard(session, view, {
    name: rules.name,
    turned,
    seat,
    names: useNames(view),
  });
  const contents = {
    ...learnAndRules({ view, rules, seat, facing, opening, open }, () => go(about)),
    Moves: () => h(Moves, { session, view }),
  };
  return h(
    "div",
    { class: "page play" },
    h(
      "header",
      { class: "title" },
      h("h1", null, h("a", { href: about }, rules.title)),
      h("p", { class: "eyebrow" }, origin(rules)),
      h(PaceControl, null),
      h(Goal, { view }),
      session.value.isUnkept && h("p", { class: "notice refusal edited", role: "alert" }, UNKEPT),
    ),
    h(
      "div",
      { class: look, ref, "data-home": ENTRY, "data-busy": session.value.busy || undefined },
      parts,
      h(Commentary, { session, view, rules, choosing, facing, open }),
      h(Controls, { session, news, flip: () => setTurned(!turned) }),
    ),
    h(Tabs, { contents, opening, open }),
  );
}

/** @param {{ id: string }} props */
export function FriendPage({ id }) {
  const [session] = useState(() => new FriendSession(id));
  const { news, view, rules, failure } = useStore(session);
  useTitle(rules?.title);
  useEffect(() => {
    session.follow();
    return () => session.close();
  }, []);
  if (failure) return h(Failure, { title: "This game cannot be opened", message: failure });
  return news && view && rules ? h(Game, { session, news, view, rules }) : h(Loading, null);
}
