/**
 * The token. It lasts as long as the tab, since another program may have this port tomorrow; a new tab asks the open
 * ones for it.
 */
import { pause } from "../lib/pause.js";
import { keep, recall } from "../lib/storage.js";

const otherTabs = new BroadcastChannel("grader.1.session");

class Session extends EventTarget {
  token = recall("token", "sessionStorage");
  /** The daemon refused the last token. */
  refused = false;

  /** @param {string} token Empty for none. */
  set(token, refused = false) {
    // A header cannot carry anything else.
    const usable = /^[!-~]*$/.test(token);
    this.token = usable ? token : "";
    this.refused = refused || !usable;
    keep("token", this.token, "sessionStorage");
    this.dispatchEvent(new Event("change"));
  }

  signOut() {
    otherTabs.postMessage({ signOut: true });
    this.set("");
  }

  async askOtherTabs() {
    otherTabs.postMessage({ ask: true });
    await pause(100);
  }
}

export const session = new Session();

otherTabs.addEventListener("message", ({ data }) => {
  if (data.ask && session.token) otherTabs.postMessage({ token: session.token });
  if (data.token && !session.token && !session.refused) session.set(data.token);
  if (data.signOut) session.set("");
});
