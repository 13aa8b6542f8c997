/** Each test's time and memory against the limits, and the groups of a scored problem. */
import { fill, h } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { button } from "./controls.js";
import { card, meter, table } from "./layout.js";
import { badge, hasFailed, stateOf } from "./verdict.js";

const rowsAtOnce = 200;

/**
 * Nothing where it would only repeat the number, as in a plain folder.
 * @param {string} name
 * @param {number} index
 */
export function nameAfterNumber(name, index) {
  return [String(index + 1), `${index + 1} (secret)`].includes(name) ? "" : `: ${name}`;
}

/**
 * @param {string} what
 * @param {number} used
 * @param {number} limit
 * @param {(amount: number) => string} inWords
 */
export function usage(what, used, limit, inWords) {
  return h(
    "div",
    "usage",
    h("span", {}, inWords(used)),
    meter(`${what}: ${inWords(used)} of ${inWords(limit)}`, used, limit),
  );
}

/**
 * @param {Api.Report} report
 * @param {import("../lib/dom.js").Child} runAll Offered if some tests were not run.
 */
export function testsCard({ tests, limits }, runAll) {
  const rows = tests.map((test, index) => ({ test, index })).filter(({ test }) => test.verdict !== "SKIPPED");
  if (rows.length === 0) return null;
  const cells = (/** @type {(typeof rows)[0]} */ { test, index }) => [
    String(index + 1),
    [test.name, hasFailed(test) && h("small", "below", test.message)],
    badge(test.verdict, test.verdict),
    test.cpu_ms !== null && usage("Time", test.cpu_ms, limits.cpu_ms, format.duration),
    test.memory_kib !== null && usage("Memory", test.memory_kib, limits.memory_kib, format.memory),
  ];
  const body = h("div", "tests");
  /** @type {(shown: number) => void} */
  const draw = (shown) =>
    fill(
      body,
      table(
        [
          ["#", "figure muted wide-only"],
          ["Test", "grow"],
          ["Verdict"],
          [`Time / ${format.duration(limits.cpu_ms)}`],
          [`Memory / ${format.memory(limits.memory_kib)}`],
        ],
        rows.slice(0, shown).map(cells),
      ),
      shown < rows.length &&
        h(
          "footer",
          "pager",
          button("Show more tests", () => draw(shown * 4)),
        ),
    );
  draw(rowsAtOnce);
  const skipped = tests.length - rows.length;
  const rest = h("footer", "pager", `${format.count(skipped, "test was", "tests were")} not run.`, runAll);
  return card("Tests", null, body, skipped > 0 && rest);
}

/** @param {Api.Group[]} groups */
export function groupsCard(groups) {
  const rows = groups.map((group) => [group.name, badge(stateOf(group.verdict, group)), format.score(group)]);
  return card("Groups", null, table([["Group", "grow"], ["Verdict"], ["Score", "figure"]], rows));
}
