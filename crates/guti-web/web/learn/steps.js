// The steps of a lesson, each with its picture.

import { AnyBoard } from "../board/board.js";
import { framesOf } from "../board/frames.js";
import { pause } from "../lib/api.js";
import { Icon } from "../lib/parts.js";
import { animate } from "../play/pace.js";
import { h, useEffect, useState } from "../vendor/preact.js";

/** @import { Board, Lesson, LessonStep, View } from "../lib/types.js" */

/** How long the board is left as the move leaves it. */
const AFTER_MS = 1800;

/** The marks that some sentences speak of. @param {Lesson} lesson @param {{ letters: string[] }[]} sentences */
export function marksOf({ marks }, sentences) {
  return marks.filter(({ letter }) => sentences.some(({ letters }) => letters.includes(letter)));
}

/**
 * @typedef {object} Drawing
 * @property {Lesson} lesson
 * @property {Board} start
 * @property {View["players"]} sides
 * @property {boolean} [flipped]
 */

/**
 * A step's example before its move, with the move marked; or another moment of it.
 * @param {Drawing & { step: LessonStep, board?: Board, frame?: import("../board/frames.js").Frame }} props
 */
export function StepPicture({ lesson, step, start, sides, flipped, board, frame }) {
  const { exercise } = step;
  const outline = board || frame ? undefined : exercise?.example.outline;
  const marks = { letters: marksOf(lesson, [step]), preview: outline, hint: outline, mover: exercise?.side, frame };
  const shown = frame?.board ?? board ?? exercise?.example.before ?? start;
  const label = `${step.title}: ${!exercise ? "the board" : board ? "after the move" : "an example"}`;
  return h(AnyBoard, { board: shown, sides, flipped, marks, label });
}

/** A tap plays the example. @param {Drawing & { step: LessonStep }} props */
function Animated(props) {
  const { exercise, title } = props.step;
  const [plays, setPlays] = useState(0);
  const [moment, setMoment] = useState(/** @type {Pick<Parameters<typeof StepPicture>[0], "board" | "frame">} */ ({}));
  useEffect(() => {
    if (!plays || !exercise) return;
    const work = new AbortController();
    const play = async () => {
      await animate(framesOf(exercise.example), (frame) => setMoment({ frame }), new Promise(() => {}), work.signal);
      setMoment({ board: exercise.after });
      await pause(AFTER_MS, work.signal);
      setMoment({});
    };
    play().catch(() => {});
    return () => work.abort();
  }, [plays]);
  const picture = h(StepPicture, { ...props, ...moment });
  const button = { class: "watch", type: /** @type {const} */ ("button"), "aria-label": `Watch: ${title}` };
  const watch = h("button", { ...button, onClick: () => setPlays(plays + 1) }, h(Icon, { name: "play" }));
  return h("div", { class: "picture" }, picture, exercise && watch);
}

/** @param {Drawing & { picture?: (props: Drawing & { step: LessonStep }) => import("../lib/types.js").Children }} props */
export function Steps({ picture = Animated, ...drawing }) {
  const items = drawing.lesson.steps.map((step) =>
    h(
      "li",
      { key: step.text },
      h("div", null, h("h3", null, step.title), h("p", null, step.text)),
      h(picture, { ...drawing, step }),
    ),
  );
  return h("ol", { class: `steps of-${drawing.start.family}` }, items);
}

/** The other rules. @param {{ lesson: Lesson }} props */
export function SmallPrint({ lesson }) {
  return h(
    "ul",
    { class: "also" },
    lesson.also.map(({ text }) => h("li", null, text)),
  );
}
