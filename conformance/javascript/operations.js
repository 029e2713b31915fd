// Each operation of docs/adapter-protocol.md, from its input to its output.
import { hex } from "@scure/base";
import { finalizeEvent, getEventHash } from "nostr-tools/pure";
import { commit, readEnvelope, writeEnvelope } from "./content.js";
import { readRequest, writeRequest } from "./creq.js";
import { sentinelFits, writeFile } from "./delivery.js";
import { encode } from "./encode.js";
import { authenticate } from "./envelope.js";
import { checkBody, feedbackClass, read } from "./messages.js";
import { normaliseMint, readPayment, writePayment } from "./payment.js";
import { formsOf, kindOf, named, profiles } from "./profiles.js";
import { demand, Invalid, passes } from "./schemas.js";
import { cosign, hash, preimage, verifyCosignature } from "./signatures.js";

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
const names = ({ profile, message }) => ({
  profile: profile?.name ?? null,
  message: message ?? null,
});
// These operations name no profile: only version 2 has content, and all others share a job hash.
const VERSION_2 = named(profiles, "maxplayer-2");
const DEFAULT = profiles.find(({ manifest }) => manifest["x-default"]);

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

  read: ({ event, profile }) => verdict(() => names(read(event, profile))),
  "read-strict": ({ event, profile }) => verdict(() => names(read(event, profile, "writer"))),
  decode: ({ event, profile }) => ({ fields: read(event, profile).fields }),
  "parse-as": ({ event, profile, message }) => ({
    taken: passes(() => {
      const { form, message: found } = read(event, profile);
      // PRO-6: an `award-or-accept` is neither of its forms.
      const name = found === form?.message ? form?.name : found;
      demand(name === message, "it is another message");
    }),
  }),
  "feedback-class": ({ event }) => ({ class: feedbackClass(read(event).fields) }),
  write(input) {
    const { message, fields, pubkey, created_at } = input;
    const draft = encode(named(formsOf(profileOf(input)), message), fields);
    return { ...draft, id: getEventHash({ ...draft, pubkey, created_at }) };
  },

  "job-hash": (input) => ({
    hash: hash(preimage(input.profile ? profileOf(input) : DEFAULT, "job", input)),
  }),
  "creq-hash": ({ creq }) => ({ hash: hash(creq) }),
  "receipt-preimage": (input) => hashed(preimage(profileOf(input), "receipt", input)),
  "contribution-preimage": (input) => hashed(preimage(profileOf(input), "contribution", input)),
  cosign: (input) => ({ sig: cosign(input.preimage, input.secret_key) }),
  "verify-cosignature": (input) => ({
    verified: verifyCosignature(input.preimage, input.pubkey, input.sig),
  }),

  "content-commitment": ({ nonce, body }) => ({
    commitment: commit(VERSION_2, nonce, Buffer.from(body)),
  }),
  "content-pack": ({ nonce, fields }) => writeEnvelope(VERSION_2, nonce, fields),
  "content-unpack": ({ envelope }) =>
    verdict(() => {
      const { body, commitment } = readEnvelope(VERSION_2, envelope);
      return { fields: body, commitment };
    }),
  "content-check": ({ event, envelope }) => verdict(() => checkBody(read(event), envelope)),

  "creq-read": ({ creq }) => verdict(() => ({ fields: readRequest(creq) })),
  "creq-write": (input) => ({ creq: writeRequest(input) }),
  "normalise-mint": ({ mint }) => ({ mint: normaliseMint(mint) }),
  "payment-read": ({ payload }) => verdict(() => ({ fields: readPayment(payload) })),
  "payment-write": ({ fields }) => ({ payload: writePayment(fields) }),
  "sentinel-write": (input) => writeFile(profileOf(input), "sentinel", input),
  "sentinel-check": (input) => ({ fits: sentinelFits(profileOf(input), input) }),
  "attestation-write": (input) => writeFile(profileOf(input), "attestation", input),

  registry(input) {
    const profile = profileOf(input);
    const kinds = Object.fromEntries(formsOf(profile).map(({ message, kind }) => [message, kind]));
    return { namespace: profile.namespace, version: profile.version, kinds };
  },
  subscribe(input) {
    const profile = profileOf(input);
    const list = profile.manifest["x-subscriptions"][input.list];
    return { filters: [{ kinds: [...new Set(list.map((name) => kindOf(profile, name)))] }] };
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
