import { cancel, get, pathOf, send } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { latestOnly } from "../lib/pause.js";
import { keepFresh } from "../lib/steady.js";
import { downloadButtons, gradeSheetCard } from "../parts/class-files.js";
import { hardestCard, identicalCard, skippedCard, ungradedNotice, warningNotices } from "../parts/class-lists.js";
import { button, searchBox } from "../parts/controls.js";
import { gradebook } from "../parts/gradebook.js";
import { card, heading, meter, showingErrors } from "../parts/layout.js";
import { openOverride } from "../parts/override.js";
import { badge, states, verdicts } from "../parts/verdict.js";

/**
 * @param {Api.Batch} batch
 * @param {HTMLElement} action
 */
function standing({ id, status, summary, skipped }, action) {
  const { symbol, tone, words } = states[status];
  const story = [
    `${number(summary.judged)} of ${count(summary.submissions, "submission")} judged`,
    count(summary.participants, "participant"),
    `${count(skipped.length, "file")} skipped`,
  ];
  const tally = verdicts.map((verdict) => {
    const amount = summary.verdicts[verdict];
    const href = address("history", "", { batch: id, verdict });
    return amount ? h("a", { href }, badge(verdict, `${number(amount)} ${verdict}`)) : null;
  });
  return h(
    "section",
    { class: `card judgement ${tone}`, "aria-label": "Progress" },
    h(
      "div",
      "standing",
      h("span", "symbol", icon(symbol)),
      h("div", "words", h("h2", {}, words), h("p", {}, story.join(" · "))),
      h("div", "actions", tally, action),
    ),
    status === "running" && meter("Judged", summary.judged, summary.submissions, "accent"),
  );
}

/** @param {import("../lib/address.js").Page} page */
export async function batchView({ id, query, signal, show, remember }) {
  /** @returns {Promise<Api.Batch>} */
  const load = () => get(pathOf("batches", id), signal, { results: "false" });
  let batch = await load();
  const [trouble, progress, grades, rest] = [h("div"), h("div", "stack"), h("div"), h("div", "stack")];
  const nextSignal = latestOnly(signal);

  /** @param {Api.Batch} first */
  function follow(first) {
    draw(first);
    const [pauseAfter, watching] = [
      (/** @type {Api.Batch} */ now) => (now.status === "running" ? 500 : 0),
      nextSignal(),
    ];
    showingErrors(trouble, () => keepFresh(first, load, pauseAfter, draw, watching));
  }

  /** @param {() => Promise<unknown>} call */
  const acting = (call) => () =>
    showingErrors(trouble, async () => {
      fill(trouble);
      await call();
      follow(await load());
    });
  const resume = acting(() => send(pathOf("batches", id, "resume"), {}, signal));
  const stop = button(
    "Cancel",
    acting(() => cancel(pathOf("batches", id), signal)),
  );
  const [goOn, again] = [button("Resume", resume, "primary"), button("Judge what has changed", resume)];
  const actions = { running: stop, cancelled: goOn, incomplete: goOn, done: again };
  const setGrade = (/** @type {Api.Row} */ row) => openOverride(batch, row, signal, async () => follow(await load()));
  const drawGrades = () => fill(grades, gradebook(batch, query, { setGrade }));
  const search = searchBox("Find a participant", query.get("q") ?? "", (q) => {
    remember({ q, page: null });
    drawGrades();
  });

  /** @param {Api.Batch} now */
  function draw(now) {
    batch = now;
    const ungraded = batch.status !== "running" && ungradedNotice(batch);
    fill(progress, standing(batch, actions[batch.status]), warningNotices(batch), ungraded);
    drawGrades();
    fill(rest, skippedCard(batch), identicalCard(batch), hardestCard(batch));
  }

  const title = batch.assignment || batch.name || batch.id;
  const head = heading(title, {
    back: { label: "Classes", href: address("batches") },
    about: [
      batch.recognised && `${batch.recognised}. `,
      `The ${batch.gradebook.counts} attempt at each problem counts.`,
    ],
    actions: downloadButtons(() => batch, signal, trouble),
  });
  follow(batch);
  show(title, head, trouble, progress, card("Grades", search, grades), gradeSheetCard(id, signal), rest);
}
