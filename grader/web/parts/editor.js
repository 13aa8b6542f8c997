/** Where a source is typed, pasted or dropped. It keeps the problem's draft, and tells of each "change". */
import { fill, h } from "../lib/dom.js";
import { remarksOn } from "../lib/faults.js";
import { acceptDrops, fromBase64, readBytes, toBase64 } from "../lib/files.js";
import { size } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { CodeArea } from "./code-area.js";
import { fileButton } from "./controls.js";
import { keepDraft, recallDraft, replaceDraft } from "./drafts.js";
import { decodeText, encodingChoice } from "./encodings.js";
import { LanguageChoice } from "./languages.js";
import { busy, card, notice, showingErrors } from "./layout.js";

/** @typedef {import("./drafts.js").Solution} Solution */

/** What the daemon takes as a source. Refusing more here keeps a wrong drop from freezing the page. */
const mostBytes = 8 * 1024 * 1024;
const mostEditedBytes = 1024 * 1024;

const invitation = "Type or paste your source here, or drop a file.";

export class Editor extends EventTarget {
  /** @type {Solution["files"]} */
  #files = [];
  #name = "";
  #problem;
  #language;
  #trouble = h("div", "padded");
  #unkept = h("div", "padded");
  #caption = h("span", "muted file-name");
  #restore = h("button", { type: "button", class: "link", onclick: () => this.#swap() }, "Restore the earlier draft");
  #encoding = encodingChoice();
  #code = new CodeArea(
    () => this.#edited(),
    (code) => this.#pasting(code),
  );

  /**
   * CodeArea must be loaded.
   * @param {string} problem
   * @param {AbortSignal} signal
   */
  constructor(problem, signal) {
    super();
    const draft = recallDraft(problem);
    this.#problem = problem;
    this.#language = new LanguageChoice(signal, draft.language);
    this.#show(draft);
    this.#restore.hidden = !draft.earlier;
    this.attempt(async () => {
      await this.#code.setLanguage(draft.language);
      await this.#language.ready;
      if (!draft.language) this.#language.followNames([draft.name]);
      await this.#code.setLanguage(this.#language.id);
    });

    const take = (/** @type {File[]} */ files) => this.attempt(() => this.#take(files));
    const open = fileButton([icon("upload"), "Open file"], true, take);
    const tools = [this.#caption, this.#encoding, this.#language.element, open];
    const keys = h("span", "wide-only", "Tab indents; Esc, then Tab, leaves the editor.");
    const below = h("div", "editor-notes", keys, this.#restore);
    this.element = card("Solution", tools, this.#code.element, below, this.#unkept, this.#trouble);
    this.element.classList.add("editor");
    acceptDrops(this.element, take);
    this.#language.element.addEventListener("change", () => this.#changed());
    this.#encoding.addEventListener("change", () => {
      if (this.#files.length === 1 && this.#code.text)
        this.#code.show(decodeText(fromBase64(this.#files[0].base64), this.#encoding.value) ?? "", invitation);
      this.#changed();
    });
  }

  /**
   * Shows in the editor's card why the work failed.
   * @param {() => Promise<unknown>} work
   */
  attempt(work) {
    fill(this.#trouble);
    return showingErrors(this.#trouble, work);
  }

  /** Equal for two states of the editor that would be judged alike. */
  get state() {
    const { text, language, files } = this.#solution;
    return JSON.stringify([language, files.length > 0 ? [files, this.#encoding.value] : text]);
  }

  /** Ends once the language is known. */
  get ready() {
    return this.#language.ready;
  }

  /** @param {import("../lib/faults.js").Fault[]} faults Of the source as it now stands. */
  mark(faults) {
    if (this.#code.text) this.#code.mark(remarksOn(faults));
  }

  /** The fields of a job that give its source. */
  async source() {
    if (this.#files.length === 0 && !this.#code.text.trim()) {
      this.#code.focus();
      throw new Error("There is no source yet. Type or paste one, or drop a file.");
    }
    // A file's name tells the daemon its language; only pasted code has to wait for the list of them.
    if (this.#files.length === 0 && !this.#language.chosen) {
      fill(this.#trouble, busy("The daemon is still checking its compilers."));
      await this.#language.ready;
      fill(this.#trouble);
    }
    const { id: language, extensions = [] } = this.#language.chosen ?? {};
    const encoding = this.#encoding.value || undefined;
    if (this.#files.length > 0) return { language, name: this.#name, files: this.#files, encoding };
    const fits = extensions.some((extension) => this.#name.toLowerCase().endsWith(extension));
    return { language, name: fits ? this.#name : `solution${extensions[0] ?? ""}`, source: this.#code.text };
  }

  get #solution() {
    return { text: this.#code.text, name: this.#name, language: this.#language.id, files: this.#files };
  }

  /** @param {Solution} solution */
  #show({ text, name, files }) {
    this.#files = files;
    this.#name = this.#caption.textContent = name;
    this.#encoding.hidden = !files.some(({ base64 }) => decodeText(fromBase64(base64))?.includes("\ufffd"));
    const paths = files.map(({ path }) => path).join("\n");
    this.#code.show(text, paths && !text ? `Ready to submit:\n\n${paths}` : invitation);
  }

  /** @param {boolean} replaced It is another solution now, not an edit of the last. */
  #changed(replaced = false) {
    const solution = this.#solution;
    const kept = replaced
      ? replaceDraft(this.#problem, solution)
      : keepDraft(this.#problem, { ...solution, submission: "" });
    const warning = "The browser has no room to keep this as a draft, so it is lost when you leave the page.";
    if (kept === this.#unkept.hasChildNodes()) fill(this.#unkept, !kept && notice("warn", warning));
    if (replaced) this.#restore.hidden = !recallDraft(this.#problem).earlier;
    showingErrors(this.#trouble, () => this.#code.setLanguage(solution.language));
    this.dispatchEvent(new Event("change"));
  }

  #edited() {
    if (this.#files.length > 1 || !this.#code.text) this.#name = this.#caption.textContent = "";
    if (this.#files.length > 0) this.#code.setPlaceholder(invitation);
    this.#files = [];
    this.#encoding.hidden = true;
    this.#changed();
  }

  /** @param {string} code */
  #pasting(code) {
    this.#name = this.#caption.textContent = "";
    this.attempt(async () => {
      await this.#language.ready;
      this.#language.followCode(code);
      this.#changed();
    });
  }

  #swap() {
    const { earlier } = recallDraft(this.#problem);
    if (!earlier) return;
    this.#show(earlier);
    this.#language.choose(earlier.language);
    this.#changed(true);
  }

  /** @param {File[]} given */
  async #take(given) {
    const bytes = given.reduce((sum, file) => sum + file.size, 0);
    if (bytes > mostBytes) throw new Error(`That is ${size(bytes)}; a submission may have ${size(mostBytes)} at most.`);
    const contents = await Promise.all(given.map((file) => readBytes(file)));
    const names = given.map((file) => file.name);
    const text = given.length === 1 && bytes <= mostEditedBytes ? decodeText(contents[0], this.#encoding.value) : null;
    const files = names.map((path, index) => ({ path, base64: toBase64(contents[index]) }));
    const name = names.length > 1 ? `${names[0]} and ${names.length - 1} more` : names[0];
    this.#show({ text: text ?? "", name, language: "", files });
    this.#changed(true);
    await this.#language.ready;
    if (contents[0][0] === 0x7f && contents[0][1] === 0x45) this.#language.choose("binary");
    this.#language.followNames(names);
    this.#changed();
  }
}
