// spec/content.md: a body, its envelope, and what ties them to a carrier.
import { base64 } from "@scure/base";
import { utf8 } from "./json.js";
import { readPayload, writePayload } from "./payloads.js";
import { check, decoding, demand } from "./schemas.js";
import { hash, preimage } from "./signatures.js";

const payloadOf = (profile, name) => profile.manifest["x-payloads"][`content-${name}`];

/** CON-3 */
export const commit = (profile, nonce, body) =>
  hash(preimage(profile, "commitment", { nonce, size: body.length, body }));

/** CON-1 and CON-2: the `nonce`, the `commitment` and the fields of the `body`. */
export function readEnvelope(profile, text) {
  const { nonce, body_b64 } = readPayload(payloadOf(profile, "envelope"), text);
  const bytes = decoding("CON-1", () => base64.decode(body_b64));
  const json = decoding("CON-1", () => utf8(bytes));
  const body = readPayload(payloadOf(profile, "body"), json);
  demand(body.recipients.includes(body.author), "CON-2: the author is no recipient");
  demand(body.supersedes !== body.message_id, "CON-2: the body supersedes itself");
  const files = body.attachments.map(({ commit_oid, path }) => `${commit_oid}:${path}`);
  demand(new Set(files).size === files.length, "CON-2: a file is listed twice");
  for (const file of [...body.attachments, body.contribution?.input ?? []].flat())
    demand(file.repo_id === body.job, "CON-2: a file is in another job's repository");
  return { nonce, commitment: commit(profile, nonce, bytes), body };
}

export function writeEnvelope(profile, nonce, body) {
  const bytes = Buffer.from(writePayload(payloadOf(profile, "body"), body));
  const fields = { nonce, body_b64: base64.encode(bytes) };
  const envelope = writePayload(payloadOf(profile, "envelope"), fields);
  return { envelope, commitment: commit(profile, nonce, bytes) };
}

/** CON-4, but for the recipients, as not every carrier names both parties. */
export function checkCarrier({ profile, form, event, fields }, { commitment, body }) {
  demand(commitment === fields.content_commitment, "CON-4: the commitment is another body's");
  const carrier = { ...fields, message_id: fields.content_id, author: event.pubkey };
  // A reject and a follow-up have no tag for the award that their body names.
  const award = form.layout.some(({ tag }) => tag?.title === "award") ? ["award_id"] : [];
  for (const name of ["message_id", "job", "author", "offer_id", ...award])
    demand(body[name] === carrier[name], `CON-4: the body's ${name} is not the carrier's`);
  demand(carries(profile, form, body.type), "CON-4: the carrier carries no such type");
  if (fields.delivery !== "inline") return;
  check("values/prose.json", body.text);
  demand(body.attachments.length === 0, "CON-1: an inline answer has an attachment");
}

/** Where a type's spelling is not confirmed, any type will do that no other carrier has. */
function carries(profile, form, type) {
  const lists = (each) => each.carries?.types.includes(type);
  return lists(form) || (form.carries?.unconfirmed && !profile.forms.some(lists));
}

/** PUB-3: a public inline result holds its own answer, for its two parties alone. */
export function checkPublicAnswer(reading) {
  const { profile, event, fields, level } = reading;
  const { nonce, commitment, body } = readEnvelope(profile, fields.envelope);
  checkCarrier(reading, { commitment, body });
  const parties = [...new Set([fields.buyer, event.pubkey])].sort();
  demand(String(body.recipients) === String(parties), "PUB-3: the recipients are not the parties");
  if (level !== "writer") return;
  const { envelope } = writeEnvelope(profile, nonce, body);
  demand(envelope === fields.envelope, "CON-1: a writer emits another envelope");
}
