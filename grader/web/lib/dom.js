/** Builds elements. A string only ever becomes a text node or an attribute's value, never markup. */

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
function present(children) {
  return children.flat().filter((child) => typeof child === "string" || child instanceof Node);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes A string is the class; a function under `onclick` listens for `click`.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  for (const child of present(children)) element.append(child);
  return element;
}

/**
 * Replaces the children. If that removes the focused link or control, its successor takes the focus.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren();
  for (const child of present(children)) parent.append(child);
  if (!focused || focused === parent) return;
  const identity = (/** @type {Element} */ element) => element.getAttribute("href") ?? element.textContent;
  const successor = [...parent.querySelectorAll(focused.tagName)].find(
    (other) => identity(other) === identity(focused),
  );
  if (!successor) parent.tabIndex = -1;
  (successor instanceof HTMLElement ? successor : parent).focus({ preventScroll: true });
}
