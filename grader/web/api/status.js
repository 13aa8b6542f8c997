/** Asks for a document again and again while the page is in sight, which also notices a lost connection on a quiet view. */
import { pause } from "../lib/pause.js";
import { connection, get, unreachable } from "./client.js";

const patienceMs = 10_000;

/**
 * @param {string} path
 * @param {AbortSignal} signal Ends it.
 * @param {number} intervalMs
 * @param {(document: any) => unknown} listen
 */
export async function watch(path, signal, intervalMs, listen) {
  for (let first = true; ; first = false) {
    if (first || !document.hidden) {
      const overdue = AbortSignal.timeout(patienceMs);
      try {
        await listen(await get(path, AbortSignal.any([signal, overdue])));
      } catch (error) {
        if (signal.aborted || !overdue.aborted) throw error;
        connection.report(connection.trouble || unreachable);
      }
    }
    await pause(intervalMs, signal);
  }
}
