import { get } from "../api/client.js";
import { address } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { count, matcher } from "../lib/format.js";
import { paginate, searchBox } from "../parts/controls.js";
import { emptiness, heading, table } from "../parts/layout.js";

/**
 * Kept while the reader turns pages, since the daemon reads every problem's folder for it.
 * @type {Api.ProblemSummary[]}
 */
let problems = [];

/** @param {Api.ProblemSummary} problem */
function row({ id, name, format, fault }) {
  return [
    h("code", "muted", id),
    [h("a", { class: "row-link", href: address("problems", id) }, name || id), fault && h("small", "below", fault)],
    format,
  ];
}

/** @param {import("../lib/address.js").Page} page */
export async function problemsView({ query, signal, show, remember }) {
  if (!query.has("page") || problems.length === 0) ({ problems } = await get("problems", signal));
  const list = h("section", { class: "card", "aria-label": "Problems" });

  function draw() {
    const q = query.get("q") ?? "";
    const matches = matcher(q);
    const found = problems.filter(({ id, name }) => matches(`${id} ${name}`));
    found.sort((a, b) => Number(b.id === q) - Number(a.id === q));
    if (found.length === 0) {
      return fill(
        list,
        emptiness(
          "No problem matches",
          "To add your own, start the daemon with ",
          h("code", {}, "--problems DIR"),
          ".",
        ),
      );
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
}
