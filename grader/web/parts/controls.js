/** Buttons, fields and pagers. */
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { icon } from "../lib/icons.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * A button that takes no second press while its action is under way, nor from a double click. It is not disabled, which
 * would lose the focus.
 * @param {Child} label
 * @param {() => unknown} action
 */
export function button(label, action, className = "") {
  const element = h("button", { type: "button", class: `button ${className}` }, label);
  element.addEventListener("click", async ({ detail: clicks }) => {
    if (element.ariaDisabled || clicks > 1) return;
    element.ariaDisabled = "true";
    try {
      await action();
    } finally {
      element.ariaDisabled = null;
    }
  });
  return element;
}

/**
 * @param {Child} label
 * @param {boolean} multiple
 * @param {(files: File[]) => unknown} take
 */
export function fileButton(label, multiple, take) {
  const input = h("input", { type: "file", multiple, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // So that the same file can be chosen again once it is edited.
    if (files.length > 0) take(files);
  });
  return h(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control, help = "") {
  return h("label", "field", h("span", {}, label), control, help && h("small", {}, help));
}

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
export function checkbox(label, box) {
  box.type = "checkbox";
  return h("label", "checkbox", box, label);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} search
 */
export function searchBox(label, value, search) {
  const input = h("input", { type: "search", value, placeholder: label, "aria-label": label, maxlength: 200 });
  input.addEventListener("input", () => search(input.value.trim()));
  return h("div", "search", icon("search"), input, h("kbd", { "aria-hidden": "true" }, "/"));
}

/**
 * @param {string} summary
 * @param {[label: string, href: string | false | null][]} steps One without an address cannot be taken.
 */
export function pager(summary, steps) {
  const links = steps.map(([label, href]) =>
    h("a", { class: "button", href, "aria-disabled": !href && "true" }, label),
  );
  const any = steps.some(([, href]) => href);
  return h("footer", "pager", h("span", { role: "status" }, summary), any && h("div", "actions", links));
}

const rowsPerPage = 50;

/**
 * One page of a list that is all at hand.
 * @template T
 * @param {T[]} items
 * @param {string | null} wanted The page's number, from 1.
 * @param {(page: number) => string} addressOf
 */
export function paginate(items, wanted, addressOf, perPage = rowsPerPage) {
  const last = Math.max(Math.ceil(items.length / perPage), 1);
  const page = Math.min(Math.max(Math.floor(Number(wanted)) || 1, 1), last);
  const start = (page - 1) * perPage;
  const shown = items.slice(start, start + perPage);
  const footer = pager(`${number(start + 1)}–${number(start + shown.length)} of ${number(items.length)}`, [
    ["Previous", page > 1 && addressOf(page - 1)],
    ["Next", page < last && addressOf(page + 1)],
  ]);
  return { shown, footer };
}
