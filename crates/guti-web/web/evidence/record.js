// One record's page.

import { pageAt, pathOf } from "../lib/address.js";
import { get } from "../lib/api.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Loading, OutsideLink } from "../lib/parts.js";
import { isShown, settings } from "../lib/settings.js";
import { dotted, years } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { pageOf } from "./filters.js";
import { WorldMap } from "./map.js";
import { degrees } from "./markers.js";

/** @import { Children, Evidence, RecordPage as Page } from "../lib/types.js" */

/** @param {Evidence} record */
function Facts(record) {
  const places = [
    ...record.regions.map((name) => h("a", { href: pageOf("region", name) }, name)),
    ...record.points.map((point) => {
      const href = `https://www.openstreetmap.org/?mlat=${point.latitude}&mlon=${point.longitude}&zoom=8`;
      return h(OutsideLink, { href }, degrees(point));
    }),
  ];
  const date = years(record.year_from, record.year_to);
  /** @param {string | null | undefined} original @param {string} shown */
  const asWritten = (original, shown) => original && original !== shown && h("small", null, `Written as ${original}`);
  /** @type {Record<string, Children[]>} */
  const facts = {
    Game: [record.game && h("a", { href: pageOf("game", record.game) }, record.game)],
    Ruleset: [record.ruleset],
    Type: [record.type],
    Place: [...places, asWritten(record.location_text, record.regions.join("; "))],
    Date: [date, asWritten(record.date_text, date)],
    Ages: [record.ages.join(", ")],
    Setting: [record.spaces.join(", ")],
    Genders: [record.genders.join(", ")],
    "Social status": [record.social_status.join(", ")],
    Confidence: [record.confidence != null && `${record.confidence} of 100`],
    From: [record.file ?? "Built into Guti, from the Digital Ludeme Project"],
  };
  /** @type {[string, Children[]][]} */
  const others = Object.entries(record.other_columns).map(([heading, cell]) => [heading, [cell]]);
  const rows = [...Object.entries(facts), ...others].map(([name, values]) => {
    const given = values.filter(Boolean).map((value) => h("dd", null, value));
    return given.length > 0 && h("div", null, h("dt", null, name), given);
  });
  return h("dl", { class: "facts" }, rows);
}

/** @param {Evidence} record @param {"rules" | "content"} field @param {string} title */
function prose(record, field, title) {
  const paragraphs = record[field]?.split(/\n+/).map((line) => h("p", { dir: "auto" }, line));
  const own = record.own_words.includes(field) && h("p", { class: "eyebrow" }, "Guti's own summary");
  return paragraphs && h("section", null, h("h2", null, title), own, paragraphs);
}

/** @param {Page["cited_by"]} citations */
function citedBy(citations) {
  const items = citations.map(({ game, cite }) =>
    h(
      "li",
      null,
      isShown(game.id) ? h("a", { href: pathOf("games", game.id) }, game.title) : game.title,
      `, citing ${cite}`,
    ),
  );
  return items.length > 0 && h("section", null, h("h2", null, "Rules that rest on it"), h("ul", null, items));
}

/** @param {{ id: string }} props */
export function RecordPage({ id }) {
  const { data, error } = useLoad((signal) => get("evidence/record", { id }, signal), []);
  useTitle(data && dotted([data.record?.game, data.record?.id ?? id]));
  if (!data) return h(Loading, { error });

  const { record, places, playable, cited_by } = data;
  const fullText = settings.value?.read_only
    ? ""
    : " For its full text, import its page or the Digital Ludeme Project's database.";
  const sources = record?.sources.length ? record.sources : cited_by.map(({ cite, reference }) => reference ?? cite);
  return h(
    "article",
    { class: "page record" },
    h(
      "header",
      null,
      h("p", { class: "eyebrow" }, h("a", { href: pageAt("evidence") }, "Evidence"), ` · ${record?.id ?? id}`),
      h("h1", { dir: "auto" }, record ? (record.game ?? "An unnamed game") : cited_by[0].cite),
      h(
        "p",
        { class: "lead" },
        record
          ? dotted([record.type, record.regions.join(", "), years(record.year_from, record.year_to)])
          : `This record is not in the catalogue yet.${fullText}`,
      ),
      playable &&
        isShown(playable.id) &&
        h(
          "p",
          { class: "actions" },
          h("a", { class: "button primary", href: pathOf("play", playable.id) }, `Play ${playable.title}`),
        ),
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "prose" },
        record && [prose(record, "rules", "What it shows of the rules"), prose(record, "content", "The record")],
        record &&
          !record.file &&
          h("p", { class: "quiet" }, record.content ? "" : "Only the facts of this record are built in.", fullText),
        sources.length > 0 &&
          h(
            "section",
            null,
            h("h2", null, "Source"),
            sources.map((source) => h("p", { dir: "auto" }, source)),
          ),
        citedBy(cited_by),
      ),
      record &&
        h(
          "div",
          null,
          h("h2", { class: "unseen" }, "Facts"),
          places.length > 0 && h(WorldMap, { places }),
          h(Facts, record),
        ),
    ),
  );
}
