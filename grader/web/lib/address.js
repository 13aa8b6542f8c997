/** A view's whole state is in the fragment, as in #/history?verdict=WA, so a reload needs nothing of the daemon. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * What a view is given.
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {string} id What follows the section in the address.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the reader leaves.
 * @property {(title: string, ...content: import("./dom.js").Child[]) => void} show
 * @property {(changes: Query) => void} remember Changes `query` and the address, and draws nothing.
 */

/**
 * Empty values are left out.
 * @param {Query} query
 */
export function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

/**
 * @param {string} section
 * @param {Query} query
 */
export function address(section, id = "", query = {}) {
  return `#/${section}${id && "/"}${encodeURIComponent(id)}${queryText(query)}`;
}

/** @param {string} fragment */
export function parseAddress(fragment) {
  const [, section = "", id = "", query = ""] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/.exec(fragment) ?? [];
  try {
    return { section, id: decodeURIComponent(id), query: new URLSearchParams(query) };
  } catch {
    return { section, id, query: new URLSearchParams(query) };
  }
}
