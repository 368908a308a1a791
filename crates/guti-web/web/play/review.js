// Goes over a game and marks its turning points.

import { announce } from "../lib/announce.js";
import { post } from "../lib/api.js";
import { Button } from "../lib/parts.js";
import { capitalised, count } from "../lib/words.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { useNames } from "./notation.js";

/** @import { SavedGame, Verdict, View } from "../lib/types.js" */

/** @type {Record<string, string>} */
export const SIGNS = { mistake: "?", blunder: "??" };
const LISTED = 5;
const CLEAR_LEAD = 0.5;

/**
 * A review holds for as many moves as the game still shares with the one reviewed.
 * @param {SavedGame} saved
 * @param {unknown} solved Changes when the game's table does, and so makes a review out of date.
 */
export function useReview(saved, solved) {
  const [job, setJob] = useState(/** @type {SavedGame | null} */ (null));
  const [found, setFound] = useState({ of: saved, solved, verdicts: /** @type {Verdict[]} */ ([]), error: "" });
  const moves = saved.moves ?? [];
  const isSameGame =
    found.of.fingerprint === saved.fingerprint &&
    found.of.start === saved.start &&
    (!solved || found.solved === solved);
  const parting = found.verdicts.findIndex((_, index) => !isSameGame || found.of.moves?.[index] !== moves[index]);
  const verdicts = parting < 0 ? found.verdicts : found.verdicts.slice(0, parting);

  useEffect(() => {
    if (!job) return;
    const work = new AbortController();
    const judge = async () => {
      let trouble = "";
      for (let known = verdicts; known.length < (job.moves?.length ?? 0); ) {
        const more = await post("review", { saved: job, after: known.length }, work.signal);
        known = [...known, ...more.verdicts];
        trouble ||= more.trouble ?? "";
        setFound({ of: job, solved, verdicts: known, error: trouble });
      }
      announce("The review is ready.");
    };
    judge()
      .catch((error) => work.signal.aborted || setFound((known) => ({ ...known, error: error.message })))
      .then(() => work.signal.aborted || setJob(null));
    return () => work.abort();
  }, [job, solved]);

  return { verdicts, error: found.error, running: !!job, start: () => setJob(saved), stop: () => setJob(null) };
}

/** @typedef {ReturnType<typeof useReview>} Reviewing */

/** @param {{ view: View, verdicts: Verdict[], browse: (at: number) => void }} props */
function Chart({ view: { movers, players, at, saved }, verdicts, browse }) {
  const [width, height] = [340, 96];
  const x = (/** @type {number} */ number) => 6 + (number / movers.length) * (width - 12);
  const y = (/** @type {number} */ standing) => height / 2 - standing * (height / 2 - 6);
  const line = verdicts.map(({ number, standing }) => `L${x(number).toFixed(1)} ${y(standing).toFixed(1)}`).join("");
  const rounds = saved.moves?.map((move, index) => (move === "deal" ? `M${x(index + 1)} 0V${height}` : "")).join("");
  /** @param {MouseEvent & { currentTarget: Element }} event */
  const onClick = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    browse(Math.round(((((clientX - box.left) / box.width) * width - 6) / (width - 12)) * movers.length));
  };
  return h(
    "figure",
    { class: "chart" },
    h("p", null, `${capitalised(players[0].name)} ahead`),
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Who stood better after each move", onClick },
      h("path", { class: "area", d: `M${x(0)} ${y(0)}${line}V${y(0)}z` }),
      rounds && h("path", { class: "axis", d: rounds, "stroke-dasharray": "2 4" }),
      h("path", { class: "axis", d: `M0 ${y(0)}H${width}M${x(at)} 0V${height}` }),
      verdicts.map(
        ({ number, standing, mark }) =>
          mark && h("circle", { cx: x(number), cy: y(standing), r: mark === "blunder" ? 4.5 : 3 }),
      ),
    ),
    h("p", null, `${capitalised(players[1].name)} ahead`),
  );
}

/** The worst mistakes, and the move after which one side stayed ahead. @param {View} view @param {Verdict[]} verdicts */
function turningPoints({ players, movers }, verdicts) {
  const worst = verdicts
    .filter((verdict) => verdict.mark)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, LISTED);
  const sign = Math.sign(verdicts.length === movers.length ? (verdicts.at(-1)?.standing ?? 0) : 0);
  const decisive = verdicts[verdicts.findLastIndex(({ standing }) => standing * sign < CLEAR_LEAD) + 1];
  const leader = players[sign > 0 ? 0 : 1].name;
  return verdicts
    .filter((verdict) => verdict === decisive || worst.includes(verdict))
    .map(({ number, mark, why }) => {
      const mover = players.find((player) => player.id === movers[number - 1])?.name;
      const lead = number === decisive?.number ? `From here on, the lead is clear for ${leader}.` : "";
      return { number, words: mark ? `A ${mark} by ${mover}. ${why} ${lead}` : lead };
    });
}

/** @param {{ view: View, reviewing: Reviewing, browse: (at: number, words?: string) => void }} props */
export function Review({ view, reviewing: { verdicts, running, error, start, stop }, browse }) {
  const [total, names] = [view.movers.length, useNames(view)];
  const isDone = verdicts.length === total;
  const points = turningPoints(view, verdicts).map(({ number, words }) => {
    const move = `${number}. ${names.moves[number - 1]}${SIGNS[verdicts[number - 1].mark ?? ""] ?? ""}`;
    return h(
      "li",
      null,
      h("button", { class: "link", type: "button", onClick: () => browse(number, words) }, move),
      ` ${names.say(words)}`,
    );
  });

  return h(
    "section",
    { class: "review", "aria-label": "Review" },
    !isDone &&
      h(
        "p",
        { class: "actions" },
        h(Button, { onClick: running ? stop : start }, running ? "Stop" : "Find the turning points"),
        running && h("progress", { value: verdicts.length, max: total, "aria-label": "Moves reviewed" }),
      ),
    error && h("p", { class: "notice refusal" }, capitalised(error)),
    verdicts.length > 0 && [
      h(Chart, { view, verdicts, browse }),
      h("h3", null, "Turning points"),
      points.length
        ? h("ol", { class: "turning-points" }, points)
        : h("p", null, `No clear mistake in ${count(verdicts.length, "move")}.`),
      h(
        "p",
        { class: "quiet" },
        verdicts.every((verdict) => verdict.exact)
          ? "Every mark is exact, from the table: a blunder is a move that changes the result."
          : "A result “with best play” is proven. The rest is a short search's guess.",
      ),
    ],
  );
}
