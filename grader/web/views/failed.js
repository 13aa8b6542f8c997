import { Refusal } from "../api/client.js";
import { address } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { heading, notice } from "../parts/layout.js";

/**
 * Takes the place of a view that could not be shown.
 * @param {import("../lib/address.js").Page} page
 * @param {unknown} error
 */
export function failedView(page, error) {
  const title = error instanceof Refusal && error.status === 404 ? "Not found" : "This cannot be shown";
  page.show(
    title,
    heading(title),
    notice("bad", sentence(error instanceof Error ? error.message : String(error))),
    h("div", {}, h("a", { class: "button", href: address("problems") }, "Go to the problems")),
  );
}
