/** The hashes and co-signatures of a trade. Each layout comes from the profile's tables. */

import { numberToBytesBE } from "@noble/curves/utils.js";
import { concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { isExactInteger } from "./classes.js";
import { quote } from "./findings.js";
import type {
  ContributionTerms,
  JobTerms,
  ProfileName,
  ReceiptTerms,
} from "./generated/messages.js";
import { compactJson } from "./json.js";
import { hashOf, type SecretKey, signDigest, verifyDigest } from "./keys.js";
import { entryOf, getProfile, type ProfileOption } from "./profiles.js";
import type { Fields, Term } from "./tables.js";
import { isText, toUtf8 } from "./text.js";

type Item = string | bigint | Uint8Array;

/** The bytes that a hash covers. Terms that the profile's layout lacks are ignored. */
export function preimage(
  profileName: ProfileName | undefined,
  name: string,
  terms: object,
): Uint8Array {
  const profile = getProfile(profileName);
  const { encoding, parts } = entryOf(profile, profile.preimages, name, "preimage");
  const items = parts.flatMap((part): Item[] => {
    if (typeof part === "string") return [part];
    const value = (terms as Fields)[part.term] ?? undefined;
    if (value === undefined && part.optional) return [];
    const item = checkedTerm(part, value, `the ${name} preimage of ${profile.name}`);
    if (encoding !== "bytes") return [item];
    if (typeof item === "bigint") return [numberToBytesBE(item, 8)];
    return [part.type === "hex" ? hexToBytes(item as string) : item];
  });
  if (encoding === "array") return toUtf8(compactJson(items));
  return concatBytes(
    ...items.map((item) => (item instanceof Uint8Array ? item : toUtf8(`${item}`))),
  );
}

/** A value of another type would hash to something that no other implementation computes. */
function checkedTerm({ term, type }: Term, value: unknown, place: string): Item {
  if (type === "u64" && isU64(value)) return BigInt(value);
  if (type === "bytes" && value instanceof Uint8Array) return value;
  if ((type === "text" || type === "hex") && isText(value)) return value;
  throw new TypeError(`${term} in ${place} must be ${type}, and is ${quote(value)}.`);
}

export function isU64(value: unknown): value is bigint | number {
  return isExactInteger(value) && value >= 0 && value < 2n ** 64n;
}

/** The hash that binds a result and a receipt to the offer (SIG-1). Version 2 needs only its id. */
export function jobHash(terms: JobTerms, options: ProfileOption = {}): string {
  return hashOf(preimage(options.profile, "job", terms));
}

/** The hash of a payment request as it was published, never of a re-encoding (SIG-2). */
export function creqHash(creq: string): string {
  return hashOf(creq);
}

/** What buyer and seller both sign (SIG-3). */
export function receiptPreimage(terms: ReceiptTerms, options: ProfileOption = {}): Uint8Array {
  return preimage(options.profile, "receipt", terms);
}

/** What a seller signs to tie its commit to the repository that the offer named (SIG-5). */
export function contributionPreimage(
  terms: ContributionTerms,
  options: ProfileOption = {},
): Uint8Array {
  return preimage(options.profile, "contribution", terms);
}

/** A BIP-340 signature of the preimage's SHA-256, in hex. */
export function cosign(preimage: Uint8Array, key: SecretKey): string {
  return signDigest(hashOf(preimage), key);
}

/** Whether this is the key's co-signature of the preimage. It is false for malformed hex. */
export function verifyCosignature(
  preimage: Uint8Array,
  signature: string,
  pubkey: string,
): boolean {
  return verifyDigest(hashOf(preimage), signature, pubkey);
}
