import { get } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, matcher } from "../lib/format.js";
import { keepPlace } from "../lib/places.js";
import { forPage } from "../lib/wording.js";
import { paginate, searchBox } from "../parts/controls.js";
import { emptiness, heading, table } from "../parts/layout.js";

/**
 * Kept while the reader turns pages, since the daemon reads every problem's folder for it.
 * @type {Api.ProblemSummary[]}
 */
let problems = [];

/** @param {Api.ProblemSummary} problem */
function row({ id, name, other_names = [], format, fault }) {
  const link = h("a", { class: "row-link", href: address("problems", id) }, name || id);
  const below = fault ? forPage(fault) : other_names.join(" · ");
  return [h("code", "muted", id), [link, below && h("small", "below", below)], format];
}

/** @param {import("../lib/address.js").Page} page */
export async function problemsView({ query, signal, show, remember }) {
  if (!query.has("page") || problems.length === 0) ({ problems } = await get("problems", signal));
  const list = h("section", { class: "card", "aria-label": "Problems" });

  function draw() {
    const q = query.get("q") ?? "";
    const matches = matcher(q);
    const found = problems.filter(({ id, name, other_names = [] }) => matches([id, name, ...other_names].join(" ")));
    found.sort((a, b) => Number(b.id === q) - Number(a.id === q));
    if (found.length === 0) {
      return fill(list, emptiness("No problem matches", "Every word must be part of its id or of one of its titles."));
    }
    const { shown, footer } = paginate(found, query.get("page"), (page) => address("problems", "", { q, page }));
    fill(
      list,
      table(
        [
          ["Id", "key"],
          ["Name", "grow"],
          ["Format", "muted wide-only"],
        ],
        shown.map(row),
      ),
      footer,
    );
  }

  const search = searchBox("Search by id or name", query.get("q") ?? "", (q) => {
    remember({ q, page: null });
    draw();
  });
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) list.querySelector("tbody")?.querySelector("a")?.click();
  });
  draw();
  show(
    "Problems",
    heading("Problems", { about: `${count(problems.length, "problem")} to solve`, actions: search }),
    list,
  );
  keepPlace("problems", list)();
}
