// JSON.parse, and what it hides: depth, repeated keys, lone surrogates and how numbers were spelled.
import { visit } from "jsonc-parser";
import { demand, Invalid } from "./schemas.js";

const MAX_BYTES = 1_048_576;
const MAX_DEPTH = 64;

/**
 * Gives the `value`, the outermost object's `keys` with their repeats, and `integer(...path)`:
 * the exact value of a number, which is refused if it has a sign, a fraction or an exponent.
 */
export function parseJson(text) {
  demand(Buffer.byteLength(text) <= MAX_BYTES, "ENV-6: the text is too long");
  let value;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Invalid(`ENV-1: ${error.message}`);
  }
  const { keys, numbers } = inspect(text);
  const integer = (...path) => {
    const spelling = numbers.get(JSON.stringify(path));
    demand(/^[0-9]+$/.test(spelling), `${path.join("/")} is not a plain integer`);
    return BigInt(spelling);
  };
  return { value, keys, integer };
}

function inspect(text) {
  const keys = [];
  const numbers = new Map();
  let depth = 0;
  const enter = () => demand(++depth <= MAX_DEPTH, "ENV-6: the JSON nests too deep");
  const leave = () => depth--;
  const whole = (string) => demand(!/\p{Surrogate}/u.test(string), "ENV-1: a lone surrogate");
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(key) {
      whole(key);
      if (depth === 1) keys.push(key);
    },
    onLiteralValue(literal, offset, length, _line, _column, path) {
      if (typeof literal === "string") whole(literal);
      if (typeof literal !== "number") return;
      numbers.set(JSON.stringify(path()), text.slice(offset, offset + length));
    },
  });
  return { keys, numbers };
}

/** ENV-3. This is JSON.stringify, except that it takes a BigInt, as amounts need. */
export function serialise(value) {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(serialise)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${members.map(([key, item]) => `${serialise(key)}:${serialise(item)}`)}}`;
}
