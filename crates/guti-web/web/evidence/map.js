// The map of games and records.

import { useLoad, useSize } from "../lib/hooks.js";
import { Button } from "../lib/parts.js";
import { h, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact.js";
import { CLOSEST, useCamera } from "./camera.js";
import { boundsOf, clustersOf } from "./clusters.js";
import { Card, Legend, Marker } from "./markers.js";
import { areaOf, cornersOf, cornersOfArea, GRATICULE, landAt, landWithin, outlineOf, project, SEA } from "./world.js";

/** @import { MappedGame, Place, Region, Selection } from "../lib/types.js" */
/** @import { Cluster, Spot } from "./clusters.js" */

/** The least distance between markers, in pixels. */
const REACH = 40;
/** The scale at which the finer coastline takes over. */
const DETAILED = 2.5;
/** A first view is at least this many units of the sheet wide, so that it shows a coast to go by. */
const CONTEXT = 190;
/** The land in sight is chosen by squares of this side, so that it seldom changes. */
const TILE = 40;
const MOST_LABELS = 6;

/**
 * How each map was left, so that coming back from a record finds it the same.
 * @type {Map<string, { view: import("d3-zoom").ZoomTransform, opened: Spot[] | null }>}
 */
const leftAt = new Map();

/** @param {MappedGame} game @returns {Spot[]} */
function spotOf(game) {
  const { latitude, longitude } = game;
  return latitude == null || longitude == null ? [] : [{ latitude, longitude, records: [], game }];
}

/**
 * @param {object} props
 * @param {Place[]} props.places
 * @param {MappedGame[]} [props.games]
 * @param {Selection["legend"]} [props.legend]
 * @param {Region | null} [props.region]
 * @param {string} [props.area] The part of the map that the search is kept to.
 * @param {(area: string) => void} [props.select] Keeps the search to what is in view.
 */
export function WorldMap({ places, games, legend, region, area, select }) {
  const { ref, width, height } = useSize();
  const { view, fit, zoomBy, restore, onKeyDown } = useCamera(ref, width, height);
  const [opened, setOpened] = useState(/** @type {Spot[] | null} */ (null));
  const [pointed, point] = useState(/** @type {Region | null | undefined} */ (null));
  const coarse = useLoad(() => landAt("110m"), []).data;
  const fine = useLoad(async () => (view.k > DETAILED ? landAt("50m") : []), [view.k > DETAILED]).data;
  const islands = (fine?.length ? fine : coarse) ?? [];
  const inSight = [
    ...view.invert([0, 0]).map((edge) => Math.floor(edge / TILE)),
    ...view.invert([width, height]).map((edge) => Math.ceil(edge / TILE)),
  ];
  const land = useMemo(
    () =>
      landWithin(
        islands,
        inSight.map((tile) => tile * TILE),
      ),
    [islands, ...inSight],
  );

  const pins = useMemo(
    () => [...places, ...(games ?? []).flatMap(spotOf)].map((place) => ({ place, ...project(place) })),
    [places],
  );
  const [bounds, inView] = [area ? cornersOfArea(area) : [], useRef("")];
  // Clusters change only at each quarter doubling, so that they hold still while the map moves.
  const level = Math.floor(4 * Math.log2(view.k));
  const clusters = useMemo(() => clustersOf(pins, REACH / 2 ** (level / 4)), [pins, level]);
  const regions = places.length <= MOST_LABELS ? places.flatMap((place) => place.region ?? []) : [];
  const shown = [region, pointed, ...regions, ...(opened ?? []).map((place) => place.region)].flatMap(
    (each) => each ?? [],
  );
  const outlines = [...new Map(shown.map((each) => [each.name, each])).values()];

  const showAll = () =>
    fit([...pins, ...bounds, ...[region ?? [], regions].flat().flatMap(cornersOf)], width / CONTEXT);
  const whereabouts = useMemo(() => pins.map(({ x, y }) => x + y).join(), [pins]);
  const isNew = useRef(true);
  useLayoutEffect(() => {
    if (!width) return;
    const earlier = isNew.current ? leftAt.get(`${width} ${whereabouts}`) : undefined;
    isNew.current = false;
    if (earlier) restore(earlier.view);
    else if (!area || area !== inView.current) showAll();
    setOpened(earlier?.opened ?? null);
  }, [whereabouts, width]);
  useEffect(() => {
    if (!isNew.current) leftAt.set(`${width} ${whereabouts}`, { view, opened });
  }, [view, opened]);

  /** @param {Cluster} cluster */
  const choose = ({ pins }) => {
    const { left, right, top, bottom } = boundsOf(pins);
    const canPart = Math.max(right - left, bottom - top) * CLOSEST > 3 * REACH && view.k < CLOSEST;
    setOpened(canPart ? null : pins.map((pin) => pin.place));
    if (!canPart) return;
    fit(pins, Math.min(CLOSEST, 8 * view.k));
    ref.current?.focus({ preventScroll: true });
  };
  const visible = clusters
    .map((cluster) => ({ cluster, x: view.applyX(cluster.x), y: view.applyY(cluster.y) }))
    .filter(({ x, y }) => x > 0 && y > 0 && x < width && y < height);
  const markers = visible.map(({ cluster, x, y }) => {
    const own = cluster.pins.filter(({ place }) => !place.game);
    const handlers = {
      onClick: () => choose(cluster),
      onPointerEnter: () => point(own.length === 1 ? own[0].place.region : null),
      onPointerLeave: () => point(null),
    };
    const [key, isLabelled] = [`${cluster.x} ${cluster.y}`, visible.length <= MOST_LABELS];
    return h(Marker, { key, cluster, x, y, isLabelled, isColoured: !!legend, handlers });
  });
  const selectInView = () => {
    const chosen = areaOf([...view.invert([0, 0]), ...view.invert([width, height])]);
    // The map stays where it is, though it has fewer places.
    inView.current = chosen;
    select?.(chosen);
  };
  const close = () => {
    setOpened(null);
    ref.current?.focus({ preventScroll: true });
  };
  return h(
    "figure",
    { class: "map", "data-home": ".surface" },
    h(
      "div",
      {
        class: "surface",
        ref,
        tabindex: 0,
        role: "group",
        "aria-label": "Map of the records. Arrow keys move it, and plus and minus zoom.",
        onKeyDown,
      },
      h(
        "svg",
        { "aria-hidden": true },
        h(
          "g",
          { transform: view.toString(), "stroke-width": 0.9 / view.k },
          h("path", { class: "sea", d: SEA }),
          h("path", { class: "land", d: land }),
          h("path", { class: "graticule", d: GRATICULE }),
          outlines.map((each) => h("path", { class: "region", d: outlineOf(each) })),
          area && h("polygon", { class: "area", points: bounds.map(({ x, y }) => `${x},${y}`).join(" ") }),
        ),
      ),
      markers,
    ),
    h(
      "div",
      { class: "zoom" },
      select && h(Button, { look: "in-view", onClick: selectInView }, "Select what is in view"),
      h(Button, { icon: "plus", label: "Zoom in", onClick: () => zoomBy(2) }),
      h(Button, { icon: "minus", label: "Zoom out", onClick: () => zoomBy(0.5) }),
      h(Button, { icon: "fit", label: "Show all the places", onClick: showAll }),
    ),
    opened && h(Card, { places: opened, close }),
    h(Legend, { legend, hasGames: !!games?.length, isCrowded: places.length > MOST_LABELS }),
  );
}
