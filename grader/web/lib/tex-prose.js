/** A statement in LaTeX: its paragraphs, headings, lists, emphasis and formulas. Other commands stay as written. */
import { h } from "./dom.js";
import { withFormulas } from "./tex.js";

/** @type {Record<string, "em" | "strong" | "code">} */
const styles = { emph: "em", textit: "em", textbf: "strong", texttt: "code" };

const comments = /(?<!\\)%.*\n?/g;
const furniture =
  /\\(problemname|illustration|label)(\{[^{}]*\})+|\\(begin|end)\{(itemize|enumerate|center)\}|\\noindent/g;
const section = /\\(?:sub)*section\*?\{([^{}]*)\}/;
const styled = /\\(emph|textit|textbf|texttt)\{([^{}]*)\}/;

/** @param {string} text */
function plain(text) {
  const quoted = text.replaceAll("``", "“").replaceAll("''", "”");
  return quoted.replaceAll("~", "\u00a0").replace(/\\([%&#_$ ])/g, "$1");
}

/** @param {string} text */
function styledText(text) {
  return text.split(styled).map((piece, index, pieces) => {
    if (index % 3 === 0) return plain(piece);
    return index % 3 === 1 ? "" : h(styles[pieces[index - 1]], {}, plain(piece));
  });
}

/** @param {string} text */
function paragraph(text) {
  const [lead, ...items] = text.split(/\\item\b/).map((part) => withFormulas(part, styledText));
  return [
    h("p", {}, lead),
    items.length > 0 &&
      h(
        "ul",
        {},
        items.map((item) => h("li", {}, item)),
      ),
  ];
}

/** @param {string} text */
export function texProse(text) {
  const parts = text.replace(comments, "").replace(furniture, "").split(section);
  const paragraphs = (/** @type {string} */ part) => part.split(/\n\s*\n/).filter((block) => block.trim());
  return parts.flatMap((part, index) => (index % 2 ? h("h2", {}, plain(part)) : paragraphs(part).flatMap(paragraph)));
}
