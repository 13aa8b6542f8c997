/** An assignment's participants by rank. */
import { caller } from "../api/caller.js";
import { pathOf } from "../api/client.js";
import { watch } from "../api/status.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, moment, number } from "../lib/format.js";
import { paginate } from "./controls.js";
import { notice, table } from "./layout.js";
import { badge } from "./verdict.js";

const rowsPerPage = 100;
const pollMs = 10_000;

/** @param {Api.ScoreCell} cell @param {boolean} icpc */
function scoreCell({ points, solved, attempts, pending, minute }, icpc) {
  if (attempts + pending === 0 && points === 0) return h("span", "muted", "–");
  const label = icpc ? (solved ? `${minute} min` : "Not solved") : number(points);
  const tries = [attempts > 0 && count(attempts, "try", "tries"), pending > 0 && `${pending} waiting`];
  return [
    badge(solved ? "AC" : points > 0 ? "partly" : "SKIPPED", label),
    h("small", "below", tries.filter(Boolean).join(", ")),
  ].map((element) => Object.assign(element, { title: "" }));
}

/**
 * @param {Api.Scoreboard} board
 * @param {string | null} wanted The page's number.
 * @param {(page: number) => string} addressOf
 */
function scoreboard({ rules, frozen_at, problems, rows }, wanted, addressOf) {
  const icpc = rules === "icpc";
  const own = rows.findIndex(({ participant }) => participant === caller.participant);
  const { shown, footer } = paginate(rows, wanted, addressOf, rowsPerPage);
  if (own >= 0 && !shown.includes(rows[own])) shown.unshift(rows[own]);
  /** @type {Parameters<typeof table>[0]} */
  const columns = [
    ["Rank", "figure"],
    ["Participant", "wrap"],
    [icpc ? "Solved" : "Total", "figure"],
  ];
  if (icpc) columns.push(["Penalty", "figure"]);
  for (const { id } of problems) columns.push([h("a", { href: address("problems", id) }, id)]);
  const cells = (/** @type {Api.ScoreRow} */ row) => [
    String(row.rank),
    row === rows[own] ? h("strong", {}, `${row.participant} (you)`) : row.participant,
    h("strong", {}, number(row.total)),
    ...(icpc ? [number(row.penalty_minutes ?? 0)] : []),
    ...row.cells.map((cell) => scoreCell(cell, icpc)),
  ];
  return [
    frozen_at && notice("info", `Frozen since ${moment(frozen_at)}: it shows nothing that was handed in later.`),
    h("section", { class: "card", "aria-label": "Scoreboard" }, table(columns, shown.map(cells)), footer),
  ];
}

/**
 * Keeps it current until the reader leaves.
 * @param {HTMLElement} place
 * @param {string} id
 * @param {import("../lib/address.js").Page} page
 * @param {(page: number) => string} addressOf
 */
export function showScoreboard(place, id, { query, signal }, addressOf) {
  let drawn = "";
  return watch(pathOf("assignments", id, "scoreboard"), signal, pollMs, (board) => {
    if (JSON.stringify(board) !== drawn) fill(place, scoreboard(board, query.get("page"), addressOf));
    drawn = JSON.stringify(board);
  });
}
