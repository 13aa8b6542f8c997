/** A participant's first view: their assignment's problems, and what each has earned. */
import { caller } from "../api/caller.js";
import { get } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, moment, number } from "../lib/format.js";
import { emptiness, heading, showingErrors, table } from "../parts/layout.js";
import { badge } from "../parts/verdict.js";

/** @param {Api.OwnAssignment} assignment */
function rules({ due, closes, late_percent_per_day, partial }) {
  return [
    due && `Due ${moment(due)}`,
    closes && closes !== due && `Closes ${moment(closes)}`,
    late_percent_per_day > 0 && `${number(late_percent_per_day)}% off for each day late`,
    partial && "Each test that passes earns its share",
    "Your best attempt counts",
  ].map((words) => words && h("span", {}, words));
}

/**
 * @param {Api.OwnAssignment} assignment
 * @param {Api.ProblemSummary[]} summaries
 */
function problemTable({ problems, total }, summaries) {
  const rows = problems.map(({ id, points, earned, solved, attempts }) => [
    h("a", { class: "row-link", href: address("problems", id) }, summaries.find((one) => one.id === id)?.name || id),
    solved ? badge("AC", "Solved") : h("span", "muted", attempts > 0 ? count(attempts, "attempt") : "Not tried"),
    `${number(earned)} / ${number(points)}`,
  ]);
  const most = problems.reduce((sum, { points }) => sum + points, 0);
  return [
    table([["Problem", "grow"], ["Standing"], ["Points", "figure"]], rows),
    h("footer", "pager", "Total", h("strong", {}, `${number(total)} / ${number(most)}`)),
  ];
}

/** @param {import("../lib/address.js").Page} page */
export async function ownAssignmentView({ signal, show }) {
  await caller.refresh(signal);
  const about = h("div", "about");
  const list = h("section", { class: "card", "aria-label": "Problems" });

  async function draw() {
    const { assignment } = caller;
    if (!assignment) return;
    fill(about, rules(assignment));
    if (assignment.state === "not_open")
      return fill(
        list,
        emptiness("Not open yet", `The problems will appear here at ${moment(assignment.opens ?? "")}.`),
      );
    fill(list, problemTable(assignment, (await get("problems", signal)).problems));
  }

  await draw();
  caller.addEventListener("change", () => showingErrors(list, draw), { signal });
  const title = caller.assignment?.name ?? "";
  show(title, heading(title, { about }), list);
}
