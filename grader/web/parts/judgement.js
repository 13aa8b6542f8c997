/** A judgement at a glance: its state, and a square for each test that fills in as the test finishes. */
import { caller } from "../api/caller.js";
import { cancel, pathOf } from "../api/client.js";
import { follow } from "../api/events.js";
import { fill, h } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { forPage } from "../lib/wording.js";
import { button } from "./controls.js";
import { meter, showingErrors, statistics } from "./layout.js";
import { nameAfterNumber } from "./tests.js";
import { hasFailed, stateOf, states } from "./verdict.js";

const mostSquares = 1000;

/** @param {Api.Test} [test] */
function square(test) {
  if (!test) return h("span", "square waiting");
  const { words, symbol, tone } = states[test.verdict];
  return h("span", { class: `square ${tone}`, title: `${test.name}: ${words}` }, icon(symbol));
}

/** @param {Api.Report} report */
function outcome(report) {
  if (report.verdict === "JE" && !caller.isOperator) return `${report.message} Tell your teacher.`;
  if (report.verdict === "JE") return `The fault is the judge's or the problem's: ${forPage(report.message)}`;
  if (report.verdict === "CE") return "The source did not compile, so no test was run.";
  const failed = report.tests.findIndex(hasFailed);
  if (failed < 0) return `Passed ${report.passed} of ${format.count(report.total, "test")}.`;
  return `Test ${failed + 1} of ${report.total} failed${nameAfterNumber(report.tests[failed].name, failed) || "."}`;
}

/**
 * @param {Api.Report} report
 * @param {Api.Submission["worth"]} worth Shown in place of the score.
 */
function figures({ cpu_ms, memory_kib, limits, passed, total, ...result }, worth) {
  const of = (/** @type {string} */ used, /** @type {string} */ limit) => [used, h("small", {}, ` / ${limit}`)];
  const { score, max_score } = worth ? { score: worth.earned, max_score: worth.points } : result;
  /** @type {Parameters<typeof statistics>[0]} */
  const counts = [
    [
      worth ? "Points" : "Score",
      max_score === null ? format.score(result) : of(format.number(score ?? 0), format.number(max_score)),
    ],
    ["Tests passed", of(format.number(passed), format.number(total))],
  ];
  if (cpu_ms === null || memory_kib === null) return statistics(counts);
  return statistics([
    ...counts,
    ["Time", of(format.duration(cpu_ms), format.duration(limits.cpu_ms)), meter("Time", cpu_ms, limits.cpu_ms)],
    [
      "Memory",
      of(format.memory(memory_kib), format.memory(limits.memory_kib)),
      meter("Memory", memory_kib, limits.memory_kib),
    ],
  ]);
}

export class Judgement {
  #symbol = h("span", "symbol");
  #title = h("h2", { "aria-live": "polite" });
  #remark = h("p");
  #actions = h("div", "actions");
  #figures = h("div", "figures");
  #squares = h("div", { class: "squares", "aria-hidden": "true" });
  element = h(
    "section",
    { "aria-label": "Judgement" },
    h("div", "standing", this.#symbol, h("div", "words", this.#title, this.#remark), this.#actions, this.#figures),
    this.#squares,
  );

  /**
   * Draws the job until it ends.
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async follow(id, signal) {
    this.#say("queued", "Waiting for a worker.");
    const stop = () => showingErrors(this.#remark, () => cancel(pathOf("submissions", id), signal));
    fill(this.#actions, caller.isOperator && button("Cancel", stop));
    const job = await follow(id, signal, (event) => this.#hear(event));
    this.show(job);
    return job;
  }

  /** @param {Api.Submission} job One that has ended. */
  show({ report, days_late, worth }) {
    fill(this.#actions);
    const ran = report?.tests.some((test) => test.verdict !== "SKIPPED");
    fill(this.#squares, ran && report?.tests.slice(0, mostSquares).map(square));
    fill(this.#figures, ran && report && figures(report, worth));
    const late = days_late ? ` It was handed in ${format.count(days_late, "day")} late.` : "";
    if (report)
      this.#say(stateOf(report.verdict, report), outcome(report).replace(/[^.]$/, late ? "$&." : "$&") + late);
    else this.#say("cancelled", "It was stopped before it had a verdict.");
  }

  /**
   * For a judgement that stands apart from its details.
   * @param {HTMLElement} link To those.
   * @param {string} cause Of a failure; empty if there is none.
   */
  conclude(link, cause) {
    fill(this.#actions, link);
    if (cause) this.#squares.before(h("pre", "message", cause));
  }

  /** @param {Api.JobEvent} event */
  #hear({ name, data }) {
    if (name === "status") {
      fill(this.#squares);
      const usual = data.status === "queued" ? "Waiting for a worker." : "Starting.";
      this.#say(data.status, data.message ? format.sentence(data.message) : usual);
    } else if (name === "preparing") {
      const preparing = `Preparing the problem's tests: ${data.done} of ${data.total}.`;
      this.#say("running", data.done < data.total ? preparing : "Compiling.");
    } else if (name === "compiling") {
      this.#makeSquares(data.total);
      this.#say("running", "Compiling.");
    } else if (name === "compile") {
      this.#say("running", "Running the tests.");
    } else if (name === "test") {
      this.#makeSquares(data.total);
      this.#squares.children[data.number - 1]?.replaceWith(square(data));
      this.#say("running", `Finished test ${data.number} of ${data.total}.`);
    }
  }

  /** @param {number} total */
  #makeSquares(total) {
    while (this.#squares.childElementCount < Math.min(total, mostSquares)) this.#squares.append(square());
  }

  /**
   * @param {import("./verdict.js").State} state
   * @param {string} remark
   */
  #say(state, remark) {
    const { words, symbol, tone } = states[state];
    this.#remark.textContent = remark;
    if (this.#title.textContent === words) return;
    this.element.className = `card judgement ${tone}`;
    this.#title.textContent = words;
    fill(this.#symbol, icon(symbol));
  }
}
