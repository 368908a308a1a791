// Runs a study on the server, and shows its report.

import { Edited } from "../games/edited.js";
import { useGame } from "../games/use-game.js";
import { pageAt } from "../lib/address.js";
import { announce } from "../lib/announce.js";
import { isConflict, pause, post } from "../lib/api.js";
import { useTitle } from "../lib/hooks.js";
import { Button, Dialog, Loading } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { capitalised } from "../lib/words.js";
import { linkTo } from "../play/link.js";
import { h, useEffect, useRef, useState } from "../vendor/preact.js";
import { designOf, Form } from "./form.js";
import { Report, StudyStyles } from "./report.js";

/** @import { StudyDesign, StudyStatus } from "../lib/types.js" */

const POLL_MS = 400;

/** The study runs on the server, so it goes on when the page is left. @param {StudyDesign} design */
function useStudy(design) {
  const of = JSON.stringify(design);
  const [known, setKnown] = useState(/** @type {{ of?: string, status?: StudyStatus, error?: Error }} */ ({}));
  /** The last order's answer, from which the study is followed. */
  const [ordered, setOrdered] = useState(/** @type {typeof known & { wasCancel?: boolean }} */ ({}));
  const [isOrdering, setOrdering] = useState(false);
  const followed = useRef(ordered);
  useEffect(() => {
    const work = new AbortController();
    // An answer is used once, and not again when this design comes back.
    const answer = followed.current !== ordered && ordered.of === of ? ordered : {};
    followed.current = ordered;
    const follow = async () => {
      let status = answer.status ?? (await post("study", design, work.signal));
      const wasRunning = !!status.progress || !!answer.status;
      for (setKnown({ of, status, error: answer.error }); status.progress; setKnown({ of, status })) {
        await pause(POLL_MS, work.signal);
        status = await post("study", design, work.signal);
      }
      if (wasRunning) announce(status.page && !answer.wasCancel ? "The study is done." : "The study has stopped.");
    };
    follow().catch((error) => work.signal.aborted || setKnown({ of, error }));
    return () => work.abort();
  }, [of, ordered]);

  /** @param {() => Promise<Omit<typeof ordered, "of"> | undefined>} give */
  const order = async (give) => {
    setOrdering(true);
    const answer = await give().catch((error) => ({ error }));
    if (answer) setOrdered({ of, ...answer });
    setOrdering(false);
  };
  const { status, error } = known.of === of ? known : { status: undefined, error: undefined };
  return {
    status,
    error,
    isOrdering,
    /** It may be called before the estimate has come. @param {(needs: string) => void} [askIfLong] */
    start: (askIfLong) =>
      order(async () => {
        const estimate = askIfLong && (status ?? (await post("study", design)));
        if (estimate?.is_long) return void askIfLong?.(estimate.needs ?? "");
        return { status: await post("study/start", design) };
      }),
    cancel: () => order(async () => ({ status: await post("study/cancel", design), wasCancel: true })),
  };
}

/** @param {NonNullable<ReturnType<typeof useGame>["data"]> & { url: URL }} props */
function Study({ rules, choice, url }) {
  const design = designOf(url.searchParams, choice, rules);
  const { status, error, isOrdering, start, cancel } = useStudy(design);
  const [needs, ask] = useState("");
  const [problem, progress, report] = [error?.message ?? status?.problem, status?.progress, status?.report];
  // A faulty number has not reached the design, which would run without it.
  const run = () => document.querySelector(/** @type {"form"} */ (".design"))?.reportValidity() && start(ask);
  const runAnyway = () => {
    ask("");
    start();
  };
  const changed = Object.entries(design.answers ?? {}).map((pair) => pair.join("="));
  return h(
    "article",
    { class: "page study" },
    h(StudyStyles, null),
    h("p", { class: "eyebrow" }, h("a", { href: linkTo("games", choice) }, "Rules and sources")),
    h("h1", null, `A study of ${rules.title}`),
    h(Edited, { rules, section: "study", query: Object.fromEntries(url.searchParams) }),
    h(
      "p",
      { class: "lead" },
      "Play many games under each answer, and see which doubts in the sources change the game.",
      changed.length > 0 && ` Your answers stand: ${changed.join(", ")}.`,
    ),
    h(Form, {
      rules,
      query: url.searchParams,
      off: !!progress,
      choose: (query) => go(`${url.pathname}?${query}${url.hash}`, "replace"),
    }),
    h(
      "p",
      { class: "actions" },
      h(
        Button,
        { look: progress || report ? "" : "primary", off: isOrdering, onClick: progress ? cancel : run },
        progress ? "Cancel" : report ? "Run again" : "Run the study",
      ),
      progress && h("progress", { value: progress.fraction, "aria-label": "Played so far" }),
      h("span", { class: "quiet" }, progress?.step ?? status?.needs),
    ),
    problem &&
      h(
        "p",
        { class: "notice refusal", role: "alert" },
        capitalised(problem).replaceAll("`", ""),
        isConflict(error) && [" ", h("a", { href: pageAt("studies") }, "See what is running")],
      ),
    needs &&
      h(
        Dialog,
        { title: "This study is long", onClose: () => ask("") },
        h("p", null, `${needs} You can cancel it, and go on later.`),
        h(
          "p",
          { class: "actions" },
          h(Button, { onClick: () => ask("") }, "Not now"),
          h(Button, { look: "primary", onClick: runAnyway }, "Run it"),
        ),
      ),
    report && h(Report, { key: report.id, report, page: status?.page }),
  );
}

/** @param {{ id: string, url: URL }} props */
export function StudyPage({ id, url }) {
  const { data, error } = useGame(id, url);
  useTitle(data && `A study of ${data.rules.title}`);
  return data && !error ? h(Study, { ...data, url }) : h(Loading, { error });
}
