/** The hashes and co-signatures of a trade. Each layout comes from the profile's tables. */

import { numberToBytesBE } from "@noble/curves/utils.js";
import { concatBytes, hexToBytes, isBytes } from "@noble/hashes/utils.js";
import { BYTES, check, checkTerms, HEX, HEX_64, optionalMember, TEXT, U64 } from "./arguments.js";
import { quote } from "./findings.js";
import type { ContributionTerms, JobTerms, ReceiptTerms } from "./generated/messages.js";
import { compactJson } from "./json.js";
import { hashOf, type SecretKey, signDigest, verifyDigest } from "./keys.js";
import { chosenProfile, entryOf, type ProfileOption } from "./profiles.js";
import type { Fields, Profile, Term } from "./tables.js";
import { toUtf8 } from "./text.js";

type Item = string | bigint | Uint8Array;

/** The bytes that a hash covers. Terms that the profile's layout lacks are ignored. */
export function preimage(profile: Profile, name: string, terms: object): Uint8Array {
  const { encoding, parts } = entryOf(profile, profile.preimages, name, "preimage");
  const items = parts.flatMap((part): Item[] => {
    if (typeof part === "string") return [part];
    const value = optionalMember(terms as Fields, part.term);
    if (value === undefined && part.optional) return [];
    const item = checkedTerm(part, value);
    if (encoding !== "bytes") return [item];
    if (typeof item === "bigint") return [numberToBytesBE(item, 8)];
    return [part.type === "hex" ? hexToBytes(item as string) : item];
  });
  if (encoding === "array") return toUtf8(compactJson(items));
  return concatBytes(...items.map((item) => (isBytes(item) ? item : toUtf8(`${item}`))));
}

const TERM_TYPES = { text: TEXT, u64: U64, hex: HEX, bytes: BYTES };

function checkedTerm({ term, type, spelled = {} }: Term, value: unknown): Item {
  check(term, value, TERM_TYPES[type]);
  if (typeof value === "string" && Object.hasOwn(spelled, value)) {
    throw new TypeError(`${term} must be ${quote(spelled[value])} in place of ${quote(value)}.`);
  }
  return type === "u64" ? BigInt(value as number) : (value as Item);
}

/** The hash that binds a result and a receipt to the offer (SIG-1). Version 2 needs only its id. */
export function jobHash(terms: JobTerms, options: ProfileOption = {}): string {
  checkTerms(terms, { offerId: HEX_64 });
  return hashOf(preimage(chosenProfile(options), "job", terms));
}

/** The hash of a payment request as it was published, never of a re-encoding (SIG-2). */
export function creqHash(creq: string): string {
  check("creq", creq, TEXT);
  return hashOf(creq);
}

/** The bytes that the buyer and the seller each give to `cosign` (SIG-3). */
export function receiptPreimage(terms: ReceiptTerms, options: ProfileOption = {}): Uint8Array {
  checkTerms(terms, { jobHash: HEX_64, offerId: HEX_64, buyer: HEX_64, seller: HEX_64 });
  return preimage(chosenProfile(options), "receipt", terms);
}

/** What a seller signs to tie its commit to the repository that the offer named (SIG-5). */
export function contributionPreimage(
  terms: ContributionTerms,
  options: ProfileOption = {},
): Uint8Array {
  checkTerms(terms, { offerId: HEX_64, seller: HEX_64, owner: HEX_64 });
  return preimage(chosenProfile(options), "contribution", terms);
}

/** A BIP-340 signature of the preimage's SHA-256, in hex. */
export function cosign(preimage: Uint8Array, key: SecretKey): string {
  check("preimage", preimage, BYTES);
  return signDigest(hashOf(preimage), key);
}

/** Whether this is the key's co-signature of the preimage. It is false for malformed hex. */
export function verifyCosignature(
  preimage: Uint8Array,
  signature: string,
  pubkey: string,
): boolean {
  check("preimage", preimage, BYTES);
  return verifyDigest(hashOf(preimage), signature, pubkey);
}
