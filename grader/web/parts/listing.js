/** Text with numbered lines: a source, an input or an output. */
import { colour } from "../lib/colouring.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { icon } from "../lib/icons.js";

/** @typedef {import("../lib/difference.js").Span} Span */
/**
 * @typedef {object} Marks
 * @property {string} [language]
 * @property {Span} [span]
 * @property {Map<number, string>} [remarks]
 * @property {boolean} [truncated]
 * @property {Api.ExcerptStart} [start]
 */

const mostLines = 2000;
const mostColumns = 5000;
const mostColouredCharacters = 200_000;

/**
 * Shows the characters that would otherwise hide, or reorder the text around them.
 * @param {string} text
 */
function visible(text) {
  return text.replace(/[^\P{Cc}\t]|[\u200b\u202a-\u202e\u2066-\u2069\ufeff]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

/**
 * @param {string} line
 * @param {Span} span
 */
function withSpan(line, { from, to }) {
  const mark = from === to ? h("mark", "ending", "ends here") : h("mark", {}, visible(line.slice(from, to)));
  return [visible(line.slice(0, from)), mark, visible(line.slice(to, to + mostColumns))];
}

/** @param {string} line */
const shortened = (line) => visible(line.length > mostColumns ? `${line.slice(0, mostColumns)}…` : line);

/**
 * Without CodeMirror the source is as readable, so a failure to load it is left for the editor to report.
 * @param {HTMLElement} element A listing of `lines`.
 * @param {string[]} lines
 * @param {string} language
 */
async function addColours(element, lines, language) {
  if (lines.join("").length > mostColouredCharacters) return;
  const coloured = await colour(lines.map(shortened), language).catch(() => []);
  const codes = element.querySelectorAll("code");
  for (const [index, pieces] of coloured.entries()) codes[index]?.replaceChildren(...pieces);
}

/**
 * @param {string} line
 * @param {number} number
 * @param {Marks} marks
 */
function row(line, number, { language, span, remarks, start }) {
  const remark = remarks?.get(number);
  const marked = span?.line === number;
  const code = h("code", {}, marked ? withSpan(line, span) : shortened(line));
  if (language) code.style.setProperty("--hang", `${Math.min(line.search(/[^ ]|$/) + 4, 20)}ch`);
  return h(
    "div",
    { class: marked || remark ? "line marked" : "line", "data-number": number + (start?.line ?? 1) - 1 },
    code,
    remark && h("p", "remark", icon("warning"), remark),
  );
}

/**
 * It scrolls by itself to the first marked line.
 * @param {string} label
 * @param {string} text
 * @param {Marks} marks
 */
export function listing(label, text, marks = {}) {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const focus = marks.span?.line ?? [...(marks.remarks?.keys() ?? [])][0] ?? 0;
  const first = focus > mostLines ? focus - mostLines / 2 : 0;
  const shown = lines.slice(first, first + mostLines);
  const hidden = lines.length - first - shown.length;
  const element = h(
    "div",
    { class: "listing", role: "group", "aria-label": label },
    (marks.start || first > 0) && h("p", "aside", "… the start is not shown"),
    text === "" ? h("p", "aside", "empty") : shown.map((line, index) => row(line, first + index + 1, marks)),
    marks.truncated
      ? h("p", "aside", "… the rest is not shown")
      : hidden > 0 && h("p", "aside", `… ${count(hidden, "more line")}`),
  );
  if (marks.language) addColours(element, shown, marks.language);
  requestAnimationFrame(() => {
    const target = element.querySelector("mark") ?? element.querySelector(".marked");
    if (target)
      element.scrollTop =
        target.getBoundingClientRect().top - element.getBoundingClientRect().top - element.clientHeight / 3;
  });
  return element;
}

/**
 * @param {string} label
 * @param {string} text
 * @param {Marks} marks
 * @param {import("../lib/dom.js").Child} [action]
 */
export function pane(label, text, marks = {}, action) {
  return h("figure", "pane", h("figcaption", {}, h("span", {}, label), action), listing(label, text, marks));
}

/**
 * Nothing where the browser offers no clipboard, as over plain HTTP from another machine.
 * @param {string} text
 */
export function copyButton(text) {
  if (!window.isSecureContext) return null;
  const element = h("button", { type: "button", class: "link", "aria-live": "polite" }, "Copy");
  element.addEventListener("click", async () => {
    element.textContent = await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "Not allowed",
    );
    setTimeout(() => (element.textContent = "Copy"), 1500);
  });
  return element;
}
