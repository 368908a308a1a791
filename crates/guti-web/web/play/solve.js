// How far the game is solved, and the button that solves it.

import { pageAt } from "../lib/address.js";
import { announce } from "../lib/announce.js";
import { isConflict, pause, post } from "../lib/api.js";
import { SITE } from "../lib/backend.js";
import { Button } from "../lib/parts.js";
import { settings } from "../lib/settings.js";
import { capitalised } from "../lib/words.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { choiceOf } from "./link.js";

/** @import { SavedGame, TableStatus } from "../lib/types.js" */

const POLL_MS = 500;
const NO_TABLES = /** @type {TableStatus} */ ({ perfect: false });

/** The solve runs on the server, so it goes on when the page is left. @param {SavedGame | undefined} saved */
export function useSolving(saved) {
  const [order, setOrder] = useState(
    /** @type {{ route: "table/solve" | "table/cancel", of?: unknown } | null} */ (null),
  );
  const [known, setKnown] = useState(/** @type {{ of?: unknown, status?: TableStatus, error?: Error }} */ ({}));
  const of = saved?.fingerprint;
  useEffect(() => {
    if (!saved || SITE) return;
    const work = new AbortController();
    const follow = async () => {
      let status = await post(order && order.of === of ? order.route : "table", choiceOf(saved), work.signal);
      const wasRunning = !!status.progress;
      for (setKnown({ of, status }); status.progress; setKnown({ of, status })) {
        await pause(POLL_MS, work.signal);
        status = await post("table", choiceOf(saved), work.signal);
      }
      if (wasRunning) announce(capitalised(status.problem ?? status.solution ?? "The solve has stopped."));
    };
    follow().catch((error) => work.signal.aborted || setKnown((last) => ({ ...last, error })));
    return () => work.abort();
  }, [of, order]);
  // An order is given once, and not again when these rules come back.
  useEffect(() => () => setOrder(null), [of]);
  const { status, error } = known.of === of ? known : { status: undefined, error: undefined };
  return {
    status: SITE ? NO_TABLES : status,
    error,
    start: () => setOrder({ route: "table/solve", of }),
    cancel: () => setOrder({ route: "table/cancel", of }),
  };
}

/** @typedef {ReturnType<typeof useSolving>} Solving */

/** @param {{ solving: Solving, trouble?: string | null }} props `trouble` is damage found while reading the table. */
export function Solve({ solving: { status, error, start, cancel }, trouble }) {
  const problem = status?.progress ? null : (error?.message ?? status?.problem ?? trouble);
  const isReadOnly = settings.value?.read_only;
  const canStart = !isReadOnly && (status?.needs || (problem && status));
  const label = status?.progress ? "Cancel" : status?.resumes ? "Go on solving" : "Solve";
  const none = SITE
    ? "Solving a game, and perfect play, need the full Guti program on a computer."
    : isReadOnly
      ? "This game is not solved on this server."
      : "Solving finds the exact value of every move.";
  return h(
    "section",
    { class: "tool solve", "aria-label": "Solution" },
    status && h("p", null, status.solution ?? none),
    problem && h("p", { class: "notice refusal" }, capitalised(problem).replaceAll("`", "")),
    isConflict(error) && h("p", null, h("a", { href: pageAt("studies") }, "See what is running")),
    (status?.progress || canStart) &&
      h(
        "p",
        { class: "actions" },
        h(Button, { look: status?.progress ? "" : "primary", onClick: status?.progress ? cancel : start }, label),
        status?.progress && h("progress", { value: status.progress.fraction, "aria-label": "Solved so far" }),
      ),
    (status?.progress || status?.needs) && h("p", { class: "quiet" }, status.progress?.step ?? status.needs),
  );
}
