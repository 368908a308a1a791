// "Win in N": the engine judges each move, and defends as long as it can.

import { useGame } from "../games/use-game.js";
import { pathOf } from "../lib/address.js";
import { get, pause, post } from "../lib/api.js";
import { useLoad, useStore, useTitle } from "../lib/hooks.js";
import { Button, Failure } from "../lib/parts.js";
import { count } from "../lib/words.js";
import { replyTime } from "../play/pace.js";
import { look } from "../play/session.js";
import { Waiting } from "../play/waiting.js";
import { h, useLayoutEffect, useState } from "../vendor/preact.js";
import { Exercise, ExerciseStage, story } from "./exercise.js";

/** @import { Puzzle, Rules, View } from "../lib/types.js" */

/** @param {Puzzle} puzzle @param {View} view @param {AbortSignal} signal */
const judged = ({ game, number }, view, signal) => post("puzzle", { game, number, moves: view.saved.moves }, signal);

/** @param {Exercise} exercise @param {Puzzle} puzzle */
function setUp(exercise, puzzle) {
  /** @param {View} after @param {AbortSignal} signal @param {number} [seen] */
  const judge = async (after, signal, seen) => {
    const { on_track, next, left } = await judged(puzzle, after, signal);
    if (!on_track) {
      const text = left ? "After that move your opponent can hold out too long." : "That does not win at once.";
      return exercise.tell({ kind: "refusal", text: `${text} Try another.` });
    }
    await exercise.show(after, signal, seen);
    let view = after;
    if (next) {
      await pause(replyTime(after), signal);
      view = await look({ saved: after.saved, play: next }, signal);
      await exercise.show(view, signal);
    }
    exercise.change({ done: !!view.result });
    const text = view.result ? `Solved! ${story(view)}` : `Good. ${story(view)} Now win in ${count(left, "move")}.`;
    exercise.tell({ kind: "news", text });
  };
  exercise.begin({ game: puzzle.game, start: puzzle.start }, judge);
}

/** @param {{ puzzle: Puzzle, all: Puzzle[], rules: Rules }} props */
function Solving({ puzzle, all, rules }) {
  const [exercise] = useState(() => new Exercise());
  const { view, done, failure } = useStore(exercise);
  useLayoutEffect(() => {
    setUp(exercise, puzzle);
    return () => exercise.close();
  }, []);
  if (!view || failure) return h(Waiting, { id: rules.id, error: failure });

  const solver = view.players.find(({ id }) => id === (view.movers[0] ?? view.to_move)) ?? view.players[0];
  const addressOf = (/** @type {number} */ number) => pathOf("puzzle", rules.id, { n: `${number}` });
  const link = (/** @type {Puzzle} */ { number, win_in }) => {
    const state = { "aria-label": `Puzzle ${number}: win in ${win_in}`, "aria-current": number === puzzle.number };
    return h("a", { href: addressOf(number), ...state }, number);
  };
  const showMe = () =>
    exercise.value.busy ||
    exercise.run(async (signal) => {
      const { next } = await judged(puzzle, view, signal);
      exercise.change({ hint: view.legal.find(({ move }) => move === next) });
    });
  const isLast = puzzle.number === all.length;
  const onward = { class: "button primary", href: isLast ? pathOf("play", rules.id) : addressOf(puzzle.number + 1) };
  const onlyPass = view.legal.length === 1 && !view.legal[0].path.length;
  return h(
    "div",
    { class: "page practice" },
    h(
      "header",
      null,
      h(
        "p",
        { class: "eyebrow" },
        h("a", { href: pathOf("games", rules.id) }, rules.title),
        ` · Puzzle ${puzzle.number} of ${all.length}`,
      ),
      h("h1", null, `Win in ${count(puzzle.win_in, "move")}`),
      h("nav", { class: "puzzles", "aria-label": "Puzzles" }, all.map(link)),
      h(
        "p",
        { class: "aim" },
        h("strong", null, `You play ${view.board.family === "hunt" ? "the " : ""}${solver.name}. `),
        solver.goal,
      ),
    ),
    h(
      ExerciseStage,
      { exercise, view, name: rules.name, seat: solver.id },
      done && h("a", onward, isLast ? "Play a game" : "Next puzzle"),
      onlyPass && h(Button, { look: "primary", onClick: () => exercise.play("pass") }, "Pass"),
      !done && h(Button, { icon: "hint", onClick: showMe }, "Show me"),
      h(Button, { icon: "undo", onClick: () => setUp(exercise, puzzle) }, "Start again"),
    ),
  );
}

/** A puzzle is set under its game's default answers, whatever the link has. @param {{ id: string, url: URL }} props */
export function PuzzlePage({ id, url }) {
  const { data: game, error } = useGame(id, new URL(url.pathname, url));
  const { data } = useLoad((signal) => get("puzzles", {}, signal), []);
  useTitle(game && `${game.rules.title} puzzles`);
  if (!game || !data || error) return h(Waiting, { id, error });

  const { rules } = game;
  const all = data.puzzles.filter((puzzle) => rules.built_in && puzzle.game === rules.id);
  const puzzle = all.find(({ number }) => `${number}` === (url.searchParams.get("n") ?? "1"));
  if (puzzle) return h(Solving, { key: puzzle.number, puzzle, all, rules });
  const [message, label] = all.length
    ? [`${rules.title} has puzzles 1 to ${all.length}.`, "Go to the first"]
    : [`${rules.title} has no puzzles yet.`, "Play it"];
  const href = pathOf(all.length ? "puzzle" : "play", rules.id);
  return h(Failure, { title: "There is no such puzzle", message }, h("a", { class: "button primary", href }, label));
}
