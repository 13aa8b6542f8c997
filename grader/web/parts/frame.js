/** What surrounds every view: the navigation, the theme, and word of a lost connection. */
import { caller } from "../api/caller.js";
import { connection } from "../api/client.js";
import { session } from "../api/session.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, sentence } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { keep, recall } from "../lib/storage.js";

function sections() {
  if (!caller.assignment)
    return {
      problems: "Problems",
      batches: "Classes",
      assignments: "Assignments",
      history: "History",
      workers: "Workers",
    };
  return {
    problems: "Problems",
    history: "Attempts",
    ...(caller.assignment.has_scoreboard && { scoreboard: "Scoreboard" }),
  };
}

/** Switches to the other theme. Back at the system's own, it follows the system again. */
function switchTheme() {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === opposite ? "" : opposite;
  keep("theme", dataset.theme);
}

/**
 * @param {string} label
 * @param {import("../lib/icons.js").IconName} symbol
 * @param {() => void} onclick
 */
function tool(label, symbol, onclick) {
  return h("button", { type: "button", class: "tool", title: label, "aria-label": label, onclick }, icon(symbol));
}

export class Frame {
  main = h("main", { tabindex: -1 });
  timeLeft = h("div", "banner");
  #section = /** @type {string | null} */ (null);
  #navigation = h("nav", { "aria-label": "Sections" });
  #load = h("span", "load wide-only");
  #signOut = tool("Sign out", "leave", () => session.signOut());
  #banner = h("div", { class: "banner warn", role: "alert" });

  constructor() {
    document.documentElement.dataset.theme = recall("theme");
    const skip = h(
      "button",
      { type: "button", class: "button skip", onclick: () => this.main.focus() },
      "Skip to content",
    );
    const brand = h(
      "a",
      { class: "brand", href: address("problems") },
      h("img", { src: "web/icon.svg", alt: true }),
      "grader",
    );
    const tools = h(
      "div",
      "tools",
      this.#load,
      tool("Switch between light and dark", "contrast", switchTheme),
      this.#signOut,
    );
    document.body.append(
      h("header", "top", h("div", "bar", skip, brand, this.#navigation, tools), this.timeLeft, this.#banner),
      this.main,
    );
    connection.addEventListener("change", () => this.#showTrouble());
    caller.addEventListener("change", () => this.showSection(this.#section));
  }

  /** @param {string | null} current Null while nobody is signed in. */
  showSection(current) {
    this.#section = current;
    const link = (/** @type {[string, string]} */ [section, label]) =>
      h("a", { href: address(section), "aria-current": section === current && "page" }, label);
    fill(this.#navigation, current !== null && Object.entries(sections()).map(link));
    this.#signOut.hidden = current === null;
    this.#load.hidden = current === null || !caller.isOperator;
  }

  /** @param {Api.Status} status */
  showLoad({ workers, queue }) {
    this.#load.className = `load wide-only ${workers.length > 0 ? "good" : "warn"}`;
    this.#load.textContent = count(workers.length, "worker") + (queue.queued > 0 ? `, ${queue.queued} queued` : "");
  }

  #showTrouble() {
    const { trouble } = connection;
    const words = h(
      "span",
      {},
      h("strong", {}, "Connection lost. "),
      sentence(trouble),
      " Trying again; nothing here is lost.",
    );
    fill(this.#banner, trouble !== "" && [icon("spinner"), words]);
    if (trouble) this.#load.textContent = "";
  }
}
