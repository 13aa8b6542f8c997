/** An assignment's participants: their extensions and their links. */
import { pathOf, send } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { matcher, moment } from "../lib/format.js";
import { timeInput, timeOf } from "../lib/local-time.js";
import { form } from "./assignment-form.js";
import { button, field, paginate, searchBox } from "./controls.js";
import { card, emptiness, notice, showingErrors, table } from "./layout.js";
import { peopleFields } from "./links.js";

/**
 * @param {Api.Person} person
 * @param {(due: string | null) => Promise<unknown>} grant
 */
function extensionCard({ name, due }, grant) {
  const input = timeInput("extension", due);
  const help = "A time past the close keeps it open for them until then. Leave it empty for no extension.";
  const save = () => grant(timeOf(input, due)).then(() => notice("good", "Saved. Their grades follow at once."));
  return card(
    `Extension for ${name}`,
    null,
    form("Save the extension", save, h("div", "padded", field("Their deadline", input, help))),
  );
}

/**
 * @param {import("../lib/address.js").Page} page
 * @param {Api.Assignment} assignment
 * @param {(links: Api.Links) => void} showLinks
 * @param {() => Promise<Api.Assignment>} reload
 */
export function peopleCards({ id, query, signal, remember }, assignment, showLinks, reload) {
  const [trouble, list] = [h("div"), h("div")];

  /** @param {string} part @param {object} body */
  async function change(part, body, method = "POST") {
    const answer = await send(pathOf("assignments", id, part), body, signal, method);
    if (answer.sheet) showLinks(answer);
    assignment = await reload();
    draw();
  }

  /** @param {string} label @param {string} question @param {string} part @param {object} body */
  const confirming = (label, question, part, body) =>
    button(label, () => confirm(question) && showingErrors(trouble, () => change(part, body)), "small");

  /** @param {Api.Person} person */
  function row(person) {
    const { name, due } = person;
    const revoked = assignment.revoked.includes(name);
    const extend = () => {
      const grant = (/** @type {string | null} */ time) => change("", { participants: [{ name, due: time }] }, "PATCH");
      fill(trouble, extensionCard(person, grant));
      trouble.querySelector("input")?.focus();
    };
    const actions = [
      button("Extend", extend, "small"),
      confirming("New link", `The link that ${name} has now will stop working.`, "links", { participants: [name] }),
      !revoked &&
        confirming("Revoke", `${name} will be locked out. Their attempts stay.`, "revocations", {
          participants: [name],
        }),
    ];
    const notes = [person.id, due && `Due ${moment(due)}`, revoked && "Link revoked"].filter(Boolean).join(" · ");
    return [
      [h("strong", {}, name), h("small", "below", notes)],
      h("div", { class: "actions", role: "group", "aria-label": name }, actions),
    ];
  }

  function draw() {
    const q = query.get("q") ?? "";
    const matches = matcher(q);
    const found = assignment.description.participants.filter((person) => matches(`${person.name} ${person.id ?? ""}`));
    if (found.length === 0) return fill(list, emptiness("No participant matches", "Try a part of a name."));
    const { shown, footer } = paginate(found, query.get("page"), (page) =>
      address("assignments", id, { tab: "people", q, page }),
    );
    fill(list, table([["Participant", "grow"], ["Change"]], shown.map(row)), footer);
  }

  const search = searchBox("Find a participant", query.get("q") ?? "", (q) => {
    remember({ q, page: null });
    draw();
  });
  const renew = confirming("New links for all", "Every link that was given out will stop working.", "links", {
    everyone: true,
  });
  const newcomers = peopleFields();
  const add = async () => change("participants", await newcomers.read());
  draw();
  return [
    trouble,
    card("Participants", [search, renew], list),
    card("Add participants", null, form("Add them", add, newcomers.element)),
  ];
}
