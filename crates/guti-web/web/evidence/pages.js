import { get } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { Loading } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { h } from "../vendor/preact.js";
import { Explore } from "./explore.js";
import { pageOf, subjectOf } from "./filters.js";
import { RecordPage } from "./record.js";

/** Goes on to the game that a record is about, which the records may know by another name than ours. @param {{ id: string, name: string }} props */
function GameOfRecord({ id, name }) {
  const { error } = useLoad(async (signal) => {
    const { record } = await get("evidence/record", { id }, signal);
    go(pageOf("game", record?.game ?? name), "replace");
  }, []);
  return h(Loading, { error });
}

/** @param {{ url: URL }} props */
export function EvidencePage({ url }) {
  const [subject, id, name] = [subjectOf(url), url.searchParams.get("id") ?? "", url.searchParams.get("name") ?? ""];
  if (subject === "game" && id) return h(GameOfRecord, { id, name });
  return subject === "record" ? h(RecordPage, { key: id, id }) : h(Explore, { key: `${subject} ${name}`, url });
}
