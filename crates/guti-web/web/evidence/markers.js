// The markers of a map, what one of them holds, and their legend.

import { GameName } from "../atlas/parts.js";
import { Button } from "../lib/parts.js";
import { classes, count } from "../lib/words.js";
import { recordAddress } from "../rules/basis.js";
import { h, useEffect, useRef } from "../vendor/preact.js";
import { pageOf } from "./filters.js";

/** @import { Selection } from "../lib/types.js" */
/** @import { Cluster, Spot } from "./clusters.js" */

/** @param {{ latitude: number, longitude: number }} point */
export function degrees({ latitude, longitude }) {
  return `${Math.abs(latitude).toFixed(2)}°${latitude < 0 ? "S" : "N"} ${Math.abs(longitude).toFixed(2)}°${longitude < 0 ? "W" : "E"}`;
}

/** @param {Cluster} cluster */
function nameOf({ pins, games }) {
  const places = pins.map(({ place }) => place).filter((place) => !place.game);
  if (!places.length) return games.length > 1 ? count(games.length, "place") : games[0].title;
  if (places.length > 1) return count(places.length, "place");
  const [place] = places;
  const names = new Set(place.records.map((record) => record.game));
  return place.region?.name ?? (names.size === 1 ? place.records[0].game : null) ?? degrees(place);
}

/** A slice for each colour. @param {(number | null | undefined)[]} colours */
function pie(colours) {
  const sorted = colours.map((colour) => `${colour ?? "none"}`).sort();
  const slice = (/** @type {string} */ colour) =>
    `var(--colour-${colour}) 0 ${(100 * (sorted.lastIndexOf(colour) + 1)) / sorted.length}%`;
  return `conic-gradient(${[...new Set(sorted)].map(slice)})`;
}

/** @param {{ cluster: Cluster, x: number, y: number, isLabelled: boolean, isColoured: boolean, handlers: object }} props */
export function Marker({ cluster, x, y, isLabelled, isColoured, handlers }) {
  const { pins, records, games } = cluster;
  const [name, size] = [nameOf(cluster), records.size + games.length];
  const approximate = records.size > 0 && pins.every(({ place }) => place.region || place.game);
  const parts = [records.size && count(records.size, "record"), games.length && count(games.length, "game")];
  // The name starts with the number that is shown, for those who press buttons by voice.
  const contents = parts.every(Boolean) ? `${size} in all, ${parts.join(" and ")}` : parts.find(Boolean);
  const colours = [...records.values(), ...games.map(({ colour }) => colour)];
  return h(
    "button",
    {
      type: "button",
      class: classes({
        marker: true,
        approximate,
        playable: games.length,
        coloured: isColoured,
        many: size > 9,
        crowd: size > 99,
      }),
      style: { translate: `${x.toFixed(1)}px ${y.toFixed(1)}px`, background: isColoured ? pie(colours) : undefined },
      title: name,
      "aria-label": `${contents}: ${name}${approximate ? ", approximate" : ""}`,
      "data-label": isLabelled && !/^\d+ places$/.test(name) ? name : undefined,
      ...handlers,
    },
    h("span", null, size),
  );
}

/** @param {{ legend?: Selection["legend"], hasGames: boolean, isCrowded: boolean }} props */
export function Legend({ legend, hasGames, isCrowded }) {
  /** @param {string} words @param {string} look @param {number | string} [colour] */
  const entry = (words, look, colour) =>
    h(
      "span",
      null,
      h("i", {
        class: `marker ${look}`,
        style: { background: colour === undefined ? undefined : `var(--colour-${colour})` },
      }),
      words,
    );
  return h(
    "figcaption",
    null,
    legend && [
      legend.values.map((value, index) => entry(value, "", index)),
      entry("does not arise, or is not known", "", "none"),
    ],
    !legend && entry("Recorded place", ""),
    entry("Region only, approximate", "approximate"),
    hasGames && entry("With a game to play", "playable"),
    isCrowded && h("span", null, "A record can be in several places."),
  );
}

/** The games and records at a marker. @param {{ places: Spot[], close: () => void }} props */
export function Card({ places, close }) {
  const card = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => card.current?.focus({ preventScroll: true }), [places]);
  const games = places.flatMap(({ game }) =>
    game ? h("li", null, h(GameName, game, game.title), game.value && h("small", null, ` ${game.value}`)) : [],
  );
  const sections = places
    .filter(({ game }) => !game)
    .map(({ region, records, ...point }) => [
      h("h3", null, region ? h("a", { href: pageOf("region", region.name) }, region.name) : degrees(point)),
      region && h("p", { class: "quiet" }, "Approximate: the records name only this region."),
      h(
        "ul",
        null,
        records.map(({ id, game }) =>
          h("li", null, h("a", { href: recordAddress(id) }, game ?? id), game && h("small", null, ` ${id}`)),
        ),
      ),
    ]);
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close();
  return h(
    "div",
    { class: "map-card", ref: card, tabindex: 0, role: "group", "aria-label": "Records at this place", onKeyDown },
    h(Button, { icon: "close", label: "Close", look: "plain", onClick: close }),
    games.length > 0 && [h("h3", null, "Games"), h("ul", null, games)],
    sections,
  );
}
