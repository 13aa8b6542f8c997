/** The code page of files that are not Unicode. The choice is kept in this browser. */
import { h } from "../lib/dom.js";
import { keep, recall } from "../lib/storage.js";

/** By the name that iconv knows: what people call it, and the nearest that browsers know. */
const codePages = new Map([
  ["", ["Assume Korean or Western", "euc-kr"]],
  ["CP949", ["Korean (CP949)", "euc-kr"]],
  ["CP1252", ["Western (CP1252)", "windows-1252"]],
  ["CP1250", ["Central European (CP1250)", "windows-1250"]],
  ["CP1251", ["Cyrillic (CP1251)", "windows-1251"]],
  ["CP1253", ["Greek (CP1253)", "windows-1253"]],
  ["CP1254", ["Turkish (CP1254)", "windows-1254"]],
  ["CP1255", ["Hebrew (CP1255)", "windows-1255"]],
  ["CP1256", ["Arabic (CP1256)", "windows-1256"]],
  ["CP1257", ["Baltic (CP1257)", "windows-1257"]],
  ["CP1258", ["Vietnamese (CP1258)", "windows-1258"]],
  ["CP874", ["Thai (CP874)", "windows-874"]],
  ["GBK", ["Simplified Chinese (GBK)", "gbk"]],
  ["BIG5", ["Traditional Chinese (Big5)", "big5"]],
  ["CP932", ["Japanese (CP932)", "shift_jis"]],
  ["CP437", ["Names in a US zip (CP437)", "windows-1252"]],
  ["CP850", ["Names in a Western zip (CP850)", "windows-1252"]],
  ["CP866", ["Names in a Cyrillic zip (CP866)", "ibm866"]],
]);

export function encodingChoice() {
  const options = [...codePages].map(([value, [label]]) => new Option(label, value));
  const select = h("select", { name: "encoding", "aria-label": "Encoding" }, options);
  select.value = recall("encoding");
  select.addEventListener("change", () => keep("encoding", select.value));
  return select;
}

/**
 * A file's text, for showing; null if it is binary. Without a code page, bytes that are not Unicode become U+FFFD.
 * @param {Uint8Array} bytes
 * @param {string} [codePage]
 */
export function decodeText(bytes, codePage) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes.includes(0)) return null;
  const text = new TextDecoder().decode(bytes);
  const label = codePage === undefined ? "" : codePages.get(codePage)?.[1];
  return label && text.includes("\ufffd") ? new TextDecoder(label).decode(bytes) : text;
}
