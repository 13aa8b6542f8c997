/** Where a source is typed, pasted or dropped. What is in it is kept for each problem. */
import { fill, h } from "../lib/dom.js";
import { acceptDrops, fromBase64, readBytes, toBase64 } from "../lib/files.js";
import { size } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { keep, recall } from "../lib/storage.js";
import { button, checkbox, fileButton } from "./controls.js";
import { decodeText, encodingChoice } from "./encodings.js";
import { LanguageChoice } from "./languages.js";
import { busy, card, showingErrors } from "./layout.js";

/** @typedef {{text: string, name: string, language: string}} Draft */

/** What the daemon takes as a source. Refusing more here keeps a wrong drop from freezing the page. */
const mostBytes = 8 * 1024 * 1024;
const mostEditedBytes = 1024 * 1024;

/**
 * @param {string} problem
 * @param {Draft} draft
 */
export function keepDraft(problem, draft) {
  return keep(`draft.${problem}`, draft.text && JSON.stringify(draft));
}

export class Editor {
  /** Files as they were given. They are sent byte for byte, until the text is edited. @type {{path: string, base64: string}[]} */
  #files = [];
  #name = "";
  #problem;
  #language;
  #trouble = h("div", "padded");
  #caption = h("span", "muted file-name");
  #all = h("input");
  #encoding = encodingChoice();
  #text = h("textarea", { "aria-label": "Source code", spellcheck: "false", autocapitalize: "off", wrap: "off" });

  /**
   * @param {string} problem
   * @param {AbortSignal} signal
   * @param {(submission: object) => Promise<void>} send
   */
  constructor(problem, signal, send) {
    /** @type {Draft} */
    const draft = JSON.parse(recall(`draft.${problem}`) || '{"text": "", "name": "", "language": ""}');
    this.#problem = problem;
    this.#language = new LanguageChoice(signal, draft.language);
    this.#show(draft.name, draft.text);
    this.#attempt(async () => {
      await this.#language.ready;
      if (!draft.language) this.#language.followNames([draft.name]);
    });

    const submit = button(
      [icon("play"), "Submit"],
      () => this.#attempt(async () => send(await this.#submission())),
      "primary",
    );
    submit.title = "Ctrl+Enter";
    const take = (/** @type {File[]} */ files) => this.#attempt(() => this.#take(files));
    const open = fileButton([icon("upload"), "Open file"], true, take);
    const tools = [this.#caption, this.#encoding, this.#language.element, open];
    this.#encoding.hidden = true;
    const footer = h("footer", "pager", checkbox("Run every test, also after a failure", this.#all), submit);
    this.element = card("Solution", tools, this.#text, this.#trouble, footer);
    this.element.classList.add("editor");
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit.click();
    });
    acceptDrops(this.element, take);
    this.#language.element.addEventListener("change", () => this.#keep());
    this.#encoding.addEventListener("change", () => {
      if (this.#files.length !== 1 || !this.#text.value) return;
      this.#text.value = decodeText(fromBase64(this.#files[0].base64), this.#encoding.value) ?? "";
      this.#keep();
    });
    this.#text.addEventListener("input", () => this.#edited());
    this.#text.addEventListener("paste", (event) => this.#pasting(event.clipboardData?.getData("text") ?? ""));
  }

  /** @param {() => Promise<unknown>} work */
  #attempt(work) {
    fill(this.#trouble);
    return showingErrors(this.#trouble, work);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #show(name, text) {
    this.#setName(name);
    this.#text.value = text;
  }

  /** @param {string} name */
  #setName(name) {
    this.#name = this.#caption.textContent = name;
    this.#text.placeholder = "Paste your source here, or drop a file.\nCtrl+Enter submits it.";
  }

  #keep() {
    keepDraft(this.#problem, { text: this.#text.value, name: this.#name, language: this.#language.chosen?.id ?? "" });
  }

  #edited() {
    if (this.#files.length > 1 || !this.#text.value) this.#setName("");
    this.#files = [];
    this.#encoding.hidden = true;
    this.#keep();
  }

  /** @param {string} code */
  #pasting(code) {
    const { value, selectionStart, selectionEnd } = this.#text;
    if ((value.slice(0, selectionStart) + value.slice(selectionEnd)).trim()) return;
    this.#setName("");
    this.#attempt(() => this.#language.ready.then(() => this.#language.followCode(code)));
  }

  /** @param {File[]} files */
  async #take(files) {
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    if (bytes > mostBytes) throw new Error(`That is ${size(bytes)}; a submission may have ${size(mostBytes)} at most.`);
    const contents = await Promise.all(files.map((file) => readBytes(file)));
    const names = files.map((file) => file.name);
    const text = files.length === 1 && bytes <= mostEditedBytes ? decodeText(contents[0], this.#encoding.value) : null;
    this.#encoding.hidden = !contents.some((content) => decodeText(content)?.includes("\ufffd"));
    this.#files = names.map((path, index) => ({ path, base64: toBase64(contents[index]) }));
    this.#show(names.length > 1 ? `${names[0]} and ${names.length - 1} more` : names[0], text ?? "");
    if (text === null) this.#text.placeholder = `Ready to submit (${size(bytes)}):\n\n${names.join("\n")}`;
    if (text !== null) this.#keep();
    await this.#language.ready;
    if (contents[0][0] === 0x7f && contents[0][1] === 0x45) this.#language.element.value = "binary";
    this.#language.followNames(names);
    if (text !== null) this.#keep();
  }

  async #submission() {
    if (this.#files.length === 0 && !this.#text.value.trim()) {
      this.#text.focus();
      throw new Error("There is nothing to submit yet. Paste a source or drop a file.");
    }
    // A file's name tells the daemon its language; only pasted code has to wait for the list of them.
    if (this.#files.length === 0 && !this.#language.chosen) {
      fill(this.#trouble, busy("The daemon is still checking its compilers."));
      await this.#language.ready;
      fill(this.#trouble);
    }
    const language = this.#language.chosen;
    const encoding = this.#encoding.value || undefined;
    const common = { problem: this.#problem, language: language?.id, all: this.#all.checked };
    if (this.#files.length > 0) return { ...common, name: this.#name, files: this.#files, encoding };
    const extensions = language?.extensions ?? [];
    const fits = extensions.some((extension) => this.#name.toLowerCase().endsWith(extension));
    return { ...common, name: fits ? this.#name : `solution${extensions[0] ?? ""}`, source: this.#text.value };
  }
}
