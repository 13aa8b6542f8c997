/** Colours comments, strings, numbers and keywords. It only guesses, which is enough for reading. */
import { h } from "./dom.js";

const keywords = new Set(
  `and as async await auto bool boolean break case catch char class const constexpr continue def default defer do double
  elif else enum except extends false False final finally float fn for from fun func function if impl import in int
  interface is lambda let long loop match mut namespace new nil None not null nullptr or package pass private pub public
  raise return short signed sizeof static struct switch template throw throws true True try typedef typename unsigned use
  using val var void when while with yield`.split(/\s+/),
);

const rest = /(?<string>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*')|(?<number>\b\d[\w.']*)|(?<word>#?\w+)/.source;
const likeC = new RegExp(`(?<comment>//.*|/\\*.*?(?:\\*/|$)|^\\s*\\*(?: .*|/|$))|${rest}`, "g");
const likePython = new RegExp(`(?<comment>#.*)|${rest}`, "g");
const longestColouredLine = 500;

/**
 * @param {string} line
 * @param {string} language
 */
export function colour(line, language) {
  if (line.length > longestColouredLine) return [line];
  /** @type {(Node | string)[]} */
  const pieces = [];
  let done = 0;
  for (const match of line.matchAll(language.startsWith("py") ? likePython : likeC)) {
    const [kind] = Object.entries(match.groups ?? {}).find(([, text]) => text) ?? [];
    if (kind === "word" && !keywords.has(match[0]) && !match[0].startsWith("#")) continue;
    pieces.push(line.slice(done, match.index), h("span", `syntax-${kind}`, match[0]));
    done = match.index + match[0].length;
  }
  return [...pieces, line.slice(done)];
}
