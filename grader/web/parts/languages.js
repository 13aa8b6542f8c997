/** The choice of a language, which follows a file's name or pasted code. */
import { get } from "../api/client.js";
import { fill, h } from "../lib/dom.js";
import { keep, recall } from "../lib/storage.js";

/** What gives code away, and the families that it may then be in, the likeliest first. @type {[RegExp, ...string[]][]} */
const signs = [
  [/^[ \t]*#include ?<(bits\/|\w+>)|^using namespace /m, "cpp"],
  [/^[ \t]*#include\b/m, "cpp", "c"],
  [/^using System\b|\bstatic (void|int) Main ?\(/m, "csharp"],
  [/^<\?php/, "php"],
  [/^main (::|=) /m, "haskell"],
  [/\bend\.\s*$/i, "pascal"],
  [/\bstatic void main ?\(/, "java"],
  [/^package main\b/m, "go"],
  [/\bfn main ?\(/, "rust"],
  [/\bfun main ?\(/, "kotlin"],
  [/\brequire\(|\bconsole\.log\(/, "javascript", "typescript"],
  [/^(def \w+\(|import [\w, ]+$|from \w+ import )|\binput\(\)/m, "python3", "pypy3"],
];

export class LanguageChoice {
  element = h("select", { "aria-label": "Language" });
  /** @type {Api.Language[]} */
  #all = [];
  #wanted;

  /**
   * The daemon may take seconds over its first list of languages, so nothing is drawn later for it.
   * @param {AbortSignal} signal
   * @param {string} wanted
   */
  constructor(signal, wanted) {
    this.#wanted = wanted;
    this.element.append(h("option", {}, "Language…"));
    this.element.addEventListener("change", () => keep("language", this.element.value));
    this.ready = get("languages", signal).then((/** @type {{languages: Api.Language[]}} */ { languages }) => {
      this.#all = languages;
      const option = (/** @type {Api.Language} */ { id, name, available }) =>
        h("option", { value: id }, available ? name : `${name} (no worker)`);
      fill(this.element, languages.map(option));
      const ids = languages.map(({ id }) => id);
      this.element.value = [this.#wanted, recall("language"), "cpp", ids[0]].find((id) => ids.includes(id)) ?? "";
    });
  }

  get chosen() {
    return this.#all.find(({ id }) => id === this.element.value);
  }

  /** Until the list has come, the one that is wanted. */
  get id() {
    return this.chosen?.id ?? this.#wanted;
  }

  /** @param {string} id */
  choose(id) {
    this.#wanted = id;
    if (this.#all.some((language) => language.id === id)) this.element.value = id;
  }

  /**
   * Keeps the present choice, which may be a dialect, if it is one of those that fit.
   * @param {Api.Language[]} fitting
   */
  #narrowTo(fitting) {
    if (fitting.length > 0 && !fitting.some((language) => language === this.chosen)) this.element.value = fitting[0].id;
  }

  /** @param {string[]} names */
  followNames(names) {
    const fits = (/** @type {string} */ extension) =>
      names.some((name) => name.replace(/\.C$/, ".cpp").toLowerCase().endsWith(extension));
    const fitting = this.#all.filter((language) => language.extensions.some(fits));
    // C files beside C++ ones make a C++ program.
    const cpp = fitting.filter(({ family }) => family === "cpp");
    this.#narrowTo(cpp.length > 0 ? cpp : fitting);
  }

  /** @param {string} code */
  followCode(code) {
    const [, ...families] = signs.find(([sign]) => sign.test(code)) ?? [];
    this.#narrowTo(families.flatMap((name) => this.#all.filter(({ id, family }) => id === name || family === name)));
  }
}
