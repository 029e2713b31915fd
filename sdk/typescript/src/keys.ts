/** BIP-340 keys and signatures. Public keys, digests and signatures are lower-case hex. */

import { schnorr, secp256k1 } from "@noble/curves/secp256k1.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { bech32 } from "@scure/base";
import { isText, toUtf8 } from "./text.js";

/** 32 bytes, as nostr-tools has them, or 64 hex digits, or an `nsec`. */
export type SecretKey = Uint8Array | string;

/** A new random secret key, as 32 bytes. */
export function generateSecretKey(): Uint8Array {
  return schnorr.utils.randomSecretKey();
}

/** The public key of a secret key, as 64 hex digits. */
export function getPublicKey(key: SecretKey): string {
  return bytesToHex(schnorr.getPublicKey(secretBytes(key)));
}

function secretBytes(key: SecretKey): Uint8Array {
  const bytes = typeof key === "string" ? parseSecret(key) : key;
  if (bytes && secp256k1.utils.isValidSecretKey(bytes)) return bytes;
  // The message never quotes the key.
  throw new TypeError("key must be a secp256k1 secret key: 32 bytes, 64 hex digits or an nsec.");
}

function parseSecret(text: string): Uint8Array | undefined {
  if (/^[0-9a-f]{64}$/i.test(text)) return hexToBytes(text);
  const decoded = bech32.decodeUnsafe(text);
  if (decoded?.prefix !== "nsec") return undefined;
  return bech32.fromWordsUnsafe(decoded.words) || undefined;
}

/** The SHA-256 of bytes, or of a text's UTF-8, in hex. */
export function hashOf(data: string | Uint8Array): string {
  return bytesToHex(sha256(typeof data === "string" ? toUtf8(data) : data));
}

export function signDigest(digest: string, key: SecretKey): string {
  return bytesToHex(schnorr.sign(hexToBytes(digest), secretBytes(key)));
}

/** Whether the key signed the digest. It is false for a malformed signature or key. */
export function verifyDigest(digest: string, signature: string, pubkey: string): boolean {
  if (!isText(signature) || !isText(pubkey)) return false;
  if (!/^[0-9a-f]{128}$/.test(signature) || !/^[0-9a-f]{64}$/.test(pubkey)) return false;
  return schnorr.verify(hexToBytes(signature), hexToBytes(digest), hexToBytes(pubkey));
}

export function isOnCurve(pubkey: string): boolean {
  return secp256k1.utils.isValidPublicKey(hexToBytes(`02${pubkey}`));
}
