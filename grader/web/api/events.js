/** A job's server-sent events. They are read through fetch, because EventSource cannot send the token. */
import { pause } from "../lib/pause.js";
import { getStream, pathOf } from "./client.js";

/** The daemon sends at least a comment every ten seconds. */
const longestSilenceMs = 30_000;

/**
 * Ends when the stream does, or breaks, or falls silent.
 * @param {ReadableStream<Uint8Array>} stream
 * @returns {AsyncGenerator<Api.JobEvent>}
 */
async function* eventsOf(stream) {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  for (let pending = ""; ;) {
    const watchdog = setTimeout(() => reader.cancel(), longestSilenceMs);
    const piece = await reader.read().catch(() => null);
    clearTimeout(watchdog);
    if (!piece?.value) return;
    const blocks = (pending + decoder.decode(piece.value, { stream: true })).split("\n\n");
    pending = blocks.pop() ?? "";
    for (const block of blocks) {
      const field = (/** @type {string} */ name) =>
        block.split("\n").flatMap((line) => (line.startsWith(`${name}:`) ? [line.slice(name.length + 1).trim()] : []));
      const [name] = field("event");
      if (name) yield /** @type {Api.JobEvent} */ ({ name, data: JSON.parse(field("data").join("\n")) });
    }
  }
}

/**
 * Follows a job to its end. After a lost connection or a new attempt, its events start over with a status.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(event: Api.JobEvent) => void} listen
 */
export async function follow(id, signal, listen) {
  for (;;) {
    const stream = await getStream(pathOf("submissions", id, "events"), signal);
    for await (const event of stream ? eventsOf(stream) : []) {
      signal.throwIfAborted();
      if (event.name === "done") return event.data;
      listen(event);
    }
    await pause(500, signal);
  }
}
