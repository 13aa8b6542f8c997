/** Every verdict has its own symbol and words as well as a colour. */
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

/** @typedef {Api.Verdict | Api.JobStatus | "incomplete" | "partly"} State */

/** @type {Record<State, {words: string, symbol: import("../lib/icons.js").IconName, tone: string}>} */
export const states = {
  AC: { words: "Accepted", symbol: "check", tone: "good" },
  partly: { words: "Partly accepted", symbol: "check", tone: "warn" },
  WA: { words: "Wrong answer", symbol: "cross", tone: "bad" },
  TLE: { words: "Time limit exceeded", symbol: "clock", tone: "warn" },
  MLE: { words: "Memory limit exceeded", symbol: "memory", tone: "warn" },
  OLE: { words: "Output limit exceeded", symbol: "lines", tone: "warn" },
  RTE: { words: "Runtime error", symbol: "bolt", tone: "crash" },
  CE: { words: "Compile error", symbol: "code", tone: "info" },
  JE: { words: "Judge error", symbol: "warning", tone: "bad" },
  SKIPPED: { words: "Not run", symbol: "dash", tone: "quiet" },
  queued: { words: "Queued", symbol: "clock", tone: "quiet" },
  running: { words: "Judging", symbol: "spinner", tone: "info" },
  done: { words: "Done", symbol: "check", tone: "good" },
  incomplete: { words: "Incomplete", symbol: "warning", tone: "warn" },
  cancelled: { words: "Cancelled", symbol: "dash", tone: "quiet" },
};

export const verdicts = /** @type {const} */ (["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"]);

/**
 * @param {State} state
 * @param {string} label
 */
export function badge(state, label = states[state].words) {
  const { words, symbol, tone } = states[state];
  return h("span", { class: `badge ${tone}`, title: words }, icon(symbol), label);
}

/**
 * A scored problem may accept a submission that has only some of the points.
 * @param {Api.Verdict} verdict
 * @param {Api.Score} result
 * @returns {State}
 */
export function stateOf(verdict, { score, max_score }) {
  return verdict === "AC" && max_score !== null && (score ?? 0) < max_score - 1e-6 ? "partly" : verdict;
}

/** @param {Api.Test} test */
export function hasFailed(test) {
  return test.verdict !== "AC" && test.verdict !== "SKIPPED";
}
