// A finished study's report.

import { pageAt } from "../lib/address.js";
import { get } from "../lib/api.js";
import { download } from "../lib/download.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Button, Loading } from "../lib/parts.js";
import { capitalised, dateAndTime } from "../lib/words.js";
import { h, useMemo, useState } from "../vendor/preact.js";
import { FoundBoard } from "./wear.js";

/** @import { Children, ListedReport } from "../lib/types.js" */

const KINDS = /** @type {const} */ (["html", "csv", "json"]);

/** @param {unknown} node A text, or `[tag, attributes, nodes]`. @returns {Children} */
function drawn(node) {
  return Array.isArray(node) ? h(node[0], node[1], node[2].map(drawn)) : `${node}`;
}

export function StudyStyles() {
  return ["study", "report"].map((name) => h("link", { rel: "stylesheet", href: `/app/style/${name}.css` }));
}

/** @param {{ report: ListedReport, page: unknown }} props */
export function Report({ report: { id, game, finished_ms, version, problem }, page }) {
  const [error, setError] = useState("");
  const save = (/** @type {(typeof KINDS)[number]} */ kind) =>
    get("report", { id }).then(
      ({ files }) => download(`${game}-study.${kind}`, files[kind]),
      (fault) => setError(fault.message),
    );
  const trouble = error || problem;
  return [
    trouble && h("p", { class: "notice refusal", role: "alert" }, capitalised(trouble)),
    h(
      "p",
      { class: "actions" },
      KINDS.map((kind) => h(Button, { icon: "download", onClick: () => save(kind) }, kind.toUpperCase())),
      h(
        "span",
        { class: "quiet" },
        `Finished ${dateAndTime(finished_ms)}, with Guti ${version}. `,
        h("a", { href: pageAt("studies") }, "All reports"),
      ),
    ),
    useMemo(() => drawn(page), [page]),
    // Only a hunt's heat maps have segments.
    useMemo(() => JSON.stringify(page).includes('["polyline"'), [page]) && h(FoundBoard, { id }),
  ];
}

/** It needs no rule file, so it opens after the game has been edited or removed. @param {{ id: string }} props */
export function ReportPage({ id }) {
  const { data, error } = useLoad((signal) => get("report", { id }, signal), [id]);
  const title = data && `A study of ${data.report.title}`;
  useTitle(title);
  if (!data) return h(Loading, { error });
  return h("article", { class: "page study" }, h(StudyStyles, null), h("h1", null, title), h(Report, data));
}
