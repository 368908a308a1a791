// The guided start: each step of the lesson, tried on the board.

import { useGame } from "../games/use-game.js";
import { post } from "../lib/api.js";
import { useLoad, useStore, useTitle } from "../lib/hooks.js";
import { Button } from "../lib/parts.js";
import { go, withQuery } from "../lib/router.js";
import { linkTo } from "../play/link.js";
import { freshNotes } from "../play/seating.js";
import { Waiting } from "../play/waiting.js";
import { h, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { Exercise, ExerciseStage, story } from "./exercise.js";
import { marksOf } from "./steps.js";

/** @import { Lesson, LessonStep, SavedGame, View } from "../lib/types.js" */

const ELSEWHERE = "That move is allowed, but it does not show this step.";

/** @param {Exercise} exercise @param {SavedGame} choice @param {LessonStep} step */
function setUp(exercise, choice, step) {
  const { start, moves = [], example } = step.exercise ?? {};
  const hint = example?.outline;
  /** @param {View} after @param {AbortSignal} signal @param {number} [seen] */
  const judge = async (after, signal, seen) => {
    if (!moves.includes(after.last?.outline.move ?? "")) {
      // The view is made anew, so that a half-made chain of hops is dropped.
      exercise.change({ hint, view: structuredClone(exercise.value.view) });
      return exercise.tell({ kind: "hint", text: `${ELSEWHERE} Try the one in blue.` });
    }
    await exercise.show(after, signal, seen);
    exercise.change({ done: true });
    exercise.tell({ kind: "news", text: `That's it! ${story(after)}` });
  };
  // Winning is a small test, so its move is not marked at first.
  exercise.begin({ ...choice, start }, judge, { done: !step.exercise, hint: step.wins ? undefined : hint });
}

/** @param {LessonStep} step @param {View} view */
function taskOf(step, { board, players }) {
  const as =
    board.family === "hunt" ? `You have the ${players.find(({ id }) => id === step.exercise?.side)?.name}. ` : "";
  if (step.wins) return `${as}Find a move that wins.`;
  if (board.family === "sowing") return "Try it: choose the hole that is ringed in blue.";
  const isPlacing = step.exercise?.example.outline.path.length === 1;
  return `${as}Try it: ${isPlacing ? "choose the point that is ringed in blue" : "move along the blue line"}.`;
}

/** @param {{ lesson: Lesson, game: NonNullable<ReturnType<typeof useGame>["data"]>, url: URL }} props */
function Guide({ lesson, game: { rules, choice, start }, url }) {
  const { steps } = lesson;
  const number = Math.min(Math.max(1, Math.trunc(Number(url.searchParams.get("step"))) || 1), steps.length);
  const [step, [exercise]] = [steps[number - 1], useState(() => new Exercise())];
  const { view, done, hint, failure } = useStore(exercise);
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useLayoutEffect(() => {
    setUp(exercise, choice, step);
    return () => exercise.close();
  }, [step]);
  useLayoutEffect(() => {
    if (number > 1) heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [number]);
  if (!view || failure) return h(Waiting, { id: rules.id, error: failure });

  const turnTo = (/** @type {number} */ other) => () => go(withQuery(url, { step: `${other}` }) + url.hash);
  const play = () => {
    const notes = freshNotes({ level: "1", side: lesson.side, match: false }, start);
    go(linkTo("play", { ...choice, notes }));
  };
  const [next, onClick] = number < steps.length ? [done ? "Next" : "Skip", turnTo(number + 1)] : ["Play a game", play];
  const showMe = () => exercise.change({ hint: step.exercise?.example.outline });
  const seat = step.exercise?.side ?? lesson.side;
  return h(
    "div",
    { class: "page practice" },
    h(
      "header",
      null,
      h(
        "p",
        { class: "eyebrow" },
        h("a", { href: linkTo("games", choice) }, rules.title),
        ` · Step ${number} of ${steps.length}`,
      ),
      h("h1", { ref: heading, tabindex: -1 }, step.title),
      h("p", { class: "teaching" }, step.text, " ", step.exercise && h("strong", null, taskOf(step, start))),
    ),
    h(
      ExerciseStage,
      { exercise, view, name: rules.name, seat, letters: marksOf(lesson, [step]) },
      h(Button, { look: done ? "primary" : "", onClick }, next),
      !done && !hint && h(Button, { onClick: showMe }, "Show me"),
      done && step.exercise && h(Button, { onClick: () => setUp(exercise, choice, step) }, "Again"),
      number > 1 && h(Button, { look: "plain", onClick: turnTo(number - 1) }, "Back"),
    ),
  );
}

/** @param {{ id: string, url: URL }} props */
export function LearnPage({ id, url }) {
  const { data: game, error } = useGame(id, url);
  const taught = useLoad(async (signal) => game && { game, lesson: await post("lesson", game.choice, signal) }, [game]);
  useTitle(game && `Learn ${game.rules.title}`);
  const problem = error ?? taught.error;
  return taught.data && !problem ? h(Guide, { ...taught.data, url }) : h(Waiting, { id, error: problem });
}
