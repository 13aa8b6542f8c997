/** The button that runs explain, its progress, and what it found. */
import { cancel, enqueue, get, pathOf } from "../api/client.js";
import { follow } from "../api/events.js";
import { fill, h } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button } from "./controls.js";
import { failure } from "./failure.js";
import { busy, card, notice, showingErrors, table } from "./layout.js";
import { suspectsNotice } from "./suspects.js";
import { usage } from "./tests.js";
import { badge, hasFailed } from "./verdict.js";

/** @typedef {import("./suspects.js").Apply} Apply */

/** @param {Api.JobEvent} event */
function progressInWords({ name, data }) {
  if (name === "status" && data.status === "queued") return format.sentence(data.message ?? "waiting for a worker");
  if (name !== "explaining" || data.stage === "judging") return "Judging it again.";
  if (data.stage === "searching") return `Searching for a failing input: ${format.number(data.tried)} tried.`;
  if (data.stage === "shrinking") return `Shrinking the failing input: ${format.size(data.input_bytes)} now.`;
  if (data.stage === "fixing") return `Looking for a fix: ${format.count(data.tried, "change")} tried.`;
  return data.stage === "timing" ? "Timing it on inputs of several sizes." : "Looking for the faulty line.";
}

/** @param {Api.Counterexample} found */
function counterexample(found) {
  const excerpt = (/** @type {string} */ text) => ({ text, truncated: found.truncated && text.length > 250_000 });
  const bytes = new Blob([found.input]).size;
  const shrunk = bytes < found.original_bytes && !found.truncated;
  const story = [
    `First seen on ${found.origin}`,
    shrunk ? `, and shrunk from ${format.size(found.original_bytes)} to ${format.size(bytes)}. ` : ". ",
    found.validated ? "The problem's validator accepts it." : "No validator has checked it.",
  ];
  const detail = {
    input: excerpt(found.input),
    expected: excerpt(found.expected),
    output: excerpt(found.output),
    stderr: excerpt(found.error_output),
  };
  return [
    h("div", {}, h("h3", {}, "Counterexample ", badge(found.verdict)), h("p", "muted", story)),
    failure(found.verdict, found.message, detail),
  ];
}

/** @param {NonNullable<Api.Explanation["diagnosis"]>} diagnosis */
function diagnosisNotice({ kind, line, message, source_line }) {
  const title = kind[0].toUpperCase() + kind.slice(1).replaceAll("_", " ") + (line ? ` on line ${line}` : "");
  return notice("warn", h("strong", {}, title), h("p", {}, message), source_line && h("pre", {}, source_line.trim()));
}

/** @param {Api.Explanation} explanation */
function growthTable({ growth, report }) {
  const rows = growth.map((test) => [
    test.name,
    format.size(test.input_bytes),
    badge(test.verdict, test.verdict),
    usage("Time", test.cpu_ms, report.limits.cpu_ms, format.duration),
  ]);
  return [
    h("h3", {}, "Time by input size"),
    table([["Test", "grow"], ["Input", "figure"], ["Verdict"], ["Time"]], rows),
  ];
}

/**
 * @param {Api.Explanation} explanation
 * @param {Apply} apply
 */
function findings(explanation, apply) {
  const { diagnosis, counterexample: found, search, growth, notes } = explanation;
  const nothing = !diagnosis && !found && growth.length === 0;
  const tried = search ? ` among ${format.count(search.tried, "more input")}. That is no proof that there is none` : "";
  return [
    diagnosis && diagnosisNotice(diagnosis),
    suspectsNotice(explanation, apply),
    ...(found ? counterexample(found) : []),
    ...(growth.length > 0 ? growthTable(explanation) : []),
    nothing && notice("info", `No failing input was found${tried}.`),
    ...notes.map((note) => h("p", "muted", format.sentence(note))),
  ];
}

/**
 * It shows the explain job that the address names, or else the latest of this submission.
 * @param {import("../lib/address.js").Page} page
 * @param {Api.Report} report
 * @param {(explanation: Api.Explanation) => void} onFound
 * @param {Apply} apply
 */
export function explanationCard({ id, query, signal, remember }, report, onFound, apply) {
  const body = h("div", "padded stack");
  const trouble = h("div", "padded");

  function offer() {
    const promise = report.tests.some(hasFailed)
      ? "Shrink the failing input to a small one, and find the line at fault and a fix."
      : "Every stored test passed. Search for an input on which it fails all the same.";
    const press = button([icon("search"), "Explain"], () => attempt(start), "primary");
    fill(body, h("div", "offer", h("p", "muted", promise), press));
  }

  async function start() {
    const receipt = await enqueue("explanations", { submission: id }, signal);
    remember({ explanation: receipt.id });
    await watch(receipt.id);
  }

  /** @param {string} job */
  async function watch(job) {
    const words = h("span", {}, "Starting.");
    const stop = () => showingErrors(trouble, () => cancel(pathOf("submissions", job), signal));
    fill(body, h("div", "offer", busy(words), button("Cancel", stop)));
    const ended = await follow(job, signal, (event) => (words.textContent = progressInWords(event)));
    if (ended.report?.verdict === "JE") throw new Error(ended.report.message);
    if (!ended.explanation) return offer();
    const again = button([icon("search"), "Explain again"], () => attempt(start), "small");
    fill(body, findings(ended.explanation, apply), h("div", {}, again));
    onFound(ended.explanation);
  }

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    fill(trouble);
    await showingErrors(trouble, work);
    if (trouble.hasChildNodes()) offer();
  }

  attempt(async () => {
    const earlier = query.get("explanation") || (await get(pathOf("submissions", id, "explanation"), signal)).id;
    return earlier ? watch(earlier) : offer();
  });
  return card("Explanation", null, trouble, body);
}
