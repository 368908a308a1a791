// The page of running work, and of the reports that the server keeps.

import { pageAt, pathOf } from "../lib/address.js";
import { get, post } from "../lib/api.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { Loading, Message } from "../lib/parts.js";
import { DeleteButton, Row, Rows } from "../lib/rows.js";
import { capitalised, dateAndTime } from "../lib/words.js";
import { h, useState } from "../vendor/preact.js";
import { Running, useJobs } from "./running.js";

export function StudyList() {
  const jobs = useJobs();
  const [deletion, setDeletion] = useState({ problem: "" });
  // A study that ends adds a report.
  const { data, error } = useLoad((signal) => get("reports", {}, signal), [jobs?.study?.title, deletion]);
  useTitle("Studies and solves");
  if (!data || !jobs) return h(Loading, { error });

  const rows = data.reports.map(({ id, title, command, finished_ms, problem }) => {
    const date = dateAndTime(finished_ms);
    const remove = () =>
      post("report/delete", { id }).then(
        () => setDeletion({ problem: "" }),
        (fault) => setDeletion({ problem: fault.message }),
      );
    const actions = [
      h("a", { class: "button", href: pathOf("studies", id), "aria-label": `Open the report on ${title}` }, "Open"),
      h(DeleteButton, { what: `the report on ${title}`, detail: `${date}: ${command}`, remove }),
    ];
    return h(
      Row,
      { key: id, title, date, actions },
      h("p", { class: "snippet" }, command),
      problem && h("p", { class: "notice refusal" }, capitalised(problem)),
    );
  });
  const problems = [deletion.problem || [], data.problems].flat();
  return h(
    "div",
    { class: "page listing", "data-home": "h1" },
    h("h1", { tabindex: -1 }, "Studies and solves"),
    h(
      "p",
      { class: "lead" },
      "A study plays many games to see which doubts in the sources matter. Its report stays here until you delete it.",
    ),
    problems.map((text) => h("div", { class: "notice refusal", role: "alert" }, h(Message, { text }))),
    h(Running, { jobs }),
    !rows.length &&
      h(
        "p",
        null,
        "There are no reports yet. Open a ",
        h("a", { href: pageAt("") }, "game"),
        "'s rules, and choose Study.",
      ),
    h(Rows, { title: "Reports", rows }),
  );
}
