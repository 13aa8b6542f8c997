/** A problem's statement and examples. */
import { getFile, pathOf } from "../api/client.js";
import { h } from "../lib/dom.js";
import { save } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { prose } from "../lib/prose.js";
import { texProse } from "../lib/tex-prose.js";
import { button } from "./controls.js";
import { showingErrors } from "./layout.js";
import { copyButton, pane } from "./listing.js";

const words = {
  en: { example: "Example", input: "Input", output: "Output", interaction: "Interaction" },
  ko: { example: "예제", input: "입력", output: "출력", interaction: "인터랙션" },
};

/**
 * @param {Api.Example} example
 * @param {number} number
 * @param {typeof words.en} say
 */
function exampleSection({ input, output, interaction, truncated }, number, say) {
  return h(
    "section",
    "example",
    h("h2", {}, `${say.example} ${number}`),
    h(
      "div",
      "pair",
      input !== null && pane(say.input, input, {}, copyButton(input)),
      output !== null && pane(say.output, output),
    ),
    interaction !== null && pane(say.interaction, interaction),
    truncated && h("p", "muted", "This example is too long to show in full."),
  );
}

/** @param {Api.Statement | null} statement */
function body(statement) {
  if (!statement) return h("p", "muted", "This problem comes without a statement.");
  if (statement.text === null) return h("p", "muted", "The statement is a PDF.");
  if (statement.format === "md") return prose(statement.html ?? "", false);
  if (statement.format === "html") return prose(statement.text, true);
  return statement.format === "tex" ? texProse(statement.text) : h("div", "verbatim", statement.text);
}

/**
 * @param {string} id
 * @param {Api.Statement} statement
 * @param {AbortSignal} signal
 */
function original(id, { language, format }, signal) {
  const place = h("div", "original");
  const download = async () =>
    save(await getFile(pathOf("problems", id, "statement"), signal, { language }), `${id}.${format}`);
  place.append(button([icon("download"), `Download the statement (.${format})`], () => showingErrors(place, download)));
  return place;
}

/**
 * @param {Api.Problem} problem
 * @param {AbortSignal} signal
 */
export function statementCard({ id, statement, examples }, signal) {
  const say = statement?.language === "ko" ? words.ko : words.en;
  return h(
    "article",
    { class: "card statement", lang: statement?.language },
    h("div", "prose", body(statement)),
    statement && ["pdf", "tex", "html"].includes(statement.format) && original(id, statement, signal),
    examples.map((example, index) => exampleSection(example, index + 1, say)),
  );
}
