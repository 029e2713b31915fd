// Each operation of docs/adapter-protocol.md but the audit, done by the SDK's public functions.

import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import * as sdk from "../../../sdk/typescript/dist/index.js";
import { camelKeys, fromFields, messageOf, toFields } from "./fields.mjs";

function verdict(findings) {
  return {
    valid: findings.every(({ severity }) => severity !== "error"),
    rules: [...new Set(findings.map(({ rule }) => rule))].sort(),
    reason: findings[0]?.message,
    findings,
  };
}

/** The verdict on what `read` gives, for a function that throws on bad input. */
function judged(read) {
  try {
    return { valid: true, ...read() };
  } catch (error) {
    if (error instanceof sdk.ValidationError) return verdict(error.findings);
    throw error;
  }
}

function read({ event, profile }, strict) {
  const found = sdk.validate(event, { profile, strict });
  return { ...verdict(found.findings), profile: found.profile, message: found.name };
}

/** The input in camel case, with its amount as a bigint. */
function terms(input) {
  return { ...camelKeys(input), amount: input.amount && BigInt(input.amount) };
}

function hashed(preimage) {
  const hash = createHash("sha256").update(preimage).digest("hex");
  return { preimage: Buffer.from(preimage).toString(), hash };
}

// An input has `profile` where it needs one, so it also serves as the options.
const operations = {
  "event-id": (input) => ({ id: sdk.eventId(input) }),
  sign: (input) => sdk.signEvent(input, input.secret_key),
  verify: ({ event }) => verdict(sdk.checkEnvelope(event)),
  read: (input) => read(input, false),
  "read-strict": (input) => read(input, true),
  decode(input) {
    const { type, id, author, createdAt, profile, event, ...fields } = sdk.decode(
      input.event,
      input,
    );
    return { fields: toFields(fields) };
  },
  "parse-as"(input) {
    const { valid, form } = sdk.validate(input.event, input);
    return { taken: valid && form === input.message };
  },
  "feedback-class": ({ event }) => ({ class: sdk.feedbackClass(sdk.decode(event)) }),
  write({ profile, message, fields, pubkey, created_at }) {
    const event = sdk.encode(messageOf(profile, message, fields), {
      profile,
      createdAt: created_at,
    });
    return { ...event, id: sdk.eventId({ ...event, pubkey }) };
  },
  "job-hash": (input) => ({ hash: sdk.jobHash(terms(input), input) }),
  "creq-hash": ({ creq }) => ({ hash: sdk.creqHash(creq) }),
  "receipt-preimage": (input) => hashed(sdk.receiptPreimage(terms(input), input)),
  "contribution-preimage": (input) => hashed(sdk.contributionPreimage(terms(input), input)),
  cosign: ({ preimage, secret_key }) => ({ sig: sdk.cosign(Buffer.from(preimage), secret_key) }),
  "verify-cosignature": ({ preimage, sig, pubkey }) => ({
    verified: sdk.verifyCosignature(Buffer.from(preimage), sig, pubkey),
  }),
  "content-commitment": ({ nonce, body }) => ({
    commitment: sdk.contentCommitment(nonce, Buffer.from(body)),
  }),
  "content-pack"({ fields, nonce }) {
    const { text, commitment } = sdk.packContent(fromFields("ContentBody", fields), { nonce });
    return { envelope: text, commitment };
  },
  "content-unpack": ({ envelope }) =>
    judged(() => {
      const { body, commitment } = sdk.unpackContent(envelope);
      return { fields: toFields(body), commitment };
    }),
  "content-check": ({ event, envelope }) =>
    verdict(sdk.checkContent(sdk.decode(event), sdk.unpackContent(envelope))),
  "creq-read": ({ creq }) =>
    judged(() => {
      const { transports, nut10, ...fields } = sdk.decodeCreq(creq);
      return { fields: toFields(fields) };
    }),
  "creq-write": (input) => ({ creq: sdk.encodeCreq(sdk.claimRequest(terms(input))) }),
  "normalise-mint": ({ mint }) => ({ mint: sdk.normaliseMint(mint) }),
  "payment-read": ({ payload }) => judged(() => ({ fields: toFields(sdk.decodePayment(payload)) })),
  "payment-write": ({ fields }) => ({ payload: sdk.encodePayment(fromFields("Payment", fields)) }),
  "sentinel-write": ({ files, bytes, ...input }) =>
    sdk.sentinel({ ...terms(input), files: BigInt(files), bytes: BigInt(bytes) }, input),
  "sentinel-check": (input) => ({ fits: sdk.sentinelFits(input.text, terms(input), input) }),
  "attestation-write": (input) => sdk.attestation(terms(input), input),
  registry: ({ profile }) => sdk.profiles[profile],
  subscribe: (input) => ({ filters: [sdk.subscription(input.list, input.pubkey, input)] }),
  probe: (input) => ({
    filters: [sdk.probe(input.message, { offerId: input.offer_id, author: input.buyer }, input)],
  }),
};

const hello = {
  protocol: 1,
  name: "mobee-wire for TypeScript",
  profiles: Object.keys(sdk.profiles),
  operations: Object.keys(operations),
  rule_ids: true,
};

function answer({ id, op, input }) {
  try {
    return { id, output: op === "hello" ? hello : operations[op](input) };
  } catch (error) {
    return { id, error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line))));
}
