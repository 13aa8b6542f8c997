/** Calls to the daemon's public API. Addresses are relative, so that a proxy may serve it under a path. */
import { queryText } from "../lib/address.js";
import { pause } from "../lib/pause.js";
import { session } from "./session.js";

/** @typedef {import("../lib/address.js").Query} Query */
/** @typedef {{method?: string, body?: string, headers?: Record<string, string>, signal?: AbortSignal}} Call */

/** The daemon answered, and said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} body
   */
  constructor(status, body) {
    super(`the server answered with status ${status}`);
    this.status = status;
    try {
      this.message = String(JSON.parse(body).error.message);
    } catch {
      // A proxy's page, so the status is all there is to tell.
    }
  }
}

class Connection extends EventTarget {
  /** Why the daemon cannot be used just now; empty if it can. */
  trouble = "";

  /** @param {string} trouble */
  report(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.dispatchEvent(new Event("change"));
  }
}

export const connection = new Connection();
export const unreachable = "the daemon does not answer";

/**
 * @param {string} path
 * @param {Query} query
 */
const urlOf = (path, query = {}) => `api/v1/${path}${queryText(query)}`;

/**
 * @param {string} token The one that was sent.
 * @param {number} status
 * @param {string} body
 */
function refusalOf(token, status, body) {
  if (status === 401 && token === session.token) session.set("", true);
  return new Refusal(status, body);
}

/**
 * Sends the call and reads its answer, again and again while the daemon is away. So it must be safe to repeat.
 * @template T
 * @param {string} url
 * @param {Call} call
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function persist(url, call, read) {
  for (let wait = 250; ; wait = Math.min(wait * 2, 3000)) {
    const token = session.token;
    try {
      const response = await fetch(url, { ...call, headers: { ...call.headers, Authorization: `Bearer ${token}` } });
      if (!response.ok) throw refusalOf(token, response.status, await response.text());
      const answer = await read(response);
      connection.report("");
      return answer;
    } catch (error) {
      call.signal?.throwIfAborted();
      const away = error instanceof TypeError || (error instanceof Refusal && [502, 503, 504].includes(error.status));
      connection.report(!away ? "" : error instanceof Refusal ? error.message : unreachable);
      if (!away) throw error;
    }
    await pause(wait, call.signal);
  }
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @param {Query} [query]
 * @returns {Promise<any>}
 */
export function get(path, signal, query) {
  return persist(urlOf(path, query), { signal }, (response) => response.json());
}

/**
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {Query} query
 */
export function getFile(path, signal, query) {
  return persist(urlOf(path, query), { signal }, (response) => response.blob());
}

/**
 * @param {string} path
 * @param {AbortSignal} signal
 */
export function getStream(path, signal) {
  return persist(urlOf(path), { signal }, async (response) => response.body);
}

/**
 * Sends a document under an idempotency key, so that it counts once however often the call is repeated.
 * @param {string} path
 * @param {object} document
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export function send(path, document, signal, method = "POST") {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  const call = { method, body: JSON.stringify(document), headers, signal };
  return persist(urlOf(path), call, (response) => response.json());
}

/** @type {(path: "submissions" | "explanations" | "runs", job: object, signal: AbortSignal) => Promise<Api.Receipt>} */
export const enqueue = send;

/**
 * @param {string} path
 * @param {AbortSignal} signal
 */
export function cancel(path, signal) {
  return persist(urlOf(path), { method: "DELETE", signal }, (response) => response.text());
}

/**
 * Sends an archive, once. Unlike fetch, XMLHttpRequest tells how far it has got.
 * @param {Blob} body
 * @param {Query} query
 * @param {(bytes: number) => void} onProgress
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function upload(body, query, onProgress, signal) {
  const token = session.token;
  const request = new XMLHttpRequest();
  request.open("POST", urlOf("uploads", query));
  request.setRequestHeader("Authorization", `Bearer ${token}`);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.upload.addEventListener("progress", (event) => onProgress(event.loaded));
  await new Promise((resolve) => {
    request.addEventListener("loadend", resolve);
    request.send(body);
    signal?.addEventListener("abort", () => request.abort());
  });
  signal?.throwIfAborted();
  if (request.status === 0) throw new Error("The connection was lost during the upload. Send the archive again.");
  if (request.status >= 300) throw refusalOf(token, request.status, request.responseText);
  return JSON.parse(request.responseText);
}

/**
 * The path of one thing, whatever its id holds.
 * @param {string} collection
 * @param {string} id
 */
export function pathOf(collection, id, part = "") {
  return `${collection}/${encodeURIComponent(id)}${part && "/"}${part}`;
}
