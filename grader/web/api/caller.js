/** Who is signed in: the operator, or a participant with their assignment as it stands. */
import { get } from "./client.js";
import { watch } from "./status.js";

const participantPollMs = 10_000;

class Caller extends EventTarget {
  participant = "";
  /** @type {Api.OwnAssignment | null} */
  assignment = null;
  #clockAheadMs = 0;

  get isOperator() {
    return this.assignment === null;
  }

  /** By the daemon's clock, which is the one that counts. */
  get now() {
    return Date.now() + this.#clockAheadMs;
  }

  /** @param {AbortSignal} signal */
  async refresh(signal) {
    this.#hear(await get("me", signal));
  }

  /** @param {AbortSignal} signal Ends it. */
  keepCurrent(signal) {
    return watch("me", signal, participantPollMs, (me) => this.#hear(me));
  }

  /** @param {Api.Me} me */
  #hear({ now, participant, assignment }) {
    this.#clockAheadMs = Date.parse(now) - Date.now();
    const changed = JSON.stringify(assignment) !== JSON.stringify(this.assignment);
    this.participant = participant ?? "";
    this.assignment = assignment;
    if (changed) this.dispatchEvent(new Event("change"));
  }
}

export const caller = new Caller();
