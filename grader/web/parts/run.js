/** Runs a source on an input of one's own. Nothing is judged or recorded. */
import { cancel, enqueue, pathOf } from "../api/client.js";
import { follow } from "../api/events.js";
import { fill, h } from "../lib/dom.js";
import { compilerFaults } from "../lib/faults.js";
import * as format from "../lib/format.js";
import { button } from "./controls.js";
import { keepDraft, recallDraft } from "./drafts.js";
import { busy, notice, showingErrors } from "./layout.js";
import { pane } from "./listing.js";
import { badge } from "./verdict.js";

/** @param {Api.RunTest} test @param {boolean} isExample */
function ending({ verdict, message }, isExample) {
  if (verdict === "AC") return badge("done", isExample ? "Same as the example" : "Finished");
  // The problem's own checker is not asked, so this is no verdict.
  const doubt = `${format.sentence(message)} It may still be right, if the problem takes more than one answer.`;
  if (verdict === "WA") return [badge("incomplete", "Differs from the example"), h("span", {}, doubt)];
  return [badge(verdict), message && h("span", {}, format.sentence(message))];
}

/**
 * @param {Api.Run} run
 * @param {string} [expected]
 */
function runResult({ verdict, message, compile, tests: [test], warnings, diagnosis }, expected) {
  if (verdict === "JE") return [notice("bad", format.sentence(message))];
  if (!test) return [h("div", "about", badge("CE")), h("pre", "message info", compile?.log)];
  const usage = h("span", {}, `${format.duration(test.cpu_ms)}, ${format.memory(test.memory_kib)}`);
  return [
    h("div", "about", ending(test, expected !== undefined), usage),
    diagnosis && notice("warn", diagnosis.line ? `Line ${diagnosis.line}: ` : "", diagnosis.message),
    ...warnings.map((warning) => notice("warn", format.sentence(warning))),
    h(
      "div",
      "pair",
      pane("Output", test.stdout, { truncated: test.stdout_truncated }),
      test.verdict === "WA" && pane("The example's output", expected ?? ""),
    ),
    test.stderr && pane("Standard error", test.stderr, { truncated: test.stderr_truncated }),
  ];
}

export class RunPanel {
  #problem;
  #input = h("textarea", { id: "own-input", rows: 4, spellcheck: "false", autocapitalize: "off", wrap: "off" });
  /** What the last run did. */
  result = h("div", { class: "padded stack run", role: "status", "aria-label": "Run" });

  /** @param {Api.Problem} problem */
  constructor(problem) {
    this.#problem = problem;
    const inputs = problem.examples.map(({ input, truncated }) => (truncated ? null : input));
    this.#input.value = recallDraft(problem.id).input ?? inputs.find((input) => input !== null) ?? "";
    const keep = () => keepDraft(problem.id, { input: this.#input.value });
    this.#input.addEventListener("input", keep);
    const choices = inputs.slice(0, 8).map((input, index) => {
      const onclick = () => {
        this.#input.value = input ?? "";
        keep();
      };
      return input !== null && h("button", { type: "button", class: "link", onclick }, `Example ${index + 1}`);
    });
    const label = problem.interactive ? "Input for Run, in place of the judge's lines" : "Input for Run";
    const head = h("div", "editor-notes", h("label", { for: "own-input" }, label), h("span", "actions", choices));
    this.element = h("div", "own-input", head, this.#input);
  }

  /**
   * @param {object} source The fields of a job that give it.
   * @param {AbortSignal} signal
   * @returns {Promise<import("../lib/faults.js").Fault[]>}
   */
  async run(source, signal) {
    const { id: problem, examples } = this.#problem;
    // Programs that read by lines expect the last one to be ended too.
    const input = this.#input.value.replace(/[^\n]$/, "$&\n");
    const example = examples.find((shown) => !shown.truncated && shown.input?.trimEnd() === input.trimEnd());
    const expected = example?.output ?? undefined;
    const { id } = await enqueue("runs", { ...source, problem, tests: [{ input, expected }], diagnose: true }, signal);

    const words = h("span", {}, "Waiting for a worker.");
    const stop = () => showingErrors(words, () => cancel(pathOf("runs", id), signal));
    fill(this.result, h("div", "offer", busy(words), button("Stop", stop, "small")));
    const { run } = await follow(id, signal, ({ name }) => {
      if (name === "compiling" || name === "compile")
        words.textContent = name === "compile" ? "Running." : "Compiling.";
    }).catch((error) => {
      fill(this.result);
      throw error;
    });
    fill(this.result, run ? runResult(run, expected) : h("div", "about", badge("cancelled", "Stopped")));
    this.result.scrollIntoView({ block: "nearest" });
    if (run?.compile?.ok === false) return compilerFaults(run.compile.log);
    const { file = null, line, message = "" } = run?.diagnosis ?? {};
    return line ? [{ file, line, message }] : [];
  }
}
