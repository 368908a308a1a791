// A file that is dropped on a page, or a record that is pasted into it, is opened.

import { segmentsOf } from "../lib/address.js";
import { whenReachable } from "../lib/on-demand.js";
import { settings } from "../lib/settings.js";

export const opener = () => whenReachable(() => import("./opening.js"));

/** The evidence pages import what is dropped on them. */
const isWanted = () => settings.value?.kiosk === false && segmentsOf(location)[0] !== "evidence";

for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, async (event) => {
    if (!isWanted() || !event.dataTransfer?.types.includes("Files")) return;
    // Otherwise the browser would leave the page to show the file.
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (type === "drop" && files.length) (await opener()).openOrExplain(files);
  });
}

addEventListener("paste", async ({ target, clipboardData }) => {
  const text = clipboardData?.getData("text/plain").trim();
  if (!text || !isWanted() || (target instanceof Element && target.closest("input, textarea"))) return;
  const { open, openOrExplain, pasted } = await opener();
  // Elsewhere, text that is no record was pasted by accident, and the page stays as it is.
  if (segmentsOf(location)[0] === "records") openOrExplain([pasted(text)]);
  else open(pasted(text)).catch(() => {});
});
