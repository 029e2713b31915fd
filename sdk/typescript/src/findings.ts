import { isBytes } from "@noble/hashes/utils.js";
import type { RuleId } from "./generated/messages.js";
import { SEVERITIES } from "./generated/wire.js";

/** How much a finding matters. */
export type Severity = "error" | "warning" | "note";

/** One thing that is wrong or worth knowing, and where it is. */
export interface Finding {
  /** `mobee-proto explain RULE` says more about it. */
  readonly rule: RuleId;
  /** Only an error makes an event invalid. */
  readonly severity: Severity;
  /** The problem, with the expected and the actual value. */
  readonly message: string;
  /** A JSON Pointer into the input, such as `/tags/1/1`. It is empty for the whole. */
  readonly pointer: string;
}

/** The input, or a message that was to be written, breaks a rule. `findings` says which. */
export class ValidationError extends Error {
  override readonly name = "ValidationError";
  /** Every finding, with the warnings and notes. The message has only the errors. */
  readonly findings: readonly Finding[];

  constructor(findings: readonly Finding[]) {
    const lines = findings
      .filter(isError)
      .map(({ rule, pointer, message }) => `${rule}${pointer && ` at ${pointer}`}: ${message}`);
    super(lines.join("\n"));
    this.findings = findings;
  }
}

/** The limit on findings of one sort, as one event can hold 100,000 bad tags. */
export const MAX_ALIKE = 20;
const MAX_QUOTED = 80;

/** What was expected and what was found, in words. */
export type Contrast = readonly [expected: string, actual: string];

export function finding(
  rule: RuleId,
  problem: string,
  pointer: string,
  contrast?: Contrast,
): Finding {
  const detail = contrast ? `: expected ${contrast[0]}, found ${contrast[1]}` : "";
  return { rule, severity: SEVERITIES[rule], message: `${problem}${detail}.`, pointer };
}

export function isError(found: Finding): boolean {
  return found.severity === "error";
}

/** What a function gives, or the `ValidationError` that it throws. */
export function attempt<T>(action: () => T): T | ValidationError {
  try {
    return action();
  } catch (error) {
    if (error instanceof ValidationError) return error;
    throw error;
  }
}

/** Text from an event, made short and safe to print. */
export function printable(text: string, maxLength = MAX_QUOTED): string {
  const short = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
  return short.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
}

/** Any value, as a finding shows it. Bytes and an nsec are left out, as they may be a secret. */
export function quote(value: unknown, maxLength = MAX_QUOTED): string {
  if (value === undefined) return "nothing";
  if (typeof value === "bigint" || typeof value === "number") return printable(String(value));
  if (isBytes(value)) return `${value.length} bytes`;
  try {
    const json = JSON.stringify(value, withPlainValues);
    return printable(json.replace(/nsec1\w+/gi, "nsec1…"), maxLength);
  } catch {
    return `a value of type ${typeof value}`;
  }
}

function withPlainValues(_key: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  return typeof value === "bigint" ? Number(value) : value;
}

export function either(options: Iterable<unknown>): string {
  return [...new Set(options)].join(" or ");
}

/** A key as a step of a JSON Pointer (RFC 6901). */
export function step(key: unknown): string {
  const name = typeof key === "string" ? printable(key) : quote(key);
  return `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}
