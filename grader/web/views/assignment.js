/** The teacher's view of an assignment that people submit to. */
import { cancel, get, pathOf, send } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, moment } from "../lib/format.js";
import { assignmentFields, form } from "../parts/assignment-form.js";
import { button } from "../parts/controls.js";
import { card, heading, notice, showingErrors } from "../parts/layout.js";
import { freshLinks, linksCard } from "../parts/links.js";
import { liveGrades } from "../parts/live-grades.js";
import { peopleCards } from "../parts/people.js";
import { showScoreboard } from "../parts/scoreboard.js";

/** @typedef {import("../lib/address.js").Page} Page */

/** @param {Api.Description} description */
function facts({ participants, opens, due, closes, freeze }) {
  const times = Object.entries({ Opens: opens, Due: due, Closes: closes, "Scoreboard frozen from": freeze });
  return [
    count(participants.length, "participant"),
    ...times.map(([label, time]) => time && `${label} ${moment(time)}`),
  ].map((words) => words && h("span", {}, words));
}

/**
 * @param {Page} page
 * @param {Api.Assignment} assignment
 * @param {() => Promise<Api.Assignment>} reload
 */
function settingsCards({ id, signal }, { description, progress }, reload) {
  const fields = assignmentFields(description, signal);
  async function save() {
    await send(pathOf("assignments", id), fields.read(), signal, "PATCH");
    await reload();
    return notice("good", "Saved. It also holds for what has been handed in.");
  }
  const trouble = h("div");
  async function remove() {
    if (!confirm("The assignment and its links will be deleted.")) return;
    await cancel(pathOf("assignments", id), signal);
    location.hash = address("assignments");
  }
  const unused = Object.values(progress).every((jobs) => jobs === 0);
  const removal = unused && button("Delete", () => showingErrors(trouble, remove), "small");
  return [trouble, card("Settings", removal, form("Save", save, fields.element))];
}

/** @param {Page} page */
function scoreboardPlace(page) {
  const place = h("div", "stack");
  const addressOf = (/** @type {number} */ number) =>
    address("assignments", page.id, { tab: "scoreboard", page: number });
  showingErrors(place, () => showScoreboard(place, page.id, page, addressOf));
  return [place];
}

/** @param {Page} page */
export async function assignmentView(page) {
  const { id, query, signal } = page;
  const [about, links] = [h("div", "about"), h("div", "stack")];

  async function reload() {
    /** @type {Api.Assignment} */
    const now = await get(pathOf("assignments", id), signal);
    fill(about, facts(now.description));
    return now;
  }

  const assignment = await reload();
  const { name } = assignment.description;
  const showLinks = (/** @type {Api.Links} */ fresh) => {
    // Links that were given out before stay on show, since they cannot be had again.
    freshLinks.set(id, [fresh, ...(freshLinks.get(id) ?? [])]);
    links.prepend(h("div", "stack", linksCard(fresh, name)));
    links.scrollIntoView({ block: "start" });
  };
  const people = () => {
    fill(
      links,
      (freshLinks.get(id) ?? []).map((fresh) => h("div", "stack", linksCard(fresh, name))),
    );
    return [links, ...peopleCards(page, assignment, showLinks, reload)];
  };
  const tabs = [
    { tab: null, label: "Grades", content: () => liveGrades(page, assignment) },
    { tab: "scoreboard", label: "Scoreboard", content: () => scoreboardPlace(page) },
    { tab: "people", label: "Participants", content: people },
    { tab: "settings", label: "Settings", content: () => settingsCards(page, assignment, reload) },
  ];
  const current = tabs.find(({ tab }) => tab === query.get("tab")) ?? tabs[0];
  const choices = tabs.map(({ tab, label }) =>
    h("a", { href: address("assignments", id, { tab }), "aria-current": tab === current.tab && "true" }, label),
  );
  const actions = h("nav", { class: "segments", "aria-label": "Parts of the assignment" }, choices);
  const back = { label: "Assignments", href: address("assignments") };
  page.show(name, heading(name, { back, about, actions }), ...(await current.content()));
}
