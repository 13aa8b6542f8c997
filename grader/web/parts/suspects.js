/** The lines that explain suspects, and the fix that it has proven. */
import { h } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button } from "./controls.js";
import { notice } from "./layout.js";

/** @typedef {(text: string) => void} Apply Opens the editor on a copy of the source with this text. */

/**
 * What to say on each line of the source, the most telling first. Guesses are not marked. An explanation that an
 * earlier version stored has only its diagnosis.
 * @param {Api.Explanation} explanation
 * @returns {import("../lib/faults.js").Fault[]}
 */
export function faultsIn({ diagnosis, suspects = [], hot_lines = [], warnings = [] }) {
  const words = { high: "The likeliest cause.", medium: "This may be the cause.", low: "" };
  return [
    ...hot_lines.map((hot) => ({ ...hot, message: `${Math.round(100 * hot.share)}% of the time is spent here.` })),
    ...(diagnosis?.line ? [{ ...diagnosis, line: diagnosis.line }] : []),
    ...suspects.map((suspect) => ({ ...suspect, message: words[suspect.confidence] })),
    ...warnings,
  ].filter((fault) => fault.message);
}

/** @param {Api.Fix} fix */
function difference({ edits }) {
  const marked = (/** @type {"del" | "ins"} */ tag, /** @type {string} */ text) =>
    text && h(tag, {}, text.replace(/^/gm, tag === "del" ? "- " : "+ "));
  return edits.map(({ before, after }) => h("pre", "change", marked("del", before), marked("ins", after)));
}

/**
 * @param {Api.Explanation} explanation
 * @param {Apply} apply
 */
export function suspectsNotice({ suspects = [], fix }, apply) {
  if (suspects.length === 0) return null;
  const { line, confidence } = suspects[0];
  if (confidence === "low") {
    const lines = suspects.map((suspect) => suspect.line).join(", ");
    return h("p", "muted", `No fix was found, and no line stands out. These lines are only guesses: ${lines}.`);
  }
  const title = h("strong", {}, `Line ${line} ${confidence === "high" ? "is the likeliest" : "may be the"} cause`);
  if (!fix) return notice("info", title);
  const proof = [
    `With this change it passes ${format.count(fix.tests_passed, "test")}, which is all of them`,
    fix.inputs_passed > 0
      ? `, and agrees with the reference on ${format.count(fix.inputs_passed, "new input")}.`
      : ". No new inputs could be made, so it is checked on the tests alone.",
  ];
  // The editor holds one file.
  const action = fix.files.length === 1 && button([icon("pencil"), "Apply"], () => apply(fix.files[0].text), "small");
  return notice("good", title, difference(fix), h("p", {}, proof), action);
}
