/** `encode` and `sign`. Both refuse a message that a strict reader would not read back. */

import { checkedInstance, isGiven, isObject, isSame } from "./classes.js";
import { readMessage } from "./decode.js";
import { type EventTemplate, type NostrEvent, readEnvelope, signEvent } from "./event.js";
import { either, type Finding, finding, isError, quote, ValidationError } from "./findings.js";
import type { MessageInit, ProfileName } from "./generated/messages.js";
import { getPublicKey, type SecretKey } from "./keys.js";
import { getProfile, profiles } from "./profiles.js";
import type { Fields, Form } from "./tables.js";
import { writeLayout } from "./writer.js";

export interface WriteOptions {
  /** The default is the profile that the message was decoded under, or else `DEFAULT_PROFILE`. */
  readonly profile?: ProfileName | undefined;
  /** Unix time in seconds. The default is now. */
  readonly createdAt?: number | undefined;
}

/** The unsigned event of a message, for a signer of your own. Throws a `ValidationError`. */
export function encode(message: MessageInit, options: WriteOptions = {}): EventTemplate {
  return draft(message, options, undefined);
}

/** The signed event of a message, ready to publish. Throws a `ValidationError`. */
export function sign(message: MessageInit, key: SecretKey, options: WriteOptions = {}): NostrEvent {
  return signEvent(draft(message, options, getPublicKey(key)), key);
}

function draft(message: unknown, options: WriteOptions, signer: string | undefined): EventTemplate {
  if (!isObject(message)) throw new TypeError("A message is an object with a `type`.");
  const { type, ...given } = message.event ? withoutOrigin(message) : message;
  const profile = options.profile ?? (message.profile as ProfileName | undefined);
  const form = writtenForm(type, given, profile);
  const fields = checkedInstance(form.layout.class, given, "tag.value");
  const named = fields[form.author] as string | undefined;
  if (signer && named !== undefined && named !== signer) {
    const problem = `The ${form.author} signs the ${form.name}, and this key is another's`;
    throw new ValidationError([finding("tag.author", problem, "", [quote(named), signer])]);
  }
  const created_at = options.createdAt ?? Math.floor(Date.now() / 1000);
  const template = { created_at, kind: form.kind, ...writeLayout(form, fields) };
  const findings = readBack(form, fields, template, signer ?? named ?? "");
  if (findings.some(isError)) throw new ValidationError(findings);
  return template;
}

/** A decoded message, or a copy of one, also has the members of its `Origin`. */
function withoutOrigin({ id, author, createdAt, profile, event, ...fields }: Fields): Fields {
  return fields;
}

function writtenForm(type: unknown, fields: Fields, name: ProfileName | undefined): Form {
  const profile = getProfile(name);
  if (!profile.writable) {
    const writable = Object.values(profiles).filter((other) => other.writable);
    const names = either(writable.map((other) => other.name));
    throw new RangeError(`The profile ${profile.name} is only read: write ${names}.`);
  }
  const form = profile.forms.find(
    ({ layout, chosenBy }) =>
      layout.class.type === type && (!chosenBy || isGiven(fields[chosenBy])),
  );
  if (form) return form;
  throw new RangeError(`The profile ${profile.name} has no message of the type ${quote(type)}.`);
}

/** What a strict reader would find in the event. An empty `pubkey` is an unknown author. */
function readBack(form: Form, fields: Fields, template: EventTemplate, pubkey: string): Finding[] {
  // With placeholders of the right length, it has the shape and the size of the signed event.
  const zeros = "0".repeat(64);
  const standIn = { ...template, id: zeros, pubkey: zeros, sig: zeros + zeros };
  const { findings } = readEnvelope(standIn, { verify: false, strict: false });
  if (findings.length > 0) return findings;
  const reading = readMessage(form, { ...template, pubkey }, true, pubkey ? undefined : "author");
  if (reading.findings.some(isError)) return reading.findings;
  return losses(form, fields, reading.fields, "");
}

/** A finding for each field that is not read back, as the profile has no tag for it. */
function losses(form: Form, given: unknown, read: unknown, path: string): Finding[] {
  if (isSame(given, read)) return [];
  if (isObject(given) && isObject(read)) {
    return Object.keys({ ...given, ...read }).flatMap((name) => {
      return losses(form, given[name], read[name], `${path}.${name}`);
    });
  }
  const problem = `The ${form.name}'s ${path.slice(1)} would not be read back under ${form.profile}`;
  return [finding("tag.value", problem, "", [quote(read), quote(given)])];
}
