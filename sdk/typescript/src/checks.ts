/**
 * The checks of one message that no JSON Schema can express. The tables list each form's checks,
 * and here is one function for each type. A check is left out if a field that it reads is faulted.
 */

import { isGiven, isSame } from "./classes.js";
import { clearAnswerFindings } from "./content.js";
import { type Contrast, either, type Finding, finding, quote } from "./findings.js";
import type { ReviewResult } from "./generated/messages.js";
import { PROFILES } from "./generated/wire.js";
import { hashOf, verifyDigest } from "./keys.js";
import { preimage } from "./preimages.js";
import { type Reading, UNKNOWN_PROFILE } from "./reader.js";
import { requestFindings } from "./requests.js";
import type { Check, Condition, Fields } from "./tables.js";
import { cached, fieldPointer } from "./tags.js";
import { exceedsBytes, isAscending } from "./text.js";

/** How far the probabilities of a review may be from adding up to 1. */
const TOLERANCE = 0.000001;

/** The findings of a message's checks. Those that bind only writers are made if `strict` is set. */
export function checkFindings(reading: Reading, strict: boolean): Finding[] {
  const holds = ({ field, values }: Condition) => {
    const value = valueAt(reading, field);
    return value !== undefined && (values.length === 0 || values.some((v) => isSame(v, value)));
  };
  const findings: Finding[] = [];
  for (const check of reading.form.checks) {
    if (check.writers && !strict) continue;
    if (fieldsRead(check).some((name) => reading.faulted.has(name))) continue;
    if (check.when.every(holds) && !check.unless.some(holds)) findings.push(...run(check, reading));
  }
  return findings;
}

export function isRequestCheck(check: Check): boolean {
  return check.type === "request" || check.type === "exact-request";
}

/** The fields that must be sound for the check to run. */
const fieldsRead = cached((check: Check): string[] => {
  const conditions = [...check.when, ...check.unless].map((condition) => condition.field);
  const paths = [check.field, ...conditions, ...Object.values(check.terms)];
  if (!isRequestCheck(check)) paths.push(...check.others); // A request can do without the id.
  if (check.preimage) paths.push(UNKNOWN_PROFILE); // Its layout would only be a guess.
  return paths.flatMap((path) => path.split("."));
});

/** The value at a dotted path. A number as a step takes that piece of a colon-joined address. */
function valueAt({ fields, event }: Reading, path: string): unknown {
  if (path === "author") return event.pubkey;
  if (path === "createdAt") return event.created_at;
  if (!path.includes(".")) return fields[path];
  let value: unknown = fields;
  for (const step of path.split(".")) {
    value = typeof value === "string" ? value.split(":")[Number(step)] : (value as Fields)?.[step];
  }
  return value;
}

function run(check: Check, reading: Reading): readonly Finding[] {
  const { form, event } = reading;
  if (check.type === "envelope") {
    return clearAnswerFindings(reading).map((found) => ({ ...found, pointer: "/content" }));
  }
  const value = valueAt(reading, check.field);
  const others = check.others.map((path) => valueAt(reading, path));
  const pointer = () => fieldPointer(form, event.tags, check.field);
  if (check.type === "request" || check.type === "exact-request") {
    const exact = check.type === "exact-request";
    const context = { wantedId: others[0], seller: event.pubkey, exact };
    const findings = requestFindings(value as string, context);
    return findings.map((found) => ({ ...found, pointer: `${pointer()}/1` }));
  }
  const failure = TESTS[check.type](value as never, others as never, check, reading);
  if (!failure) return [];
  return [finding(check.rule, check.problem, pointer(), failure === true ? undefined : failure)];
}

/**
 * Takes the values of the check's `field` and `others`, whose types the generator has checked. It
 * gives false for a message that passes, and true where the check's own words say it all.
 */
type Test = (value: never, others: never, check: Check, reading: Reading) => Contrast | boolean;
type Integer = bigint | number;

const TESTS: Record<Exclude<Check["type"], "envelope" | "request" | "exact-request">, Test> = {
  after(time: Integer, [earlier]: [Integer]) {
    return time <= earlier && [`a time after ${earlier}`, String(time)];
  },
  ascending(values: string[]) {
    return !isAscending(values) && ["each value once, in ascending order", quote(values)];
  },
  author(key: string, _others, _check, { event }) {
    return key !== event.pubkey && [event.pubkey, key];
  },
  differ(value: unknown, [other]: [unknown]) {
    return isSame(value, other) && ["another value", quote(value)];
  },
  "element-size"(_value, _others, { number }, { event }) {
    const isTooLong = event.tags.some((tag) => tag.some((text) => exceedsBytes(text, number)));
    return isTooLong && [`at most ${number} bytes`, "more"];
  },
  length(text: string, _others, { number }) {
    return text.length !== number && [String(number), String(text.length)];
  },
  "one-of"(value: string | undefined, _others, { choices }) {
    return value !== undefined && !choices.includes(value) && [either(choices), quote(value)];
  },
  only(values: string[] | undefined, _others, { choices }) {
    return values !== undefined && !isSame(values, choices) && [quote(choices), quote(values)];
  },
  present(value: unknown) {
    return !isGiven(value);
  },
  repository(url: string, [buyer, job]: [string, string]) {
    const end = `/${buyer}/${job}`;
    const fits = url.endsWith(end) || url.endsWith(`${end}.git`);
    return !fits && [`a URL that ends in ${end}`, quote(url, 300)];
  },
  same(value: unknown, [other]: [unknown], { choices }) {
    const expected = choices.length === 0 || choices.includes(other as string) ? other : undefined;
    return !isSame(value, expected) && [quote(expected), quote(value)];
  },
  scores(results: ReviewResult[], _others, { choices: [needed] }) {
    const byClassifier = new Map(results.map((result) => [result.classifier, result]));
    if (byClassifier.size < results.length) return ["one result for each classifier", "two"];
    const result = byClassifier.get(needed ?? "");
    if (!result) return [`a result of ${quote(needed)}`, quote([...byClassifier.keys()])];
    const probabilities = [...result.probabilities.values()];
    const total = probabilities.reduce((sum, probability) => sum + probability, 0);
    if (Math.abs(total - 1) > TOLERANCE) return ["probabilities that add up to 1", String(total)];
    const isHighest = result.probabilities.get(result.label) === Math.max(...probabilities);
    return !isHighest && ["the label with the highest probability", quote(result.label)];
  },
  signature(signature: string, [pubkey]: [string], check, reading) {
    const terms = Object.entries(check.terms).map(([term, path]) => [term, valueAt(reading, path)]);
    const profile = PROFILES[reading.form.profile];
    const covered = preimage(profile, check.preimage ?? "", Object.fromEntries(terms));
    const digest = hashOf(covered);
    if (verifyDigest(digest, signature, pubkey)) return false;
    return [`a signature of ${digest} by ${pubkey}`, quote(signature, 36)];
  },
  sum(stated: Integer, parts: (Integer | undefined)[], { number }) {
    const total = parts.reduce<bigint>((sum, part) => sum + BigInt(part ?? 0), BigInt(number));
    return !isSame(stated, total) && [String(total), String(stated)];
  },
  "tag-count"(_value, _others, { number }, { event }) {
    return event.tags.length > number && [`at most ${number}`, String(event.tags.length)];
  },
  together(value: unknown, others: unknown[]) {
    return isGiven(value) !== others.some(isGiven) && ["both or neither", "one"];
  },
};
