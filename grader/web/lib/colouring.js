/** CodeMirror's modes, which colour and indent each language. */
import { h } from "./dom.js";
import { loadLibrary } from "./packages.js";

/** By a language's id without its digits: the mode's name, and the folders of its files. @type {Map<string, string[]>} */
const modes = new Map(
  Object.entries({
    c: ["text/x-csrc", "clike"],
    cpp: ["text/x-c++src", "clike"],
    java: ["text/x-java", "clike"],
    kotlin: ["text/x-kotlin", "clike"],
    csharp: ["text/x-csharp", "clike"],
    python: ["python", "python"],
    pypy: ["python", "python"],
    javascript: ["javascript", "javascript"],
    typescript: ["text/typescript", "javascript"],
    php: ["text/x-php", "clike", "php"],
    bash: ["shell", "shell"],
    ...Object.fromEntries(["rust", "go", "ruby", "haskell", "pascal", "lua", "perl"].map((id) => [id, [id, id]])),
  }),
);

/**
 * Loads CodeMirror and the language's mode, whose name it returns.
 * @param {string} language
 */
export async function loadMode(language) {
  const [mode, ...folders] = modes.get(language.replace(/\d+$/, "")) ?? ["text/plain"];
  const files = folders.map((folder) => `mode/${folder}/${folder}.js`);
  await loadLibrary("codemirror", ["lib/codemirror.js"], ["addon/mode/simple.js", "addon/runmode/runmode.js"], files);
  return mode;
}

/**
 * The pieces of each line.
 * @param {string[]} lines
 * @param {string} language
 */
export async function colour(lines, language) {
  const mode = await loadMode(language);
  /** @type {(Node | string)[][]} */
  const coloured = [[]];
  /** @type {Parameters<typeof CodeMirror.runMode>[2]} */
  const take = (token, style) => {
    if (token === "\n") coloured.push([]);
    else coloured[coloured.length - 1].push(style ? h("span", style.replace(/\S+/g, "cm-$&"), token) : token);
  };
  CodeMirror.runMode(lines.join("\n"), mode, take, {});
  return coloured;
}
