import { caller } from "../api/caller.js";
import { address } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { heading } from "../parts/layout.js";
import { showScoreboard } from "../parts/scoreboard.js";

/** @param {import("../lib/address.js").Page} page */
export async function ownScoreboardView(page) {
  const place = h("div", "stack");
  page.show("Scoreboard", heading("Scoreboard"), place);
  await showScoreboard(place, caller.assignment?.id ?? "", page, (number) =>
    address("scoreboard", "", { page: number }),
  );
}
