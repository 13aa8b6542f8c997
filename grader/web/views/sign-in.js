import { session } from "../api/session.js";
import { h } from "../lib/dom.js";
import { field } from "../parts/controls.js";
import { notice } from "../parts/layout.js";

/**
 * The address stays as it is, so signing in leads to the view that was asked for.
 * @param {import("../lib/address.js").Page} page
 */
export function signInView(page) {
  const token = h("input", { type: "password", required: true, autocomplete: "current-password", maxlength: 4096 });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const text = token.value.trim();
    session.set(new URLSearchParams(text.split("/#")[1]).get("token") ?? text);
  };
  const form = h(
    "form",
    { class: "card padded stack sign-in", onsubmit },
    h("h1", {}, "Sign in"),
    session.refused &&
      notice("bad", h("strong", {}, "The token is wrong. "), "It may be cut short, revoked, or another daemon's."),
    h(
      "p",
      "muted",
      "If you take part in an assignment, open the link that you were sent. Otherwise open the one that ",
      h("code", {}, "grader serve"),
      " printed, or paste the token from the file that it named.",
    ),
    field("Token or link", token),
    h("button", "button primary", "Sign in"),
  );
  page.show("Sign in", form);
  token.focus();
}
