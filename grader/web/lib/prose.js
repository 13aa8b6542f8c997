/** A statement's HTML, rebuilt from a list of harmless elements. Nothing that the parser made enters the page. */
import { h } from "./dom.js";
import { typeset, withFormulas } from "./tex.js";

const kept = /** @type {(keyof HTMLElementTagNameMap)[]} */ (
  "div p br hr em i strong b sub sup code pre blockquote ul li table thead tbody tr th td".split(" ")
);

/**
 * @param {Node} node
 * @param {boolean} bareFormulas
 * @returns {(Node | string)[] | Node | string}
 */
function rebuild(node, bareFormulas) {
  if (node instanceof Text) return bareFormulas ? withFormulas(node.data, (text) => [text]) : node.data;
  if (!(node instanceof Element) || node.matches("script, style, form")) return "";
  if (node.matches("code.math")) return typeset(node.textContent);
  const name = node.localName;
  if (name === "img") {
    const [src, alt] = [node.getAttribute("src") ?? "", node.getAttribute("alt") ?? ""];
    return /^data:image\/(png|jpeg|gif|webp);base64,/.test(src)
      ? h("img", { src, alt })
      : `[picture: ${alt || src.slice(0, 80)}]`;
  }
  const children = [...node.childNodes].flatMap((child) => rebuild(child, bareFormulas && !node.matches("pre, code")));
  const href = node.getAttribute("href") ?? "";
  if (name === "a" && /^https?:\/\//i.test(href))
    return h("a", { href, target: "_blank", rel: "noreferrer" }, children);
  if (/^h[1-6]$/.test(name)) return h(name < "h3" ? "h2" : "h3", {}, children);
  if (name === "ol") return h("ol", { start: Number(node.getAttribute("start") ?? 1) }, children);
  return h(kept.find((tag) => tag === name) ?? "span", {}, children);
}

/**
 * @param {string} html
 * @param {boolean} bareFormulas Formulas stand in the text itself, not in elements of the class "math".
 */
export function prose(html, bareFormulas) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  return [...body.childNodes].flatMap((node) => rebuild(node, bareFormulas));
}
