/**
 * A statement's HTML, rebuilt from a list of harmless elements. The daemon has done the same, but nothing that the
 * parser made enters the page.
 */
import { h } from "./dom.js";

const kept = /** @type {(keyof HTMLElementTagNameMap)[]} */ (
  `div p br hr em i strong b u del mark small sub sup code pre blockquote ul ol li dl dt dd table caption thead tbody
  tfoot tr th td`.split(/\s+/)
);
const keptAttributes = ["class", "colspan", "rowspan", "start", "type"];
const mathML = "http://www.w3.org/1998/Math/MathML";

/**
 * @typedef {object} Inserts What the page itself puts into a statement.
 * @property {(all: boolean) => Node[]} samples The next example, or all that remain.
 * @property {(name: string, label: (Node | string)[]) => Node} attachment
 * @property {(base64: string, name: string) => HTMLElement} pdf
 */

/**
 * @param {Element} node
 * @param {Inserts} inserts
 */
function picture(node, inserts) {
  const [src, alt, width] = ["src", "alt", "width"].map((name) => node.getAttribute(name) ?? "");
  const [start, type] = /^data:(image\/[\w+-]+|application\/pdf);base64,/.exec(src) ?? [];
  if (!start) return alt;
  const element = type === "application/pdf" ? inserts.pdf(src.slice(start.length), alt) : h("img", { src, alt });
  if (/^\d+%?$/.test(width)) element.style.width = width.endsWith("%") ? width : `${width}px`;
  return element;
}

/**
 * @param {Node} node
 * @param {Inserts} inserts
 * @returns {(Node | string)[] | Node | string}
 */
function rebuild(node, inserts) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element)) return "";
  if (node.matches("img")) return picture(node, inserts);
  const name = node.localName;
  const children = [...node.childNodes].flatMap((child) => rebuild(child, inserts));
  if (node.matches(".next-sample, .remaining-samples"))
    return [...inserts.samples(!node.matches(".next-sample")), ...children];
  if (node.namespaceURI === mathML) {
    const element = document.createElementNS(mathML, name);
    element.append(...children);
    return element;
  }
  const [href, attachment] = [node.getAttribute("href") ?? "", node.getAttribute("data-attachment")];
  if (attachment) return inserts.attachment(attachment, children);
  if (/^https?:\/\//i.test(href)) return h("a", { href, target: "_blank", rel: "noreferrer" }, children);
  if (/^h[1-6]$/.test(name)) return h(name < "h3" ? "h2" : "h3", {}, children);
  const attributes = Object.fromEntries(keptAttributes.map((attribute) => [attribute, node.getAttribute(attribute)]));
  const element = h(kept.find((tag) => tag === name) ?? "span", attributes, children);
  return name === "table" ? h("div", "scrolling", element) : element;
}

/**
 * Formulas are still TeX: see typesetting.js.
 * @param {string} html
 * @param {Inserts} inserts
 */
export function prose(html, inserts) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  return [...body.childNodes].flatMap((node) => rebuild(node, inserts));
}
