import { get } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { moment, number } from "../lib/format.js";
import { keepFresh } from "../lib/steady.js";
import { pager } from "../parts/controls.js";
import { card, emptiness, heading, table } from "../parts/layout.js";
import { uploadCard } from "../parts/upload.js";
import { badge } from "../parts/verdict.js";

/** @param {Api.BatchPage["batches"][0]} batch */
function row({ id, name, status, progress, created_at, online }) {
  const total = Object.values(progress).reduce((sum, jobs) => sum + jobs);
  return [
    h("a", { class: "row-link", href: address(online ? "assignments" : "batches", id) }, name || id),
    badge(status),
    `${number(progress.done)} / ${number(total)}`,
    moment(created_at),
  ];
}

/**
 * @param {Api.BatchPage} page
 * @param {string | null} cursor
 */
function listOf({ batches, next_cursor }, cursor) {
  if (batches.length === 0) return emptiness("None yet", "Each archive that you send is listed here.");
  const list = table(
    [["Name", "grow"], ["Status"], ["Judged", "figure"], ["Sent", "figure muted wide-only"]],
    batches.map(row),
  );
  const footer = pager("Newest first", [
    ["Newest", cursor && address("batches")],
    ["Older", next_cursor && address("batches", "", { cursor: next_cursor })],
  ]);
  return [list, footer];
}

/** @param {import("../lib/address.js").Page} page */
export async function batchesView({ query, signal, show }) {
  const cursor = query.get("cursor");
  /** @returns {Promise<Api.BatchPage>} */
  const load = () => get("batches", signal, { cursor });
  const first = await load();
  const list = h("div", {}, listOf(first, cursor));
  show(
    "Classes",
    heading("Classes", { about: "Judge everything that a class handed in, and get a table of the grades." }),
    uploadCard(signal),
    card("Earlier classes", null, list),
  );
  // A batch may also be begun or resumed from elsewhere.
  const pauseAfter = (/** @type {Api.BatchPage} */ { batches }) =>
    batches.some(({ status }) => status === "running") ? 1000 : 5000;
  await keepFresh(first, load, pauseAfter, (page) => fill(list, listOf(page, cursor)), signal);
}
