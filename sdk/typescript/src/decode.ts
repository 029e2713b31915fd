/**
 * The whole check of one event: its envelope, its form, its tags, its checks and, at the writer
 * level, its exact form. A stage that finds a fault does not stop those that can still run.
 */

import { checkFindings } from "./checks.js";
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
  readonly createdAt: number;
  /** The profile that the event was read under. */
  readonly profile: ProfileName;
  readonly event: NostrEvent;
}

/** A message as `decode` gives it, such as `Decoded<Offer>`. */
export type Decoded<M extends Message = Message> = M & Origin;

export interface ReadOptions {
  /** Refuse a market event of any other profile. Without it, the event's own tags pick one. */
  readonly profile?: ProfileName | undefined;
  /** Hold the event to the exact form that writers emit. */
  readonly strict?: boolean | undefined;
  /** False leaves the event's id and signature unchecked, for one that you have verified. */
  readonly verify?: boolean | undefined;
}

/** What `validate` found. */
export interface Verdict {
  /** Whether no finding is an error. */
  readonly valid: boolean;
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

/** Checks an event, and reports every fault. Bad input never makes it throw. */
export function validate(input: EventInput, options: ReadOptions = {}): Verdict {
  const { strict = false, verify = true } = options;
  const named = options.profile === undefined ? undefined : getProfile(options.profile);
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

/** How an envelope's body differs from the one that a message carries (CON-4). */
export function checkContent(carrier: Decoded, envelope: ContentEnvelope): Finding[] {
  const { form } = pickForm(carrier.event, getProfile(carrier.profile));
  if (!form) throw new TypeError("The carrier is not a message that `decode` gave.");
  return carrierFindings(readLayout(form, carrier.event), envelope);
}

/** What a feedback means (VAL-5). Where its reason code is absent or unknown, its status decides. */
export function feedbackClass(feedback: Feedback): FeedbackClass {
  for (const field of ["reasonCode", "status"] as const) {
    const classes = VALUE_CLASSES[field] ?? {};
    const value = feedback[field] ?? "";
    if (Object.hasOwn(classes, value)) return classes[value] as FeedbackClass;
  }
  throw new TypeError("The feedback has no known status.");
}
