// Choosing an opponent and a side.

import { Emblem } from "../board/artwork.js";
import { SITE } from "../lib/backend.js";
import { whenReachable } from "../lib/on-demand.js";
import { Button, Dialog, Options } from "../lib/parts.js";
import { settings } from "../lib/settings.js";
import { recall, remember } from "../lib/storage.js";
import { capitalised } from "../lib/words.js";
import { matchGoesOn, scoreInWords } from "../saved/standing.js";
import { h, useState } from "../vendor/preact.js";
import { choiceOf } from "./link.js";
import { lengthOf, lengthOptions } from "./rounds.js";
import { LEVELS, PERFECT, seatingOf, seatNotes, usualSeating } from "./seating.js";

/** @import { Children, Rules, View } from "../lib/types.js" */

/** @type {[string, string][]} */
const OPPONENTS = [
  ["computer", "The computer"],
  ["here", "A friend, on this device"],
  ["away", "A friend, on another device"],
];

/** Where a game is played in competition, those rules come first. @param {Rules} rules */
function readingsOnOffer({ readings, reading, answers }) {
  const competition = readings.find((each) => each.competition);
  if (!competition) return [];
  const usual = competition === readings[0] ? [] : [{ ...readings[0], label: "From the sources" }];
  const offers = [{ ...competition, label: "Competition" }, ...usual];
  const own = { id: "", label: "As this game", about: "The answers of the game on the board.", answers };
  return offers.some(({ id }) => id === reading) ? offers : [...offers, own];
}

/** The competition's rules, unless a person has chosen others. @param {Rules} rules @param {{ id: string }[]} offers */
function firstOffer({ readings, reading }, offers) {
  if (reading === readings[0].id && recall("competition") !== "no") return offers[0]?.id;
  return offers.find(({ id }) => id === reading)?.id ?? "";
}

/** @param {View} view @returns {[string, Children][]} */
export function sideOptions({ players }) {
  return players.map((side) => [side.id, [h(Emblem, { side }), capitalised(side.name)]]);
}

/** @param {{ session: import("./session.js").Session, view: View, rules: Rules, onClose: () => void }} props */
export function NewGame({ session, view, rules, onClose }) {
  const [seating, setSeating] = useState(seatingOf(view));
  const [rounds, setRounds] = useState(lengthOf(rules));
  const readings = readingsOnOffer(rules);
  const [reading, setReading] = useState(/** @type {string | null} */ (null));
  const [isAway, setAway] = useState(false);
  const isSameRules = rounds === lengthOf(rules) && (!reading || reading === rules.reading);
  const change = (/** @type {Partial<typeof seating>} */ changes) => setSeating({ ...seating, ...changes });
  /** @param {() => void} start */
  const finish = (start) => () => {
    if (seating.level) remember("level", seating.level);
    if (reading !== null) remember("competition", reading === readings[0]?.id ? null : "no");
    onClose();
    start();
  };
  const offered = reading ?? firstOffer(rules, readings);
  const answers = {
    ...session.saved.answers,
    ...readings.find(({ id }) => id === offered)?.answers,
    ...(rounds && { rounds }),
  };
  const choice = { ...choiceOf(session.saved), answers };
  const invite = async () => {
    const { begin } = await whenReachable(() => import("../friend/seats.js"));
    await begin(choice, seating.side ?? view.to_move).catch((error) =>
      session.tell({ kind: "refusal", text: error.message }),
    );
  };
  const begin = () => (isAway ? invite() : session.begin(choice, seating));
  const reseat = () => session.playOnFromHere({ ...session.saved.notes, ...seatNotes(seating, view) });

  /** @type {[string | null, Children][]} */
  const levels = [...LEVELS].map(([level, name]) => [
    level,
    [
      h("strong", null, level === PERFECT ? h("span", { "aria-hidden": true }, "★") : level),
      " ",
      h("small", null, name),
    ],
  ]);
  const sides = sideOptions(view);
  const latest = session.latest ?? view;
  const match = session.hasBegun && matchGoesOn(latest) && latest.match;
  const score = scoreInWords(latest);
  const whereabouts = match
    ? `You are in game ${match.game} of a match${score && `, with ${score}`}. ${session.keeper.whereabouts("If you start anew, it")}`
    : session.hasBegun && !latest.result && session.keeper.whereabouts("If you start anew, this game");
  // The match goes on with the players that it has.
  const isUnchanged = isSameRules && !isAway && JSON.stringify(seating) === JSON.stringify(seatingOf(view));
  const nextInMatch = match && latest.result && isUnchanged && `Play game ${match.game + 1} of the match`;
  return h(
    Dialog,
    { title: "New game", onClose },
    Options({
      legend: "Opponent",
      options: OPPONENTS.filter(([id]) => id !== "away" || !(SITE || settings.value?.kiosk)),
      value: isAway ? "away" : seating.level ? "computer" : "here",
      onChange: (opponent) => {
        setAway(opponent === "away");
        change({ level: opponent === "computer" ? usualSeating().level : null });
      },
    }),
    (seating.level || isAway) && [
      seating.level &&
        Options({ legend: "Level", options: levels, value: seating.level, onChange: (level) => change({ level }) }),
      Options({ legend: "You play", options: sides, value: seating.side ?? "", onChange: (side) => change({ side }) }),
    ],
    rounds && lengthOptions(rounds, setRounds),
    readings.length > 0 && [
      Options({
        legend: "Rules",
        options: readings.map(({ id, label }) => [id, label]),
        value: offered,
        onChange: setReading,
      }),
      h("p", { class: "quiet" }, readings.find(({ id }) => id === offered)?.about),
    ],
    !isAway &&
      rules.match_length &&
      h(
        "label",
        { class: "check" },
        h("input", { type: "checkbox", checked: seating.match, onChange: () => change({ match: !seating.match }) }),
        `Play a match, to ${rules.match_length} wins in a row`,
      ),
    whereabouts && h("p", { class: "notice hint" }, whereabouts),
    h(
      "p",
      { class: "actions" },
      nextInMatch && h(Button, { look: "primary", onClick: finish(() => session.nextGame()) }, nextInMatch),
      h(
        Button,
        { look: nextInMatch ? "" : "primary", onClick: finish(begin) },
        isAway ? "Get a link" : !match ? "Start" : seating.match ? "Start a new match" : "Start a single game",
      ),
      !view.result &&
        isSameRules &&
        !isAway &&
        (view.movers.length > 0 || view.saved.start) &&
        h(Button, { onClick: finish(reseat) }, "Keep this position"),
      h(Button, { look: "plain", onClick: onClose }, "Cancel"),
    ),
  );
}
