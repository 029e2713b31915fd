/**
 * Checks of a function's arguments, as no compiler may have seen the call. A wrong argument would
 * give a hash that nobody else computes, or a filter that finds nothing, so it is a `TypeError`.
 */

import { isBytes } from "@noble/hashes/utils.js";
import { isExactInteger, isObject } from "./classes.js";
import { printable } from "./findings.js";
import { isText } from "./text.js";

/** What an argument must be, in words and as a test. */
export interface Expectation {
  readonly words: string;
  readonly fits: (value: unknown) => boolean;
}

function matching(words: string, pattern: RegExp): Expectation {
  return { words, fits: (value) => isText(value) && pattern.test(value) };
}

export const OBJECT: Expectation = { words: "an object", fits: isObject };
export const BYTES: Expectation = { words: "a Uint8Array", fits: isBytes };
export const TEXT: Expectation = { words: "a string of Unicode text", fits: isText };
export const LINE = matching("one line of text", /^[^\r\n]+$/);
export const HEX = matching("bytes in lower-case hex", /^(?:[0-9a-f]{2})+$/);
export const HEX_64 = matching("64 lower-case hex digits", /^[0-9a-f]{64}$/);
export const BOOLEAN: Expectation = {
  words: "true or false",
  fits: (value) => typeof value === "boolean",
};
export const U64: Expectation = {
  words: "an integer from 0 to 2^64 - 1, as a bigint or a safe number",
  fits: (value) => isExactInteger(value) && value >= 0 && value < 2n ** 64n,
};

export function listOf(item: Expectation): Expectation {
  return {
    words: `an array of one or more items, each ${item.words}`,
    fits: (value) => Array.isArray(value) && value.length > 0 && [...value].every(item.fits),
  };
}

export function check(name: string, value: unknown, { words, fits }: Expectation): void {
  if (!fits(value)) throw new TypeError(`${name} must be ${words}, and is ${describe(value)}.`);
}

/** Checks these members of an object of terms. It may have others, as a spread message does. */
export function checkTerms<Terms extends object>(
  terms: Terms,
  expected: { [Name in keyof Terms]?: Expectation },
): void {
  check("terms", terms, OBJECT);
  for (const [name, expectation] of Object.entries(expected)) {
    check(name, terms[name as keyof Terms], expectation as Expectation);
  }
}

/** One of a function's options. It is undefined if it is absent or null. */
export function option<Options extends object, Name extends keyof Options & string>(
  options: Options,
  name: Name,
): NonNullable<Options[Name]> | undefined {
  // `events.map(decode)` passes each index in the place of the options.
  if (typeof options === "number") return undefined;
  check("options", options, OBJECT);
  return optionalMember(options, name);
}

/** A member that may be absent. Nostr's keys are in snake case, so that slip is looked for. */
export function optionalMember<Members extends object, Name extends keyof Members & string>(
  members: Members,
  name: Name,
): NonNullable<Members[Name]> | undefined {
  const value = members[name] ?? undefined;
  if (value !== undefined) return value;
  const slip = Object.keys(members).find((key) => {
    return key !== name && key.replaceAll("_", "").toLowerCase() === name.toLowerCase();
  });
  if (slip) throw new TypeError(`${slip} is spelled ${name}.`);
  return undefined;
}

/** A string or bytes may be a secret key in the wrong place, so only their size is told. */
function describe(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "string") return `a string of length ${value.length}`;
  if (isBytes(value)) return `${value.length} bytes`;
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (isObject(value)) return "an object";
  return printable(String(value));
}
