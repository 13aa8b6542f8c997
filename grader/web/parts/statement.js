/** A problem's statement, with its examples and attachments. */
import { getFile, pathOf } from "../api/client.js";
import { h } from "../lib/dom.js";
import { baseName, fromBase64, save } from "../lib/files.js";
import { count, sentence, size } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { prose } from "../lib/prose.js";
import { drawPdf, typesetFormulas } from "../lib/typesetting.js";
import { button } from "./controls.js";
import { exampleSections } from "./examples.js";
import { notice, showingErrors } from "./layout.js";

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * One that cannot be drawn is offered as a download.
 * @param {string} base64
 * @param {string} name
 */
function pdfPicture(base64, name) {
  const place = h("span", "pdf");
  drawPdf(place, fromBase64(base64), name).catch((error) => {
    const download = () => save(fromBase64(base64), name.replace(/(\.pdf)?$/, ".pdf"));
    place.append(notice("warn", `${name}: ${causeOf(error)} `, button("Download it", download, "small")));
  });
  return place;
}

/**
 * @param {Api.Problem} problem
 * @param {AbortSignal} signal
 */
export function statementCard({ id, statement, examples, attachments }, signal) {
  const [notes, trouble, text] = [h("div", "stack notes"), h("div", "notes"), h("div", "prose")];
  const note = (/** @type {string} */ words) => notes.append(notice("warn", sentence(`this statement: ${words}`)));
  const fetchStatement = () => getFile(pathOf("problems", id, "statement"), signal, { language: statement?.language });
  /** @type {(name: string, label: import("../lib/dom.js").Child, file: () => Promise<Blob>) => HTMLElement} */
  const download = (name, label, file) =>
    button(label, () => showingErrors(trouble, async () => save(await file(), baseName(name))), "small");
  /** @type {(name: string, label: import("../lib/dom.js").Child) => HTMLElement} */
  const attachment = (name, label) =>
    download(name, label, () => getFile(pathOf("problems", id, "attachment"), signal, { name }));

  const remaining = exampleSections(examples, statement?.language);
  for (const words of statement?.notes ?? []) note(words);
  if (!statement) {
    text.append(h("p", "muted", "This problem comes without a statement."));
  } else if (statement.html === null) {
    const pages = text.appendChild(h("span", "pdf"));
    fetchStatement()
      .then(async (file) => drawPdf(pages, new Uint8Array(await file.arrayBuffer()), "The statement"))
      .catch((error) => note(`download it, since the PDF cannot be shown here: ${causeOf(error)}`));
  } else {
    const samples = (/** @type {boolean} */ all) => remaining.splice(0, all ? remaining.length : 1);
    for (const node of prose(statement.html, { samples, attachment, pdf: pdfPicture })) text.append(node);
    typesetFormulas(text).then(
      (left) =>
        left > 0 && note(`${count(left, "formula is", "formulas are")} shown as written, being unknown to KaTeX`),
      (error) => note(`its formulas are shown as written: ${causeOf(error)}`),
    );
  }

  const files = attachments.map(({ name, bytes }) => attachment(name, [icon("download"), `${name} (${size(bytes)})`]));
  // A participant gets no source.
  const hasFile = statement && (statement.format === "pdf" || (statement.format === "tex" && statement.text !== null));
  const label = [icon("download"), `Download the statement (.${statement?.format})`];
  return h(
    "article",
    { class: "card statement", lang: statement?.language },
    notes,
    text,
    remaining,
    files.length > 0 && h("section", "attachments", h("h2", { lang: "en" }, "Attachments"), h("div", "actions", files)),
    hasFile && h("div", "original", download(`${id}.${statement.format}`, label, fetchStatement)),
    trouble,
  );
}
