/** `encode` and `sign`. Both refuse a message that a strict reader would not read back. */

import { check, OBJECT, option } from "./arguments.js";
import { checkedInstance, isGiven, isObject, isSame } from "./classes.js";
import { readMessage } from "./decode.js";
import {
  checkedTemplate,
  type EventTemplate,
  type NostrEvent,
  readEnvelope,
  signEvent,
} from "./event.js";
import { either, type Finding, finding, isError, quote, ValidationError } from "./findings.js";
import type { MessageInit, ProfileName } from "./generated/messages.js";
import { DEFAULT_PROFILE, PROFILES } from "./generated/wire.js";
import { getPublicKey, type SecretKey } from "./keys.js";
import { getProfile } from "./profiles.js";
import type { Fields, Form, Profile } from "./tables.js";
import { writeLayout } from "./writer.js";

/** The options of `sign` and `encode`. */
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

function draft(
  init: MessageInit,
  options: WriteOptions,
  signer: string | undefined,
): EventTemplate {
  check("message", init, OBJECT);
  const message: Fields = { ...init };
  const { type, ...given } = message.event ? withoutOrigin(message) : message;
  const ownProfile = message.profile as ProfileName | undefined;
  const profile = getProfile(option(options, "profile") ?? ownProfile ?? DEFAULT_PROFILE);
  const form = writtenForm(type, given, profile);
  const fields = checkedInstance(form.layout.class, given, "tag.value");
  const named = fields[form.author] as string | undefined;
  if (signer && named !== undefined && named !== signer) {
    const problem = `The ${form.author} signs the ${form.name}, and this key is another's`;
    const contrast = [quote(named), signer] as const;
    throw new ValidationError([finding("tag.author", problem, `/${form.author}`, contrast)]);
  }
  const created_at = option(options, "createdAt") ?? Math.floor(Date.now() / 1000);
  const template = checkedTemplate({ created_at, kind: form.kind, ...writeLayout(form, fields) });
  const read = readBack(form, template, signer ?? named ?? "");
  const lost = losses(profile, fields, read, "");
  if (lost.length > 0) throw new ValidationError(lost);
  return template;
}

/** A decoded message, or a copy of one, also has the members of its `Origin`. */
function withoutOrigin({ id, author, createdAt, profile, event, ...fields }: Fields): Fields {
  return fields;
}

const WRITABLE = Object.values(PROFILES).filter((profile) => profile.writable);

function writtenForm(type: unknown, fields: Fields, profile: Profile): Form {
  if (!profile.writable) {
    const names = either(WRITABLE.map(({ name }) => name));
    throw new RangeError(`The profile ${profile.name} is only read: write ${names}.`);
  }
  const isOfType = (form: Form) => form.layout.class.type === type;
  const isChosen = ({ chosenBy }: Form) => !chosenBy || isGiven(fields[chosenBy]);
  const form = profile.forms.find((form) => isOfType(form) && isChosen(form));
  if (form) return form;

  const problem = `The profile ${profile.name} has no message whose \`type\` is ${quote(type)}`;
  const others = WRITABLE.filter(({ forms }) => forms.some(isOfType)).map(({ name }) => name);
  if (others.length > 0) throw new RangeError(`${problem}: write it under ${either(others)}.`);
  const types = profile.forms.map(({ layout }) => layout.class.type);
  throw new RangeError(`${problem}: expected ${either(types)}.`);
}

/**
 * The fields that a strict reader finds in the event. Throws a `ValidationError` if that reader
 * refuses it. An empty `pubkey` is an unknown author.
 */
function readBack(form: Form, template: EventTemplate, pubkey: string): Fields {
  // With placeholders of the right length, it has the size of the signed event.
  const zeros = "0".repeat(64);
  const standIn = { ...template, id: zeros, pubkey: zeros, sig: zeros + zeros };
  const { findings } = readEnvelope(standIn, { verify: false, strict: false });
  if (findings.length > 0) throw new ValidationError(findings);
  const reading = readMessage(form, { ...template, pubkey }, true, pubkey ? undefined : "author");
  if (reading.findings.some(isError)) throw new ValidationError(reading.findings);
  return reading.fields;
}

/** A finding for each field that is not read back, as the profile has no tag for it. */
function losses(profile: Profile, given: unknown, read: unknown, pointer: string): Finding[] {
  if (isSame(given, read)) return [];
  if (isObject(given) && isObject(read)) {
    return Object.keys({ ...given, ...read }).flatMap((name) => {
      return losses(profile, given[name], read[name], `${pointer}/${name}`);
    });
  }
  const problem = `The field ${pointer.slice(1)} would not be read back under ${profile.name}`;
  return [finding("tag.value", problem, pointer, [quote(read), quote(given)])];
}
