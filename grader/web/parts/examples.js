/** A problem's examples: an input beside its output, or a dialogue with the judge. */
import { h } from "../lib/dom.js";
import { copyButton, pane } from "./listing.js";

const words = {
  en: { example: "Example", input: "Input", output: "Output", reads: "You read", writes: "You write", pass: "Pass" },
  ko: { example: "예제", input: "입력", output: "출력", reads: "입력", writes: "출력", pass: "실행" },
};

/**
 * A row for each turn. The judge's lines start with "<" and the submission's with ">"; "---" starts another pass.
 * @param {string} log
 * @param {typeof words.en} say
 */
function dialogue(log, say) {
  const turns = log.match(/^([<>]).*(?:\n\1.*)*|^.+/gm) ?? [];
  let pass = 1;
  const row = (/** @type {string} */ turn) => {
    if (turn.trim() === "---") return h("tr", {}, h("th", { colspan: 2 }, `${say.pass} ${++pass}`));
    const lines = h("td", {}, h("pre", {}, turn.replace(/^[<>]/gm, "")));
    return h("tr", {}, turn.startsWith(">") ? [h("td"), lines] : [lines, h("td")]);
  };
  const head = [say.reads, say.writes].map((title) => h("th", { scope: "col" }, title));
  return h("table", "dialogue", h("thead", {}, h("tr", {}, head)), h("tbody", {}, turns.map(row)));
}

/**
 * @param {Api.Example[]} examples
 * @param {string} [language] The statement's.
 */
export function exampleSections(examples, language) {
  const say = language === "ko" ? words.ko : words.en;
  return examples.map(({ input, output, interaction, truncated }, index) =>
    h(
      "section",
      "example",
      h("h2", {}, `${say.example} ${index + 1}`),
      interaction !== null
        ? dialogue(interaction, say)
        : h(
            "div",
            "pair",
            input !== null && pane(say.input, input, {}, copyButton(input)),
            output !== null && pane(say.output, output),
          ),
      truncated && h("p", "muted", "This example is too long to show in full."),
    ),
  );
}
