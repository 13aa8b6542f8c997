/** What is taken away from a batch: its downloads, and the course platform's grade sheet filled in. */
import { getFile, pathOf, send } from "../api/client.js";
import { fill, h } from "../lib/dom.js";
import { fromBase64, readBytes, save, toBase64 } from "../lib/files.js";
import { count, sentence, size } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, field } from "./controls.js";
import { encodingChoice } from "./encodings.js";
import { card, notice, showingErrors } from "./layout.js";

export const mostSheetBytes = 4 * 1024 ** 2;

/**
 * @param {File} file
 * @param {number} most
 * @throws {Error} In words, if it is empty, too large or cannot be read.
 */
export async function readSmallFile(file, most) {
  if (file.size > most) throw new Error(`“${file.name}” has ${size(file.size)}; it may have ${size(most)} at most.`);
  const bytes = await readBytes(file);
  if (bytes.length === 0) throw new Error(`“${file.name}” is empty.`);
  return bytes;
}

/**
 * @param {() => Pick<Api.Batch, "id" | "name" | "summary">} current The batch as it stands.
 * @param {AbortSignal} signal
 * @param {HTMLElement} trouble
 */
export function downloadButtons(current, signal, trouble) {
  const { id, name } = current();
  const stem = name.replace(/(\.tar)?\.\w{1,4}$/, "") || "class";
  /** @type {[label: string, ending: string, path: string, query: Record<string, string>][]} */
  const kinds = [
    ["Grades (CSV)", ".csv", "export", { batch: id, format: "csv" }],
    ["Report (HTML)", ".html", "export", { batch: id, format: "html" }],
    ["JSON", ".json", "export", { batch: id, format: "json" }],
    ["Feedback (zip)", "-feedback.zip", pathOf("batches", id, "feedback"), { hide_secret: "true" }],
    ["Sources (zip)", "-sources.zip", pathOf("batches", id, "sources"), {}],
  ];
  return kinds.map(([label, ending, path, query]) => {
    const download = async () => {
      const { judged, submissions } = current().summary;
      save(await getFile(path, signal, query), stem + (judged < submissions ? "-incomplete" : "") + ending);
    };
    return button([icon("download"), label], () => showingErrors(trouble, download));
  });
}

/**
 * @param {string} id The batch's.
 * @param {AbortSignal} signal
 */
export function gradeSheetCard(id, signal) {
  const sheet = h("input", { name: "sheet", type: "file", accept: ".csv,.tsv,.txt,.xls" });
  const column = h("input", { name: "column", placeholder: "The assignment's" });
  const nameColumn = h("input", { name: "name_column", placeholder: "Recognise it" });
  const encoding = encodingChoice();
  const outcome = h("div", { class: "stack", role: "status" });

  async function fillIn() {
    const file = sheet.files?.[0];
    if (!file) throw new Error("Choose the platform's export under Grade sheet first.");
    const body = {
      sheet_base64: toBase64(await readSmallFile(file, mostSheetBytes)),
      column: column.value.trim(),
      name_column: nameColumn.value.trim(),
      encoding: encoding.value,
    };
    /** @type {Api.FilledSheet} */
    const filled = await send(pathOf("batches", id, "gradebook"), body, signal);
    save(fromBase64(filled.sheet_base64), file.name.replace(/(\.\w+)?$/, "-filled$1"));
    fill(
      outcome,
      notice(
        filled.filled > 0 ? "good" : "warn",
        `Filled in ${count(filled.filled, "grade")} under “${filled.column}”.`,
      ),
      filled.notes.map((note) => notice("info", sentence(note))),
    );
  }

  const start = button([icon("download"), "Fill in and download"], () => showingErrors(outcome, fillIn));
  return card(
    "Back to the course platform",
    null,
    h(
      "div",
      "padded options",
      field("Grade sheet", sheet, "As Moodle, Canvas, Blackboard or Brightspace exports it."),
      field("Column", column, "Its heading or a part of it, if the sheet has several."),
      field("Name column", nameColumn, "Its heading or number."),
      field("Encoding", encoding, "If the sheet is not Unicode."),
    ),
    h("div", "padded stack", h("div", {}, start), outcome),
  );
}
