/**
 * The text of a version 2 job. The **body** is the text with the ids of its job. The **envelope**
 * holds the body's bytes and a nonce, and the hash of both is the **commitment**. The **carrier** is
 * the public event that states that commitment.
 */

import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { base64 } from "@scure/base";
import { BYTES, check, HEX_64, option } from "./arguments.js";
import { checkedInstance, isSame } from "./classes.js";
import { attempt, either, type Finding, finding, quote, ValidationError } from "./findings.js";
import type { Attachment, ContentBody, ContentBodyInit } from "./generated/messages.js";
import { PROFILES } from "./generated/wire.js";
import { hashOf } from "./keys.js";
import { preimage } from "./preimages.js";
import { entryOf } from "./profiles.js";
import type { Reading } from "./reader.js";
import { dump, ShapeReader } from "./shapes.js";
import type { Class, Profile } from "./tables.js";
import { fromUtf8, toUtf8 } from "./text.js";

/** A body as it travels. */
export interface ContentEnvelope {
  /** The text, with the ids of its job. */
  readonly body: ContentBody;
  /** The JSON that is sent: in a gift wrap, or as a public result's `envelope`. */
  readonly text: string;
  /** The carrier's `contentCommitment`. */
  readonly commitment: string;
}

const PROFILE = Object.values(PROFILES).find(({ preimages }) => preimages.commitment) as Profile;
const ENVELOPE = entryOf(PROFILE, PROFILE.payloads, "content-envelope", "payload");
const BODY = entryOf(PROFILE, PROFILE.payloads, "content-body", "payload");
/** The types of body whose spelling upstream confirms. */
const CONFIRMED = PROFILE.forms.flatMap(({ carries }) => (carries?.confirmed ? carries.types : []));

/** The commitment to these bytes of a body (CON-3). */
export function contentCommitment(nonce: string, body: Uint8Array): string {
  check("nonce", nonce, HEX_64);
  check("body", body, BYTES);
  return hashOf(preimage(PROFILE, "commitment", { nonce, size: body.length, body }));
}

/**
 * Puts a body in an envelope. Throws a `ValidationError` for a body that a reader would refuse.
 * The nonce is random. Give its 64 hex digits only to reproduce an envelope.
 */
export function packContent(
  body: ContentBodyInit,
  options: { readonly nonce?: string | undefined } = {},
): ContentEnvelope {
  const nonce = option(options, "nonce") ?? bytesToHex(randomBytes(32));
  check("nonce", nonce, HEX_64);
  const json = dump(BODY, checkedInstance(BODY.class as Class, body, "content.shape"));
  // Reading it back applies every rule that a reader will.
  return unpackContent(dump(ENVELOPE, { nonce, body_b64: base64.encode(toUtf8(json)) }));
}

/** Reads an envelope's JSON (CON-1, CON-2). Throws a `ValidationError`. */
export function unpackContent(text: string): ContentEnvelope {
  const reader = new ShapeReader();
  const malformed = (what: string) => new ValidationError(reader.findings("content.shape", what));
  const envelope = reader.load(ENVELOPE, text) as { nonce: string; body_b64: string } | undefined;
  if (!envelope) throw malformed("The content envelope");
  let bytes: Uint8Array;
  let json: string;
  try {
    bytes = base64.decode(envelope.body_b64);
    json = fromUtf8(bytes);
  } catch {
    reader.refuse("/body_b64", "UTF-8 in padded base64 with no spare bits", envelope.body_b64);
    throw malformed("The content envelope");
  }
  const body = reader.load(BODY, json) as ContentBody | undefined;
  if (body) checkBody(body, reader);
  if (!body || reader.faults.length > 0) throw malformed("The body");
  return { body, text, commitment: contentCommitment(envelope.nonce, bytes) };
}

/** Records each fault of the body that its schema cannot express (CON-2). */
function checkBody(body: ContentBody, reader: ShapeReader): void {
  if (!body.recipients.includes(body.author)) {
    reader.refuse("/recipients", "the author among them", body.recipients);
  }
  if (body.supersedes === body.messageId) {
    reader.refuse("/supersedes", "another body's message id", body.supersedes);
  }
  const places = body.attachments.map((file) => `${file.commitOid}:${file.path}`);
  if (new Set(places).size < places.length) reader.refuse("/attachments", "each file once", places);
  const checkFile = (file: Attachment | undefined, pointer: string) => {
    if (file && file.repoId !== body.job) {
      reader.refuse(`${pointer}/repo_id`, "the job's own repository", file.repoId);
    }
  };
  for (const [index, file] of body.attachments.entries()) checkFile(file, `/attachments/${index}`);
  checkFile(body.contribution?.input, "/contribution/input");
}

function mismatch(name: string, expected: unknown, actual: unknown): Finding[] {
  if (isSame(expected, actual)) return [];
  const problem = `The body's ${name} is not that of the event which carries it`;
  return [finding("content.binding", problem, "", [quote(expected), quote(actual)])];
}

/** How the body differs from the one that its carrier names (CON-4). */
export function carrierFindings(carrier: Reading, envelope: ContentEnvelope): Finding[] {
  const { form, fields, event } = carrier;
  const { body, commitment } = envelope;
  if (commitment !== fields.contentCommitment || !form.carries) {
    const problem = "The body that was sent is not the one that the event commits to";
    const contrast = [commitment, quote(fields.contentCommitment)] as const;
    return [finding("content.commitment", problem, "", contrast)];
  }
  const findings = [
    ...mismatch("message id", fields.contentId, body.messageId),
    ...mismatch("job", fields.job, body.job),
    ...mismatch("offer", fields.offerId, body.offerId),
    // A result that is only being encoded has no author yet.
    ...mismatch("author", event.pubkey || body.author, body.author),
  ];
  if (form.layout.class.fields.some(({ name }) => name === "awardId")) {
    findings.push(...mismatch("award", fields.awardId, body.awardId));
  }
  // Where the type's spelling is only inferred, any type passes that is not another message's.
  const isPlausible = !form.carries.confirmed && !CONFIRMED.includes(body.type);
  if (!form.carries.types.includes(body.type) && !isPlausible) {
    const problem = `A ${form.name} does not carry this type of body`;
    findings.push(
      finding("content.binding", problem, "", [either(form.carries.types), quote(body.type)]),
    );
  }
  const isBlank = /^\p{White_Space}*$/u.test(body.text);
  if (fields.delivery === "inline" && (isBlank || body.attachments.length > 0)) {
    findings.push(
      finding("content.binding", "An inline answer is blank, or has an attachment", ""),
    );
  }
  return findings;
}

/** The findings of a public inline result, whose content is its envelope (PUB-3). */
export function clearAnswerFindings(result: Reading): readonly Finding[] {
  const { envelope: text, contentId, job, buyer } = result.fields;
  // Where one of these is absent, a tag's finding has said why.
  if (typeof text !== "string" || !contentId || !job) return [];
  const envelope = attempt(() => unpackContent(text));
  if (envelope instanceof ValidationError) return envelope.findings;
  const parties = [...new Set([buyer, result.event.pubkey || envelope.body.author])].sort();
  return [
    ...carrierFindings(result, envelope),
    ...mismatch("list of recipients", parties, envelope.body.recipients),
  ];
}

/** The envelope as a writer emits it (CON-1), or undefined if a reader refuses it. */
export function writtenEnvelope(text: string): string | undefined {
  const written = attempt(() => {
    return packContent(unpackContent(text).body, { nonce: JSON.parse(text).nonce });
  });
  return written instanceof ValidationError ? undefined : written.text;
}
