import { caller } from "../api/caller.js";
import { enqueue, get, pathOf } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { compilerFaults } from "../lib/faults.js";
import { moment, sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { lastAddress } from "../lib/places.js";
import { button } from "../parts/controls.js";
import { creditPlace } from "../parts/credit.js";
import { replaceDraft } from "../parts/drafts.js";
import { explanationCard } from "../parts/explanation.js";
import { failure } from "../parts/failure.js";
import { Judgement } from "../parts/judgement.js";
import { card, heading, notice, showingErrors } from "../parts/layout.js";
import { showSource } from "../parts/source.js";
import { faultsIn } from "../parts/suspects.js";
import { groupsCard, nameAfterNumber, testsCard } from "../parts/tests.js";
import { badge } from "../parts/verdict.js";

/** @typedef {import("../lib/address.js").Page} Page */

/** @param {Api.Submission} job */
function wayBack({ batch, received_at }) {
  if (!batch || !caller.isOperator)
    return { label: caller.isOperator ? "History" : "Attempts", href: lastAddress("history") };
  return received_at
    ? { label: "Assignment", href: address("assignments", batch) }
    : { label: "Class", href: address("batches", batch) };
}

/**
 * @param {Api.Submission} job
 * @param {Api.Source} source
 */
function submissionHeading(job, { name, language, files }) {
  const problem = address("problems", job.problem);
  const text = files.length === 1 ? files[0].text : null;
  const edit = () => replaceDraft(job.problem, { text: text ?? "", name, language });
  const handedIn = job.received_at ?? job.submitted_at;
  const problemName = job.report?.problem.name;
  return heading(job.name, {
    back: wayBack(job),
    about: [
      h(
        "a",
        { href: problem },
        problemName && problemName !== job.problem ? `${job.problem} · ${problemName}` : job.problem,
      ),
      job.participant && h("span", {}, job.participant),
      h("span", {}, job.language),
      h("time", { datetime: handedIn }, moment(handedIn)),
    ],
    actions: text !== null && h("a", { class: "button", href: problem, onclick: edit }, icon("pencil"), "Edit a copy"),
  });
}

/** @param {Api.Compile} compile */
function compilerCard({ ok, toolchain, log }) {
  return card(ok ? "Compiler warnings" : "Compiler message", h("span", "muted", toolchain), h("pre", "log", log));
}

/** @param {Api.Test[]} tests */
function failureCards(tests) {
  return tests.map(
    ({ name, verdict, message, detail }, index) =>
      detail &&
      card(
        `Test ${index + 1}${nameAfterNumber(name, index)}`,
        badge(verdict),
        h("div", "padded", failure(verdict, message, detail)),
      ),
  );
}

/** @param {Page} page */
function runAllButton({ id, signal }) {
  const place = h("div");
  const run = async () => {
    location.hash = address("submissions", (await enqueue("submissions", { submission: id, all: true }, signal)).id);
  };
  fill(
    place,
    button("Run every test", () => showingErrors(place, run)),
  );
  return place;
}

/**
 * @param {Page} page
 * @param {string} problem
 * @param {Api.Report} report
 * @param {Api.Source} source
 * @param {HTMLElement} sourcePlace
 */
function details(page, problem, report, source, sourcePlace) {
  const { compile, verdict } = report;
  if (compile?.ok === false) showSource(sourcePlace, source, compilerFaults(compile.log));
  const markFaults = (/** @type {Api.Explanation} */ found) => showSource(sourcePlace, source, faultsIn(found));
  const apply = (/** @type {string} */ text) => {
    replaceDraft(problem, { text, name: source.name, language: source.language });
    location.hash = address("problems", problem);
  };
  const judgedBy = [
    report.worker && `Judged by ${report.worker}`,
    `Isolation: ${report.isolation}`,
    compile?.toolchain,
  ];
  return [
    ...report.hints.map((hint) => notice("info", sentence(hint))),
    ...report.warnings.map((warning) => notice("warn", sentence(warning))),
    report.groups && report.groups.length > 0 && groupsCard(report.groups),
    caller.isOperator && verdict !== "CE" && verdict !== "JE" && explanationCard(page, report, markFaults, apply),
    ...failureCards(report.tests),
    compile?.log && compilerCard(compile),
    testsCard(report, caller.isOperator && runAllButton(page)),
    h("p", "muted small-print", judgedBy.filter(Boolean).join(" · ")),
  ];
}

/** @param {Page} page */
export async function submissionView(page) {
  const { id, signal } = page;
  /** @type {[Api.Submission, Api.Source]} */
  const [found, source] = await Promise.all([
    get(pathOf("submissions", id), signal),
    get(pathOf("submissions", id, "source"), signal),
  ]);
  const judgement = new Judgement();
  const detailPlace = h("div", "stack");
  const sourcePlace = h("div", "stack following source");
  showSource(sourcePlace, source);
  page.show(
    found.name,
    submissionHeading(found, source),
    judgement.element,
    h("div", "columns", detailPlace, sourcePlace),
  );

  const ended = found.status === "done" || found.status === "cancelled";
  if (ended) judgement.show(found);
  const { report } = ended ? found : await judgement.follow(id, signal);
  if (report) fill(detailPlace, details(page, found.problem, report, source, sourcePlace));
  if (report && caller.isOperator) judgement.element.after(creditPlace(found, report, signal));
}
