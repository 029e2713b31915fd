/** NIP-01: from JSON to an event, and whether its id and signature are its own. */

import { isBytes } from "@noble/hashes/utils.js";
import { check, OBJECT } from "./arguments.js";
import { isExactInteger, isObject } from "./classes.js";
import {
  attempt,
  type Finding,
  finding,
  MAX_ALIKE,
  quote,
  step,
  ValidationError,
} from "./findings.js";
import { ENVELOPE } from "./generated/wire.js";
import { JsonObject, MAX_BYTES, parseJson, tooLarge } from "./json.js";
import {
  getPublicKey,
  hashOf,
  isOnCurve,
  type SecretKey,
  signDigest,
  verifyDigest,
} from "./keys.js";
import { exceedsBytes, isText } from "./text.js";
import { accepts } from "./values.js";

/** An event with no author yet. nostr-tools' `finalizeEvent` and NIP-07's `signEvent` take it. */
export interface EventTemplate {
  /** Unix time in seconds. */
  created_at: number;
  kind: number;
  tags: string[][];
  content: string;
}

/** An event with an author, and with no id or signature yet. */
export interface UnsignedEvent extends EventTemplate {
  pubkey: string;
}

/** A signed event. It is the same plain object as nostr-tools' `Event`. */
export interface NostrEvent extends UnsignedEvent {
  id: string;
  sig: string;
}

/** An event as JSON text, as the UTF-8 of that, or as an object. */
export type EventInput = string | Uint8Array | NostrEvent;

const KEYS = ["id", "pubkey", "created_at", "kind", "tags", "content", "sig"] as const;
type Key = (typeof KEYS)[number];
const TEMPLATE_KEYS = ["created_at", "kind", "tags", "content"] as const;

/** The id that an event must have (ENV-4). Throws a `ValidationError` for a malformed event. */
export function eventId(event: UnsignedEvent): string {
  const template = checkedTemplate(event, ["pubkey", ...TEMPLATE_KEYS]);
  return hashEvent({ ...template, pubkey: event.pubkey });
}

/** `JSON.stringify` escapes as ENV-3 asks. */
function hashEvent({ pubkey, created_at, kind, tags, content }: UnsignedEvent): string {
  return hashOf(JSON.stringify([0, pubkey, created_at, kind, tags, content]));
}

/**
 * Signs an event of any kind. It checks only NIP-01's types, and throws a `ValidationError` for a
 * wrong one. `sign` is for the market's messages.
 */
export function signEvent(template: EventTemplate, key: SecretKey): NostrEvent {
  const unsigned = { pubkey: getPublicKey(key), ...checkedTemplate(template) };
  const id = hashEvent(unsigned);
  return { id, ...unsigned, sig: signDigest(id, key) };
}

/** A copy of a template, if it has NIP-01's types under these keys. Throws a `ValidationError`. */
export function checkedTemplate(
  template: EventTemplate,
  keys: readonly Key[] = TEMPLATE_KEYS,
): EventTemplate {
  check("event", template, OBJECT);
  const findings = shapeFindings({ ...template }, keys, false);
  if (findings.length > 0) throw new ValidationError(findings);
  return {
    created_at: Number(template.created_at),
    kind: Number(template.kind),
    tags: template.tags.map((tag) => [...tag]),
    content: template.content,
  };
}

/** What is wrong with the JSON, the shape, the id or the signature of an event of any kind. */
export function checkEnvelope(input: EventInput): Finding[] {
  return readEnvelope(input, { verify: true, strict: false }).findings;
}

/** `event` is there if its tags can be read, even though its id or its signature is wrong. */
interface Envelope {
  event?: NostrEvent;
  findings: Finding[];
}

export function readEnvelope(
  input: unknown,
  { verify, strict }: { verify: boolean; strict: boolean },
): Envelope {
  const isJson = typeof input === "string" || isBytes(input);
  const value = isJson ? attempt(() => parseJson(withoutByteOrderMark(input))) : input;
  if (value instanceof ValidationError) return { findings: [...value.findings] };
  if (!isObject(value)) return { findings: [notAnEvent("a JSON object", quote(value))] };
  const members = value instanceof JsonObject ? Object.fromEntries(value) : value;
  const findings = shapeFindings(members, KEYS, isJson);
  if (findings.some(({ pointer }) => pointer !== "/id" && pointer !== "/sig")) return { findings };

  const { id, pubkey, created_at, kind, tags, content, sig } = members as unknown as NostrEvent;
  const event = {
    id,
    pubkey,
    created_at: Number(created_at),
    kind: Number(kind),
    tags,
    content,
    sig,
  };
  if (findings.length > 0) {
    const hasId = findings.every(({ pointer }) => pointer !== "/id");
    if (hasId && hashEvent(event) !== id) findings.push(wrongId(event));
    return { event, findings };
  }
  if (!isJson && isTooLarge(event)) return { findings: [...tooLarge().findings] };
  if (verify) findings.push(...forgeryFindings(event));
  if (strict) findings.push(...keyFindings(value));
  return { event, findings };
}

