/** The editor with Run and Submit, and what they last gave. */
import { caller } from "../api/caller.js";
import { enqueue } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { compilerFaults } from "../lib/faults.js";
import { icon } from "../lib/icons.js";
import { latestOnly, pause } from "../lib/pause.js";
import { CodeArea } from "./code-area.js";
import { button, checkbox } from "./controls.js";
import { keepDraft, recallDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { Judgement } from "./judgement.js";
import { showingErrors } from "./layout.js";
import { RunPanel } from "./run.js";
import { hasFailed, stateOf } from "./verdict.js";

/** @typedef {import("../lib/address.js").Page} Page */

/** A quick verdict may come between the two presses of a double click. */
const repeatPauseMs = 700;

/** Holds a result, and says so once the editor no longer holds the source that it is for. */
class Outcome {
  /** The editor's state that it is for. */
  state = "";
  #editor;
  #note = h("p", { class: "stale-note", role: "status" });

  /**
   * @param {Editor} editor
   * @param {HTMLElement} content
   */
  constructor(editor, content) {
    this.#editor = editor;
    this.element = h("div", "outcome", this.#note, content);
    editor.addEventListener("change", () => this.#compare());
  }

  get isCurrent() {
    return this.state === this.#editor.state;
  }

  /** @param {string} state */
  isFor(state) {
    this.state = state;
    this.#compare();
  }

  #compare() {
    const stale = this.state !== "" && !this.isCurrent;
    if (stale === this.element.classList.contains("stale")) return;
    this.element.classList.toggle("stale", stale);
    fill(this.#note, stale && [icon("info"), "This is for an earlier source: you have changed it since."]);
  }
}

/**
 * @param {HTMLElement} place
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function showJudgement(place, id, signal) {
  const judgement = new Judgement();
  fill(place, judgement.element);
  const { report } = await judgement.follow(id, signal);
  if (!report) return [];
  const log = report.compile?.ok === false ? report.compile.log : null;
  const label = stateOf(report.verdict, report) === "AC" ? "See the details" : "See what went wrong";
  const link = h("a", { class: "button", href: address("submissions", id) }, label, icon("right"));
  judgement.conclude(link, log ?? report.tests.find(hasFailed)?.message ?? "");
  return compilerFaults(log ?? "");
}

/**
 * @param {Page} page
 * @param {Api.Problem} problem
 * @param {Editor} editor
 * @param {() => object} options More fields for a submission.
 */
function submitting({ query, signal, remember }, problem, editor, options) {
  const place = h("div");
  const outcome = new Outcome(editor, place);
  const nextWatch = latestOnly(signal);
  /** The submission that is under way, with all that decides its verdict. */
  let pending = "";

  /** @param {string} id */
  const watch = (id) =>
    showingErrors(place, async () => {
      const faults = await showJudgement(place, id, nextWatch());
      await editor.ready;
      if (outcome.isCurrent) editor.mark(faults);
    });

  async function submit() {
    const source = await editor.source();
    const state = editor.state;
    const sent = state + JSON.stringify(options());
    if (sent === pending) return;
    const { id } = await enqueue("submissions", { problem: problem.id, ...source, ...options() }, signal);
    pending = sent;
    remember({ submission: id });
    outcome.isFor(state);
    if (outcome.isCurrent) keepDraft(problem.id, { submission: id });
    Promise.all([watch(id), pause(repeatPauseMs)]).then(() => pending === sent && (pending = ""));
    place.scrollIntoView({ block: "nearest" });
  }

  const earlier = query.get("submission");
  if (earlier) {
    outcome.isFor(recallDraft(problem.id).submission === earlier ? editor.state : "another");
    watch(earlier);
  }
  return { element: outcome.element, submit };
}

/**
 * @param {Page} page
 * @param {Api.Problem} problem
 */
export async function solving(page, problem) {
  await CodeArea.load();
  const editor = new Editor(problem.id, page.signal);
  const all = h("input");
  const verdict = submitting(page, problem, editor, () => (caller.isOperator ? { all: all.checked } : {}));
  const panel = new RunPanel(problem);
  const ran = new Outcome(editor, panel.result);

  async function runOnInput() {
    const source = await editor.source();
    ran.isFor(editor.state);
    const faults = await panel.run(source, page.signal);
    if (ran.isCurrent) editor.mark(faults);
  }

  const run = button([icon("play"), "Run"], () => editor.attempt(runOnInput));
  const submit = button([icon("upload"), "Submit"], () => editor.attempt(verdict.submit), "primary");
  [run.title, submit.title] = ["Ctrl+Shift+Enter", "Ctrl+Enter"];
  const everyTest = h("div", {}, caller.isOperator && checkbox("Judge every test, also after a failure", all));
  editor.element.append(panel.element, h("footer", "pager", everyTest, h("div", "actions", run, submit)), ran.element);
  editor.element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat)
      (event.shiftKey ? run : submit).click();
  });
  return [editor.element, verdict.element];
}
