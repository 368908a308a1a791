// Importing files, chosen or dropped anywhere on the page.

import { pageAt } from "../lib/address.js";
import { Button } from "../lib/parts.js";
import { settings } from "../lib/settings.js";
import { capitalised } from "../lib/words.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { Changes, totals } from "./changes.js";
import { Preview } from "./preview.js";

/** @import { Upload } from "./preview.js" */

/**
 * Files are previewed one at a time, so that each is judged against the catalogue that it will join.
 * @param {() => void} onImported
 */
export function useImport(onImported) {
  const [queue, setQueue] = useState(/** @type {{ file: File, unasked?: boolean }[]} */ ([]));
  const [uploads, setUploads] = useState(/** @type {Upload[]} */ ([]));
  const [hovering, setHovering] = useState(false);
  const dismiss = () => setUploads([]);
  /** @param {File[]} files */
  const take = (files) => {
    dismiss();
    setQueue((queue) => [...queue, ...files.map((file) => ({ file }))]);
  };
  const [{ file, unasked = false } = { file: null }] = queue;
  /** @param {Upload | null} upload */
  const onDone = (upload) => {
    setQueue((queue) => queue.filter((each) => each.file !== file));
    if (upload) setUploads((uploads) => [...uploads, upload]);
    if (upload?.report) onImported();
  };
  const onKeepAll = () => setQueue((queue) => queue.map(({ file }) => ({ file, unasked: true })));
  const preview = file && { file, unasked, waiting: queue.length - 1, onDone, onKeepAll, onClose: () => setQueue([]) };
  useEffect(() => {
    const listening = new AbortController();
    /** @param {DragEvent} event */
    const onDrag = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Otherwise the browser would leave the page to show the file.
      event.preventDefault();
      setHovering(!settings.value?.read_only && (event.type === "dragover" || event.relatedTarget !== null));
      if (event.type === "drop") take([...event.dataTransfer.files]);
    };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
      addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  return { preview, uploads, hovering, take, dismiss };
}

/** @param {Upload} upload */
function Outcome({ name, report, error = "" }) {
  if (!report) return h("p", { class: "message" }, h("strong", null, `${name} was not imported. `), capitalised(error));
  const link = [...report.added, ...report.changed]
    .filter(({ line }) => line > 0)
    .slice(0, 1)
    .map(({ file }) => h("a", { href: pageAt("evidence", { file }) }, "Show them"));
  return [h("p", null, h("strong", null, `${name}: `), `${totals(report)} `, link), h(Changes, { report })];
}

/** @param {ReturnType<typeof useImport>} props */
export function Importing({ preview, uploads, hovering, dismiss }) {
  const kind = uploads.some((each) => each.error) ? "refusal" : "news";
  return [
    preview && h(Preview, { ...preview, key: preview.file }),
    hovering && h("div", { class: "drop" }, h("p", null, "Drop to import")),
    h(
      "div",
      { role: "status" },
      uploads.length > 0 &&
        h(
          "div",
          { class: `notice imports ${kind}` },
          h(Button, { icon: "close", label: "Dismiss", look: "plain", onClick: dismiss }),
          uploads.map((each) => h(Outcome, each)),
        ),
    ),
  ];
}
