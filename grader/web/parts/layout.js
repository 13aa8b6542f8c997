/** The pieces from which every view is laid out. */
import { fill, h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * @param {string} title
 * @param {{back?: {label: string, href: string}, about?: Child, actions?: Child}} parts
 */
export function heading(title, { back, about, actions } = {}) {
  return h(
    "header",
    "heading",
    h(
      "div",
      {},
      back && h("a", { class: "back", href: back.href }, icon("left"), back.label),
      h("h1", { tabindex: -1 }, title),
      about && h("div", "about", about),
    ),
    actions && h("div", "actions", actions),
  );
}

/**
 * @param {string} title
 * @param {Child} aside Stands beside the title.
 * @param {Child[]} content
 */
export function card(title, aside, ...content) {
  const head = h("header", {}, h("h2", {}, title), aside && h("div", "actions", aside));
  return h("section", { class: "card", "aria-label": title }, head, ...content);
}

/**
 * @param {"bad" | "warn" | "info" | "good"} tone
 * @param {Child[]} content
 */
export function notice(tone, ...content) {
  const symbol = icon(tone === "good" ? "check" : tone === "info" ? "info" : "warning");
  return h("div", { class: `notice ${tone}`, role: tone === "bad" && "alert" }, symbol, h("div", {}, ...content));
}

/**
 * Does the work, and shows in `place` why it failed. Work that was abandoned has not failed.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 */
export async function showingErrors(place, work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    fill(place, notice("bad", sentence(error instanceof Error ? error.message : String(error))));
  }
}

/**
 * @param {string} title
 * @param {Child[]} advice
 */
export function emptiness(title, ...advice) {
  return h("div", "empty", h("strong", {}, title), h("p", {}, ...advice));
}

/** @param {Child[]} words */
export function busy(...words) {
  return h("p", "busy", icon("spinner"), ...words);
}

/**
 * A column's class goes to each of its cells: "figure" aligns right, and "wide-only" is left out on a narrow screen.
 * @param {[title: Child, className?: string][]} columns
 * @param {Child[][]} rows
 */
export function table(columns, rows) {
  const head = columns.map(([title, className]) => h("th", { scope: "col", class: className }, title));
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell, index) => h("td", { class: columns[index][1] }, cell)),
    ),
  );
  return h("div", "scrolling", h("table", "data", h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/** @param {[label: string, value: Child, below?: Child][]} figures */
export function statistics(figures) {
  const entry = (/** @type {(typeof figures)[0]} */ [label, value, below]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, h("strong", {}, value), below));
  return h("dl", "statistics", figures.map(entry));
}

/**
 * A bar whose whole length is the limit.
 * @param {string} label
 * @param {number} used
 * @param {number} limit
 * @param {string} [tone] By default it warns near the limit.
 */
export function meter(label, used, limit, tone = used >= limit ? "bad" : used > limit * 0.75 ? "warn" : "accent") {
  const share = limit > 0 ? Math.min(used / limit, 1) : 0;
  const bar = h("span");
  bar.style.width = `${share * 100}%`;
  const values = { "aria-valuenow": Math.round(share * 100), "aria-label": label, title: label };
  return h("span", { class: `meter ${tone}`, role: "meter", ...values }, used > 0 && bar);
}
