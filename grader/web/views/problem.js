import { get, pathOf } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { lastAddress } from "../lib/places.js";
import { keep, recall } from "../lib/storage.js";
import { heading, showingErrors } from "../parts/layout.js";
import { solving } from "../parts/solving.js";
import { statementCard } from "../parts/statement.js";

/** @typedef {import("../lib/address.js").Page} Page */

/** @param {Api.Problem} problem */
function facts({ limits, tests, interactive, input_file, output_file, scored, max_score }) {
  return [
    h(
      "span",
      {},
      icon("clock"),
      limits.cpu_ms === null ? "Time limit from its solutions" : format.duration(limits.cpu_ms),
    ),
    h("span", {}, icon("memory"), format.memory(limits.memory_kib)),
    h("span", {}, icon("lines"), format.count(tests, "test")),
    interactive && h("span", {}, "Interactive"),
    input_file && h("span", {}, "Reads ", h("code", {}, input_file)),
    output_file && h("span", {}, "Writes ", h("code", {}, output_file)),
    scored && h("span", {}, max_score === null ? "Scored" : format.count(max_score, "point")),
  ];
}

/**
 * A language's name in that language.
 * @param {string} code
 */
function ownName(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code);
  } catch {
    return code || "Default";
  }
}

/**
 * @param {Page} page
 * @param {Api.Problem} problem
 */
function languageSwitch({ id, query }, { statement_languages, statement }) {
  const link = (/** @type {string} */ lang) => {
    const onclick = (/** @type {MouseEvent & {currentTarget: HTMLAnchorElement}} */ event) => {
      keep("statement", lang);
      event.currentTarget.href = address("problems", id, { lang, submission: query.get("submission") });
    };
    const current = lang === statement?.language && "true";
    return h("a", { href: address("problems", id, { lang }), lang, onclick, "aria-current": current }, ownName(lang));
  };
  const links = statement_languages.map(link);
  return links.length > 1 && h("nav", { class: "segments", "aria-label": "Language of the statement" }, links);
}

/** @param {Page} page */
export async function problemView(page) {
  const { id, query, signal } = page;
  const language = query.get("lang") || recall("statement") || navigator.language.split("-")[0];
  /** @type {Api.Problem} */
  const problem = await get(pathOf("problems", id), signal, { language });

  const work = h("div", "stack following work");
  showingErrors(work, async () => fill(work, await solving(page, problem)));

  const history = h("a", { class: "button", href: address("history", "", { problem: problem.id }) }, "Submissions");
  const title = problem.name || problem.id;
  page.show(
    title,
    heading(title, {
      back: { label: "Problems", href: lastAddress("problems") },
      about: [h("code", {}, problem.id), ...facts(problem)],
      actions: [languageSwitch(page, problem), history],
    }),
    h("div", "columns", statementCard(problem, signal), work),
  );
}
