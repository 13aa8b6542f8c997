/** CodeMirror, set up for a solution: colours, indentation, and faults in the margin. */
import { loadMode } from "../lib/colouring.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { loadLibrary } from "../lib/packages.js";

/** @param {CodeMirror.Editor} editor */
function indent(editor) {
  const single = editor.getOption("indentWithTabs") ? "insertTab" : "insertSoftTab";
  editor.execCommand(editor.somethingSelected() ? "indentMore" : single);
}

export class CodeArea {
  element = h("div", "code-area");
  #editor;
  #language = "";
  /** @type {(() => void)[]} */
  #unmarkers = [];

  /** It must have ended before one is made. */
  static load() {
    const addOns = ["addon/edit/matchbrackets.js", "addon/display/placeholder.js"];
    return loadLibrary("codemirror", ["lib/codemirror.js", "lib/codemirror.css"], addOns);
  }

  /**
   * @param {() => void} onEdit
   * @param {(code: string) => void} onFreshPaste For pasted text that is about to be all there is.
   */
  constructor(onEdit, onFreshPaste) {
    const editor = CodeMirror(this.element, {
      theme: "page",
      screenReaderLabel: "Source code",
      lineNumbers: true,
      gutters: ["faults", "CodeMirror-linenumbers"],
      indentUnit: 4,
      matchBrackets: true,
      dragDrop: false,
      extraKeys: { Tab: indent, "Shift-Tab": "indentLess" },
    });
    this.#editor = editor;
    editor.on("change", (_, { origin }) => {
      if (origin === "setValue" || origin === "paste") editor.setOption("indentWithTabs", /^\t/m.test(this.text));
      this.mark(new Map());
      if (origin !== "setValue") onEdit();
    });
    editor.on("beforeChange", (_, { origin, from, to, text }) => {
      if (origin !== "paste") return;
      const kept = editor.getRange({ line: 0, ch: 0 }, from) + editor.getRange(to, { line: editor.lineCount(), ch: 0 });
      if (!kept.trim()) onFreshPaste(text.join("\n"));
    });
    // Tab indents, so the keyboard needs another way out: after Escape it moves on.
    let escaped = false;
    editor.on("keydown", (_, event) => {
      event.codemirrorIgnore = escaped && event.key === "Tab";
      if (event.key !== "Shift") escaped = event.key === "Escape";
    });
    new ResizeObserver(() => editor.refresh()).observe(this.element);
  }

  get text() {
    return this.#editor.getValue();
  }

  /**
   * @param {string} text
   * @param {string} placeholder
   */
  show(text, placeholder) {
    this.#editor.setValue(text);
    this.#editor.execCommand("goDocStart");
    this.#editor.clearHistory();
    this.setPlaceholder(placeholder);
  }

  /** @param {string} placeholder */
  setPlaceholder(placeholder) {
    this.#editor.setOption("placeholder", placeholder);
  }

  /** @param {string} language */
  async setLanguage(language) {
    this.#language = language;
    const mode = await loadMode(language);
    if (language === this.#language) this.#editor.setOption("mode", mode);
  }

  /**
   * They stay until the next edit.
   * @param {Map<number, string>} remarks By line, from 1.
   */
  mark(remarks) {
    const editor = this.#editor;
    for (const unmark of this.#unmarkers.splice(0)) unmark();
    editor.clearGutter("faults");
    for (const [number, message] of [...remarks].slice(0, 50)) {
      // An early end of the file is placed past its last line.
      const index = Math.min(Math.max(number, 1), editor.lineCount()) - 1;
      editor.setGutterMarker(index, "faults", h("span", { class: "fault", title: message }, icon("warning")));
      const line = editor.addLineClass(index, "wrap", "marked");
      const widget = editor.addLineWidget(index, h("p", "remark", message), { noHScroll: true });
      if (this.#unmarkers.length === 0) editor.scrollIntoView({ line: index, ch: 0 }, 60);
      this.#unmarkers.push(() => {
        widget.clear();
        editor.removeLineClass(line, "wrap", "marked");
      });
    }
  }

  focus() {
    this.#editor.focus();
  }
}
