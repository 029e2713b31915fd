// JSON.parse, and what it hides: depth, repeated keys, lone surrogates and how numbers were spelled.
import { visit } from "jsonc-parser";
import { decoding, demand } from "./schemas.js";

const MAX_BYTES = 1_048_576;
const MAX_DEPTH = 64;

/**
 * Gives the `value`, whether any object `repeats` a key, and `integer(...path)`:
 * the exact value of a number, which is refused if it has a sign, a fraction or an exponent.
 */
export function parseJson(text) {
  demand(Buffer.byteLength(text) <= MAX_BYTES, "ENV-6: the text is too long");
  const value = decoding("ENV-1", () => JSON.parse(text));
  const { repeats, numbers } = inspect(text);
  const integer = (...path) => {
    const spelling = numbers.get(JSON.stringify(path));
    demand(/^[0-9]+$/.test(spelling), `${path.join("/")} is not a plain integer`);
    return BigInt(spelling);
  };
  return { value, repeats, integer };
}

function inspect(text) {
  // The keys seen so far in each object or array that is open.
  const open = [];
  const numbers = new Map();
  let repeats = false;
  const enter = () => demand(open.push(new Set()) <= MAX_DEPTH, "ENV-6: the JSON nests too deep");
  const leave = () => open.pop();
  const whole = (string) => demand(!/\p{Surrogate}/u.test(string), "ENV-1: a lone surrogate");
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(key) {
      whole(key);
      repeats ||= open.at(-1).has(key);
      open.at(-1).add(key);
    },
    onLiteralValue(literal, offset, length, _line, _column, path) {
      if (typeof literal === "string") whole(literal);
      if (typeof literal !== "number") return;
      numbers.set(JSON.stringify(path()), text.slice(offset, offset + length));
    },
  });
  return { repeats, numbers };
}

/** ENV-3. This is JSON.stringify, except that it takes a BigInt, as amounts need. */
export function serialise(value) {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(serialise)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${members.map(([key, item]) => `${serialise(key)}:${serialise(item)}`)}}`;
}

/** Valid JSON text, with each number as JavaScript spells it. */
export const respell = (text) =>
  text.replace(/("(?:[^"\\]|\\.)*")|-?[0-9][0-9.eE+-]*/g, (token, string) => string ?? +token);

/** Buffer's own decoder would repair bad UTF-8. */
export const utf8 = (bytes) =>
  new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