function withoutByteOrderMark(input: string | Uint8Array): string | Uint8Array {
  if (typeof input === "string") return input.replace(/^\ufeff/, "");
  const hasMark = input[0] === 0xef && input[1] === 0xbb && input[2] === 0xbf;
  return hasMark ? input.subarray(3) : input;
}

function isTooLarge(event: NostrEvent): boolean {
  // No character takes more than six bytes of JSON, so few events need to be serialised.
  let characters = event.content.length;
  for (const tag of event.tags) {
    for (const text of tag) characters += text.length + 1;
  }
  return characters > MAX_BYTES / 8 && exceedsBytes(JSON.stringify(event), MAX_BYTES);
}

function notAnEvent(expected: string, actual: string): Finding {
  return finding("event.shape", "This is not an event", "", [expected, actual]);
}

function shapeFindings(
  members: Record<string, unknown>,
  keys: readonly Key[],
  isJson: boolean,
): Finding[] {
  if (keys.every((key) => members[key] === undefined)) {
    return [notAnEvent(`the keys ${quote(keys)}`, "none of them")];
  }
  const findings: Finding[] = [];
  for (const key of keys) {
    const value = members[key];
    const expected = unmet(key, value, isJson);
    if (expected) {
      const problem = `The value of "${key}" is wrong`;
      findings.push(finding("event.shape", problem, `/${key}`, [expected, quote(value)]));
    } else if (key === "tags") {
      findings.push(...tagShapeFindings(value as unknown[]));
    }
  }
  return findings;
}

/** What ENV-2 expects under this key, if the value is not that. */
function unmet(key: Key, value: unknown, isJson: boolean): string | false {
  if (key === "tags") return !Array.isArray(value) && "an array of tags";
  if (key === "content") return !isText(value) && "a string of Unicode text";
  if (key === "kind" || key === "created_at") {
    const { minimum, maximum } = ENVELOPE[key];
    // From JSON, a number is one that was spelled with a point or an exponent.
    const isInteger = isExactInteger(value) && !(isJson && typeof value === "number");
    const fits = isInteger && value >= minimum && value <= maximum;
    return !fits && `an integer from ${minimum} to ${maximum}`;
  }
  const { reader } = ENVELOPE[key];
  return !(typeof value === "string" && accepts(reader, value)) && reader.expected;
}

function tagShapeFindings(tags: unknown[]): Finding[] {
  const findings: Finding[] = [];
  for (let index = 0; index < tags.length && findings.length < MAX_ALIKE; index += 1) {
    const tag = tags[index];
    if (!Array.isArray(tag) || tag.length === 0) {
      const contrast = ["one or more strings", quote(tag)] as const;
      findings.push(finding("event.shape", "This is not a tag", `/tags/${index}`, contrast));
      continue;
    }
    for (let position = 0; position < tag.length && findings.length < MAX_ALIKE; position += 1) {
      if (isText(tag[position])) continue;
      const pointer = `/tags/${index}/${position}`;
      const contrast = ["a string", quote(tag[position])] as const;
      findings.push(finding("event.shape", "A tag holds only text", pointer, contrast));
    }
  }
  return findings;
}

function wrongId(event: NostrEvent): Finding {
  const problem = "The id is not the hash of the event";
  return finding("event.id", problem, "/id", [hashEvent(event), event.id]);
}

/** A signature of either the stated id or the right one is not blamed, as the id explains it. */
function forgeryFindings(event: NostrEvent): Finding[] {
  const rightId = hashEvent(event);
  const findings = rightId === event.id ? [] : [wrongId(event)];
  for (const id of new Set([event.id, rightId])) {
    if (verifyDigest(id, event.sig, event.pubkey)) return findings;
  }
  if (!isOnCurve(event.pubkey)) {
    return [...findings, finding("event.signature", "The key is not on the curve", "/pubkey")];
  }
  const contrast = [`a signature of the id by ${event.pubkey}`, quote(event.sig, 36)] as const;
  return [
    ...findings,
    finding("event.signature", "The signature does not verify", "/sig", contrast),
  ];
}

/** A finding for each of an event's keys that is unknown or repeated (MSG-5). */
function keyFindings(event: object): Finding[] {
  const isParsed = event instanceof JsonObject;
  const findings: Finding[] = [];
  for (const key of isParsed ? event.keys() : Object.keys(event)) {
    if (!KEYS.includes(key as Key)) {
      findings.push(finding("canonical.form", `The key ${quote(key)} is not NIP-01's`, step(key)));
    } else if (isParsed && event.repeated.has(key)) {
      findings.push(finding("canonical.form", `The key ${quote(key)} is repeated`, step(key)));
    }
  }
  return findings.slice(0, MAX_ALIKE);
}
