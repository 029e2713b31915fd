// Each operation of docs/adapter-protocol.md, from its input to its output.
import { hex } from "@scure/base";
import { finalizeEvent, getEventHash } from "nostr-tools/pure";
import { readRequest, writeRequest } from "./creq.js";
import { sentinelFits, writeFile } from "./delivery.js";
import { authenticate } from "./envelope.js";
import { encode } from "./fields.js";
import { feedbackClass, read } from "./messages.js";
import { normaliseMint, readPayment, writePayment } from "./payment.js";
import { kindOf, named, profiles } from "./profiles.js";
import { Invalid } from "./schemas.js";
import { cosign, hash, jobHash, preimage, verifyCosignature } from "./signatures.js";

function verdict(attempt) {
  try {
    return { valid: true, ...attempt() };
  } catch (error) {
    if (error instanceof Invalid) return { valid: false, reason: error.message };
    throw error;
  }
}

const profileOf = (input) => named(profiles, input.profile);
const hashed = (text) => ({ preimage: text, hash: hash(text) });

export const operations = {
  hello: () => ({
    protocol: 1,
    name: "javascript",
    profiles: profiles.map(({ name }) => name),
    operations: Object.keys(operations).filter((name) => name !== "hello"),
  }),

  "event-id": (event) => ({ id: getEventHash(event) }),
  sign: ({ secret_key, ...draft }) => finalizeEvent(draft, hex.decode(secret_key)),
  verify: ({ event }) => verdict(() => void authenticate(event)),

  read: ({ event, profile }) => verdict(() => read(event, profile)),
  "read-strict": ({ event, profile }) => verdict(() => read(event, profile, "writer")),
  decode: ({ event, profile }) => ({ fields: read(event, profile).fields }),
  "parse-as": ({ event, profile, message }) => ({
    taken: verdict(() => read(event, profile)).message === message,
  }),
  "feedback-class": ({ event }) => ({ class: feedbackClass(read(event).fields) }),
  write(input) {
    const { message, fields, pubkey, created_at } = input;
    const draft = encode(named(profileOf(input).messages, message), fields);
    return { ...draft, id: getEventHash({ ...draft, pubkey, created_at }) };
  },

  "job-hash": (input) => ({ hash: jobHash(input) }),
  "creq-hash": ({ creq }) => ({ hash: hash(creq) }),
  "receipt-preimage": (input) => hashed(preimage(profileOf(input), "receipt", input)),
  "contribution-preimage": (input) => hashed(preimage(profileOf(input), "contribution", input)),
  cosign: (input) => ({ sig: cosign(input.preimage, input.secret_key) }),
  "verify-cosignature": (input) => ({
    verified: verifyCosignature(input.preimage, input.pubkey, input.sig),
  }),

  "creq-read": ({ creq }) => verdict(() => ({ fields: readRequest(creq) })),
  "creq-write": (input) => ({ creq: writeRequest(input) }),
  "normalise-mint": ({ mint }) => ({ mint: normaliseMint(mint) }),
  "payment-read": ({ payload }) => verdict(() => ({ fields: readPayment(payload) })),
  "payment-write": ({ fields }) => ({ payload: writePayment(fields) }),
  "sentinel-write": (input) => writeFile(profileOf(input), "sentinel", input),
  "sentinel-check": (input) => ({ fits: sentinelFits(profileOf(input), input) }),
  "attestation-write": (input) => writeFile(profileOf(input), "attestation", input),

  registry(input) {
    const { namespace, version, messages } = profileOf(input);
    return {
      namespace,
      version,
      kinds: Object.fromEntries(messages.map(({ name, kind }) => [name, kind])),
    };
  },
  subscribe(input) {
    const profile = profileOf(input);
    const names = profile.manifest["x-subscriptions"][input.list];
    return { filters: [{ kinds: [...new Set(names.map((name) => kindOf(profile, name)))] }] };
  },
  probe: (input) => ({
    filters: [
      {
        kinds: [kindOf(profileOf(input), input.message)],
        authors: [input.buyer],
        "#e": [input.offer_id],
      },
    ],
  }),
};
