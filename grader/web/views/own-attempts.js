/** What a participant has handed in. */
import { get } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, moment, number } from "../lib/format.js";
import { pause } from "../lib/pause.js";
import { pager } from "../parts/controls.js";
import { emptiness, heading, table } from "../parts/layout.js";
import { badge, stateOf } from "../parts/verdict.js";

/** @param {Api.Summary} job */
function row(job) {
  const late = job.days_late ? h("small", "below", `${count(job.days_late, "day")} late`) : null;
  return [
    [h("a", { class: "row-link", href: address("submissions", job.id) }, job.problem), h("small", "below", job.name)],
    job.verdict ? badge(stateOf(job.verdict, job)) : badge(job.status),
    job.total ? `${number(job.passed ?? 0)} / ${number(job.total)}` : "",
    [moment(job.submitted_at), late],
  ];
}

/** @param {import("../lib/address.js").Page} page */
export async function ownAttemptsView({ query, signal, show }) {
  const [problem, cursor] = [query.get("problem"), query.get("cursor")];
  const list = h("section", { class: "card", "aria-label": "Attempts" });

  /** @returns Whether any is still being judged. */
  async function draw() {
    /** @type {Api.SubmissionPage} */
    const { submissions, next_cursor } = await get("submissions", signal, { problem, cursor });
    const footer = pager("Newest first", [
      ["Newest", cursor && address("history", "", { problem })],
      ["Older", next_cursor && address("history", "", { problem, cursor: next_cursor })],
    ]);
    const rows = table(
      [["Problem", "grow"], ["Verdict"], ["Tests passed", "figure wide-only"], ["Handed in", "figure wrap"]],
      submissions.map(row),
    );
    fill(
      list,
      submissions.length > 0 ? [rows, footer] : emptiness("None yet", "Open a problem to hand in a solution."),
    );
    return submissions.some(({ status }) => status === "queued" || status === "running");
  }

  let waiting = await draw();
  show("Attempts", heading("Attempts", { about: problem && `At ${problem}` }), list);
  for (; waiting; waiting = await draw()) await pause(2000, signal);
}
