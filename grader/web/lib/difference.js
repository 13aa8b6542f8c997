/** Finds, in the excerpts of a wrong answer, the place that the judge's message names. It compares nothing itself. */

/** @typedef {{line: number, from: number, to: number}} Span A line, from 1, and columns; empty where a text ends. */

/** @param {string} text */
function tokensOf(text) {
  return text.split("\n").flatMap((line, index) =>
    [...line.matchAll(/[^ \t\r\v\f]+/g)].map((token) => ({
      line: index + 1,
      from: token.index,
      to: token.index + token[0].length,
    })),
  );
}

/**
 * @param {Span[]} tokens
 * @param {number} index
 * @param {Api.Excerpt} excerpt
 * @returns {Span | undefined}
 */
function tokenOrEnd(tokens, index, excerpt) {
  if (index < tokens.length) return tokens[index];
  const { line, to } = tokens.at(-1) ?? { line: 1, to: 0 };
  return excerpt.truncated ? undefined : { line, from: to, to };
}

/**
 * The token at the byte that the judge gave.
 * @param {Api.Excerpt} excerpt
 */
function tokenAtDifference(excerpt) {
  const before = new TextDecoder().decode(new TextEncoder().encode(excerpt.text).slice(0, excerpt.difference));
  const lines = before.split("\n");
  const column = lines[lines.length - 1].length;
  const tokens = tokensOf(excerpt.text);
  const passed = tokens.filter(({ line, to }) => line < lines.length || (line === lines.length && to < column));
  return tokenOrEnd(tokens, passed.length, excerpt);
}

/**
 * A span is absent if it lies past its excerpt. Null if the message names no place, as a checker's need not.
 * @param {string} message
 * @param {Api.Excerpt} expected
 * @param {Api.Excerpt} output
 * @returns {{expected?: Span, output?: Span} | null}
 */
export function locateDifference(message, expected, output) {
  if (expected.start || output.start)
    return { expected: tokenAtDifference(expected), output: tokenAtDifference(output) };
  const place = /^line (\d+)(?:, (?:after )?token (\d+))?: expected /.exec(message);
  if (!place) return null;
  const line = Number(place[1]);
  if (message.endsWith("(white space matters)")) {
    const lines = output.text.split("\n");
    return line > lines.length ? {} : { output: { line, from: 0, to: lines[line - 1].length } };
  }
  // All tokens before the difference match, so it has the same index on both sides, however the lines are broken.
  const tokens = { expected: tokensOf(expected.text), output: tokensOf(output.text) };
  const counted = /, but (the output ended|there is no output)$/.test(message) ? tokens.expected : tokens.output;
  const index = counted.findIndex((token) => token.line === line) + Number(place[2] ?? 1) - 1;
  if (counted[index]?.line !== line) return {};
  return { expected: tokenOrEnd(tokens.expected, index, expected), output: tokenOrEnd(tokens.output, index, output) };
}
