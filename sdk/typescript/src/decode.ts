/**
 * The whole check of one event: its envelope, its form, its tags, its checks and, at the writer
 * level, its exact form. A stage that finds a fault does not stop those that can still run.
 */

import { BOOLEAN, check, type Expectation, OBJECT, option } from "./arguments.js";
import { checkFindings } from "./checks.js";
import { isObject } from "./classes.js";
import { type ContentEnvelope, carrierFindings } from "./content.js";
import { type EventInput, type NostrEvent, readEnvelope, type UnsignedEvent } from "./event.js";
import { type Finding, isError, ValidationError } from "./findings.js";
import type {
  Feedback,
  FeedbackClass,
  Message,
  MessageName,
  ProfileName,
} from "./generated/messages.js";
import { VALUE_CLASSES } from "./generated/wire.js";
import { getProfile, pickForm } from "./profiles.js";
import { type Reading, readLayout } from "./reader.js";
import { strictFindings } from "./strict.js";
import type { Form } from "./tables.js";

/** Where a decoded message came from. */
export interface Origin {
  /** The event's id. An offer's id is also its job's. */
  readonly id: string;
  /** The public key that signed the event. */
  readonly author: string;
  /** The event's `created_at`, which is Unix time in seconds. */
  readonly createdAt: number;
  /** The profile that the event was read under. */
  readonly profile: ProfileName;
  /** The signed event. Store or send this, as `JSON.stringify` refuses the bigints of a message. */
  readonly event: NostrEvent;
}

/** A message as `decode` gives it, such as `Decoded<Offer>`. */
export type Decoded<M extends Message = Message> = M & Origin;

/** The options of `decode` and `validate`. */
export interface ReadOptions {
  /** Refuse a market event of any other profile. Without it, the event's own tags pick one. */
  readonly profile?: ProfileName | undefined;
  /** Refuse an event that is not in the exact form that writers emit. */
  readonly strict?: boolean | undefined;
  /** False leaves the event's id and signature unchecked, for one that you have verified. */
  readonly verify?: boolean | undefined;
}

/** What `validate` found. */
export interface Verdict {
  /** Whether no finding is an error. */
  readonly valid: boolean;
  /** Each error, warning and note. */
  readonly findings: readonly Finding[];
  /** The event's profile, if that much is known. */
  readonly profile?: ProfileName | undefined;
  /** The specification's name for the message, even if it is invalid. */
  readonly name?: MessageName | undefined;
  /** The name of the message's form and schema, such as `private-claim`. */
  readonly form?: string | undefined;
  /** The message, if the event is valid and is the market's. */
  readonly message?: Decoded | undefined;
}

/** Checks an event, and reports every fault. No event makes it throw, but a wrong option does. */
export function validate(input: EventInput, options: ReadOptions = {}): Verdict {
  const strict = option(options, "strict") ?? false;
  const verify = option(options, "verify") ?? true;
  check("strict", strict, BOOLEAN);
  check("verify", verify, BOOLEAN);
  const profileName = option(options, "profile");
  const named = profileName === undefined ? undefined : getProfile(profileName);
  const { event, findings } = readEnvelope(input, { verify, strict });
  if (!event) return { valid: false, findings };
  const { form, profile, finding } = pickForm(event, named);
  if (finding) findings.push(finding);
  if (!form) return { valid: !findings.some(isError), findings, profile };
  const reading = readMessage(form, event, strict);
  findings.push(...reading.findings);
  const valid = !findings.some(isError);
  const message = valid ? withOrigin(reading, event) : undefined;
  return { valid, findings, profile, name: form.name, form: form.key, message };
}

/**
 * The verified message in an event, or undefined for a valid event that is not the market's.
 * Throws a `ValidationError` wherever `validate` finds an error.
 */
export function decode(input: EventInput, options: ReadOptions = {}): Decoded | undefined {
  const { valid, findings, message } = validate(input, options);
  if (!valid) throw new ValidationError(findings);
  return message;
}

/** Reads and checks an event's message. The checks that read an `unknown` field are left out. */
export function readMessage(
  form: Form,
  event: UnsignedEvent,
  strict: boolean,
  unknown?: string,
): Reading {
  const reading = readLayout(form, event);
  const isWellFormed = reading.findings.length === 0;
  if (unknown) reading.faulted.add(unknown);
  reading.findings.push(...checkFindings(reading, strict));
  if (strict && isWellFormed) reading.findings.push(...strictFindings(reading));
  return reading;
}

function withOrigin({ form, fields }: Reading, event: NostrEvent): Decoded {
  fields.id = event.id;
  fields.author = event.pubkey;
  fields.createdAt = event.created_at;
  fields.profile = form.profile;
  fields.event = event;
  return fields as unknown as Decoded;
}

const DECODED: Expectation = {
  words: "a message that `decode` gave",
  fits: (value) => isObject(value) && isObject(value.event),
};
const OPENED: Expectation = {
  words: "what `unpackContent` or `packContent` gave",
  fits: (value) => isObject(value) && isObject(value.body),
};

/** How an envelope's body differs from the one that a message commits to (CON-4), if it does. */
export function checkContent(carrier: Decoded, envelope: ContentEnvelope): Finding[] {
  check("carrier", carrier, DECODED);
  check("envelope", envelope, OPENED);
  const { form } = pickForm(carrier.event, getProfile(carrier.profile));
  if (!form) throw new TypeError(`carrier must be ${DECODED.words}.`);
  return carrierFindings(readLayout(form, carrier.event), envelope);
}

/** What a feedback means (VAL-5). Where its reason code is absent or unknown, its status decides. */
export function feedbackClass(feedback: Feedback): FeedbackClass {
  check("feedback", feedback, OBJECT);
  for (const field of ["reasonCode", "status"] as const) {
    const classes = VALUE_CLASSES[field] ?? {};
    const value = feedback[field] ?? "";
    if (Object.hasOwn(classes, value)) return classes[value] as FeedbackClass;
  }
  throw new TypeError("feedback must be a message with a known status.");
}
