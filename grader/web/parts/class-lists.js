/** The lists below a batch's grades. Each is false if it would be empty. */
import { h } from "../lib/dom.js";
import { count, number, sentence } from "../lib/format.js";
import { forPage } from "../lib/wording.js";
import { card, notice, table } from "./layout.js";

const mostRows = 300;
const mostNames = 30;

/** @param {string[]} names */
function namesInWords(names) {
  const more = names.length - mostNames;
  return names.slice(0, mostNames).join("; ") + (more > 0 ? ` and ${number(more)} more` : "");
}

/**
 * @param {string} title
 * @param {string} aside
 * @param {Parameters<typeof table>[0]} columns
 * @param {Parameters<typeof table>[1]} rows
 */
function listCard(title, aside, columns, rows) {
  const rest = rows.length > mostRows && h("footer", "pager", `The first ${mostRows} are shown.`);
  return rows.length > 0 && card(title, h("span", "muted", aside), table(columns, rows.slice(0, mostRows)), rest);
}

/** @param {Api.BatchOverview} batch */
export function warningNotices({ warnings }) {
  return warnings.map((warning) => notice("warn", sentence(warning)));
}

/** @param {Api.BatchOverview} batch */
export function ungradedNotice({ summary }) {
  const names = summary.without_grade;
  return names.length > 0 && notice("warn", `No grade, since work could not be judged: ${namesInWords(names)}.`);
}

/** @param {Api.BatchOverview} batch */
export function skippedCard({ skipped }) {
  return listCard(
    "Skipped files",
    count(skipped.length, "file"),
    [
      ["File", "wrap"],
      ["Participant", "wrap wide-only"],
      ["Why", "wrap"],
    ],
    skipped.map((file) => [h("code", {}, file.path), file.participant, forPage(file.reason)]),
  );
}

/** @param {Api.BatchOverview} batch */
export function identicalCard({ summary }) {
  const rows = summary.identical.map(({ problem, participants }) => [problem, namesInWords(participants)]);
  return listCard("Identical sources", "The same byte for byte", [["Problem"], ["Handed in by", "grow"]], rows);
}

/** @param {Api.BatchOverview} batch */
export function hardestCard({ summary }) {
  const rows = summary.hardest_tests.map(({ problem, test, failed }) => [problem, test, count(failed, "participant")]);
  return listCard("Tests failed most often", "", [["Problem"], ["Test", "grow"], ["Failed by", "figure"]], rows);
}
