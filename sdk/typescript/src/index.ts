export { type ContentEnvelope, contentCommitment, packContent, unpackContent } from "./content.js";
export type { ClaimTerms, PaymentRequest, SpendingCondition, Transport } from "./creq.js";
export { claimRequest, decodeCreq, encodeCreq, normaliseMint } from "./creq.js";
export type { Decoded, Origin, ReadOptions, Verdict } from "./decode.js";
export { checkContent, decode, feedbackClass, validate } from "./decode.js";
export type { AttestationTerms, DeliveryFile, SentinelTerms } from "./delivery.js";
export { attestation, sentinel, sentinelFits } from "./delivery.js";
export { encode, sign, type WriteOptions } from "./encode.js";
export type { EventInput, EventTemplate, NostrEvent, UnsignedEvent } from "./event.js";
export { checkEnvelope, eventId, signEvent } from "./event.js";
export { type Filter, probe, subscription } from "./filters.js";
export { type Finding, type Severity, ValidationError } from "./findings.js";
export type * from "./generated/messages.js";
export { DEFAULT_PROFILE } from "./generated/wire.js";
export { generateSecretKey, getPublicKey, type SecretKey } from "./keys.js";
export { decodePayment, encodePayment } from "./payment.js";
export {
  contributionPreimage,
  cosign,
  creqHash,
  jobHash,
  receiptPreimage,
  verifyCosignature,
} from "./preimages.js";
export { type ProfileInfo, type ProfileOption, profiles } from "./profiles.js";
