/** One failing run: what went in, what was wanted, and what came out. */
import { locateDifference } from "../lib/difference.js";
import { h } from "../lib/dom.js";
import { copyButton, pane } from "./listing.js";
import { states } from "./verdict.js";

/**
 * @param {Api.Verdict} verdict
 * @param {string} message
 * @param {Api.Detail} detail
 */
export function failure(verdict, message, { input, expected, output, stderr }) {
  const difference = verdict === "WA" ? locateDifference(message, expected, output) : null;
  const outOfSight = difference && !difference.expected && !difference.output;
  return h(
    "div",
    "stack failure",
    message && h("p", `message ${states[verdict].tone}`, message),
    pane("Input", input.text, input, !input.truncated && copyButton(input.text)),
    (expected.text || output.text) &&
      h(
        "div",
        "pair",
        h("div", "good", pane("Expected", expected.text, { ...expected, span: difference?.expected })),
        h("div", "bad", pane("Output", output.text, { ...output, span: difference?.output })),
      ),
    outOfSight && h("p", "muted", "The difference lies past the part that is shown."),
    stderr.text && pane("Standard error", stderr.text),
  );
}
