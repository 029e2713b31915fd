/**
 * JSON with nothing lost. `JSON.parse` rounds large integers, takes `5.0` for `5`, and hides
 * repeated keys, and the wire's rules depend on all three. So it judges the syntax and reads the
 * strings, and the tree is built here: an integer is a `bigint`, and an object is a `JsonObject`.
 */

import { isBytes } from "@noble/hashes/utils.js";
import { finding, printable, quote, ValidationError } from "./findings.js";
import { exceedsBytes, fromUtf8 } from "./text.js";

// The limits of ENV-6.
export const MAX_BYTES = 1 << 20;
const MAX_DEPTH = 64;
const MAX_INTEGER_LENGTH = 4300;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]|[^\s"[\]{},:]+/gs;

/** A JSON object. Of a key that stood more than once, the last value is kept. */
export class JsonObject extends Map<string, unknown> {
  readonly repeated = new Set<string>();
}

export function tooLarge(): ValidationError {
  const contrast = [`at most ${MAX_BYTES} bytes`, "more"] as const;
  return new ValidationError([finding("event.too-large", "The input is too long", "", contrast)]);
}

function notJson(reason: string): ValidationError {
  return new ValidationError([finding("event.json", `This is not JSON (${reason})`, "")]);
}

/** The value in JSON text or its UTF-8 (ENV-1). Throws a `ValidationError`. */
export function parseJson(input: string | Uint8Array): unknown {
  const text = textOf(input);
  const tokens = text.match(TOKEN) ?? [];
  checkDepth(tokens);
  try {
    JSON.parse(text);
  } catch (error) {
    throw notJson(printable((error as Error).message));
  }
  const remaining = tokens.values();
  const next = () => remaining.next().value ?? "";
  return readValue(next(), next);
}

function textOf(input: string | Uint8Array): string {
  if (typeof input === "string") {
    if (exceedsBytes(input, MAX_BYTES)) throw tooLarge();
    return input;
  }
  if (!isBytes(input)) throw notJson(`it is ${quote(input)} in place of text or its UTF-8`);
  if (input.length > MAX_BYTES) throw tooLarge();
  try {
    return fromUtf8(input);
  } catch {
    throw notJson("it is not UTF-8");
  }
}

function checkDepth(tokens: string[]): void {
  let depth = 0;
  for (const token of tokens) {
    if (token === "[" || token === "{") depth += 1;
    if (token === "]" || token === "}") depth -= 1;
    if (depth > MAX_DEPTH) {
      const contrast = [`at most ${MAX_DEPTH} levels`, "more"] as const;
      const problem = "The JSON nests too deeply";
      throw new ValidationError([finding("event.too-large", problem, "", contrast)]);
    }
  }
}

/** The value that starts with this token, in text whose syntax is known to be sound. */
function readValue(token: string, next: () => string): unknown {
  if (token === "[") {
    const items = [];
    for (let item = next(); item !== "]"; item = next()) items.push(readValue(item, next));
    return items;
  }
  if (token === "{") {
    const members = new JsonObject();
    for (let name = next(); name !== "}"; name = next()) {
      const key = readValue(name, next) as string;
      if (members.has(key)) members.repeated.add(key);
      members.set(key, readValue(next(), next));
    }
    return members;
  }
  if (/^-?\d+$/.test(token)) {
    if (token.length > MAX_INTEGER_LENGTH) throw notJson("an integer is too long");
    return BigInt(token);
  }
  const value = JSON.parse(token);
  if (typeof value === "string" && !value.isWellFormed()) throw notJson("it has a lone surrogate");
  return value;
}

/** Compact JSON of a value in the form that `parseJson` gives. */
export function compactJson(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number") return floatText(value);
  if (Array.isArray(value)) return `[${value.map(compactJson).join(",")}]`;
  if (value instanceof Map) {
    const members = [...value].map(([key, item]) => `${compactJson(key)}:${compactJson(item)}`);
    return `{${members.join(",")}}`;
  }
  return JSON.stringify(value ?? null);
}

/** A double as deployed writers spell it: with a point or an exponent, so never as an integer. */
function floatText(value: number): string {
  if (!Number.isFinite(value)) return "null";
  if (Object.is(value, -0)) return "-0.0";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-5 || size >= 1e16)) return value.toExponential().replace("+", "");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}
