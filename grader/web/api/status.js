/** Asks for the daemon's status while the page is in sight, which also notices a lost connection on a quiet view. */
import { pause } from "../lib/pause.js";
import { connection, get, unreachable } from "./client.js";

const patienceMs = 10_000;

/**
 * @param {AbortSignal} signal Ends it.
 * @param {number} intervalMs
 * @param {(status: Api.Status) => void} listen
 */
export async function watchStatus(signal, intervalMs, listen) {
  for (let first = true; ; first = false) {
    if (first || !document.hidden) {
      const overdue = AbortSignal.timeout(patienceMs);
      try {
        listen(await get("status", AbortSignal.any([signal, overdue])));
      } catch (error) {
        if (signal.aborted || !overdue.aborted) throw error;
        connection.report(connection.trouble || unreachable);
      }
    }
    await pause(intervalMs, signal);
  }
}
