/** Cashu payment requests: `creqA` (NUT-18) is read and written, and `creqB` (NUT-26) is read. */

import { hexToBytes } from "@noble/hashes/utils.js";
import { base64url } from "@scure/base";
import { encode } from "cbor2";
import { readCbor } from "./cbor.js";
import { CREQB_PREFIX, nprofile, readCreqB } from "./creqb.js";
import { finding, printable, quote, ValidationError } from "./findings.js";
import { ENVELOPE, REQUEST, REQUEST_PREFIX } from "./generated/wire.js";
import { isU64 } from "./preimages.js";
import { toJsonValue } from "./shapes.js";
import { accepts } from "./values.js";

type Tags = readonly (readonly string[])[];

/** Where the payee wants the payment sent. */
export interface Transport {
  readonly type: string;
  readonly target: string;
  readonly tags?: Tags | undefined;
}

/** The lock that the payee asks for (NUT-10). */
export interface SpendingCondition {
  readonly kind: string;
  readonly data: string;
  readonly tags?: Tags | undefined;
}

/** A NUT-18 request. In a claim, its `id` is the offer's. */
export interface PaymentRequest {
  readonly id?: string | undefined;
  readonly amount?: bigint | undefined;
  readonly unit?: string | undefined;
  readonly singleUse?: boolean | undefined;
  readonly mints?: readonly string[] | undefined;
  readonly description?: string | undefined;
  readonly transports?: readonly Transport[] | undefined;
  readonly nut10?: SpendingCondition | undefined;
}

/** What a seller asks for in its claim. */
export interface ClaimTerms {
  readonly offerId: string;
  readonly amount: bigint | number;
  readonly mints: readonly string[];
  readonly seller: string;
}

/** A request, the map that it was read from, and whether more bytes followed that map. */
export interface ParsedRequest {
  request: PaymentRequest;
  members: Map<unknown, unknown>;
  hasTrailingBytes: boolean;
}

/** The request in a claim or a result, with the constants that its schema gives (PAY-2). */
export function claimRequest({ offerId, amount, mints, seller }: ClaimTerms): PaymentRequest {
  if (!isU64(amount)) throw new TypeError(`An amount is a u64, and not ${quote(amount)}.`);
  if (typeof seller !== "string" || !accepts(ENVELOPE.pubkey.reader, seller)) {
    throw new TypeError("The seller is a public key of 64 hex digits.");
  }
  const t = [{ a: nprofile(hexToBytes(seller)) }];
  const members = { i: offerId, a: BigInt(amount), m: mints.map(normaliseMint), t };
  return requestOf(toJsonValue(REQUEST, members));
}

/** The URL with no trailing slash, and with its scheme and host in lower case (VAL-4). */
export function normaliseMint(url: string): string {
  const start = url.indexOf("://") + 3;
  if (start < 3) throw new TypeError(`A mint's URL has a scheme, and ${quote(url)} has none.`);
  let end = url.length;
  while (end > start && url[end - 1] === "/") end -= 1;
  const slash = url.indexOf("/", start);
  const path = slash === -1 ? end : Math.min(slash, end);
  const origin = url.slice(0, path).replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return origin + url.slice(path, end);
}

/** The request as a `creqA`, as cdk writes it: in a fixed key order, with absent values as null. */
export function encodeCreq(request: PaymentRequest): string {
  const { id, amount, unit, singleUse, mints, description, transports, nut10 } = request;
  const members = new Map<string, unknown>([
    ["i", id ?? null],
    ["a", amount ?? null],
    ["u", unit ?? null],
    ["s", singleUse ?? null],
  ]);
  if (mints?.length) members.set("m", mints);
  members.set("d", description ?? null);
  if (transports?.length) {
    const written = transports.map(({ type, target, tags }) => {
      return { t: type, a: target, g: tags ?? null };
    });
    members.set("t", written);
  }
  if (nut10) members.set("nut10", { k: nut10.kind, d: nut10.data, t: nut10.tags ?? null });
  const creq = REQUEST_PREFIX + base64url.encode(encode(members));
  parseCreq(creq); // No compiler may have checked the caller's types.
  return creq;
}

/** The request in a `creqA` or a `creqB` (PAY-1). Throws a `ValidationError`. */
export function decodeCreq(creq: string): PaymentRequest {
  return parseCreq(creq).request;
}

export function parseCreq(creq: string): ParsedRequest {
  try {
    const [members, hasTrailingBytes] = readMembers(creq);
    return { request: requestOf(members), members: asMap(members), hasTrailingBytes };
  } catch (error) {
    // The libraries throw errors of many classes for bytes that they cannot read.
    const problem = `The payment request cannot be read (${printable((error as Error).message)})`;
    throw new ValidationError([finding("creq.format", problem, "")]);
  }
}

function readMembers(creq: string): [members: unknown, hasTrailingBytes: boolean] {
  if (creq.toLowerCase().startsWith(CREQB_PREFIX)) return [readCreqB(creq), false];
  if (!creq.startsWith(REQUEST_PREFIX)) throw new Error("it starts with neither creqA nor CREQB1");
  return readCbor(lenientBase64(creq.slice(REQUEST_PREFIX.length)));
}

/** Published requests use either alphabet, with padding or without. */
function lenientBase64(text: string): Uint8Array {
  const digits = /^([\w+/-]*)=*$/.exec(text)?.[1];
  if (digits === undefined || digits.length % 4 === 1) throw new Error("it is not base64");
  const binary = atob(digits.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

function requestOf(value: unknown): PaymentRequest {
  const members = asMap(value);
  return {
    id: optional(members.get("i"), asText),
    amount: optional(members.get("a"), asAmount),
    unit: optional(members.get("u"), asText),
    singleUse: optional(members.get("s"), asBoolean),
    mints: optional(members.get("m"), listOf(asText)),
    description: optional(members.get("d"), asText),
    transports: optional(members.get("t"), listOf(asTransport)),
    nut10: optional(members.get("nut10"), asCondition),
  };
}

function asTransport(value: unknown): Transport {
  const members = asMap(value);
  const tags = optional(members.get("g"), listOf(listOf(asText)));
  return { type: asText(members.get("t")), target: asText(members.get("a")), tags };
}

function asCondition(value: unknown): SpendingCondition {
  const members = asMap(value);
  const tags = optional(members.get("t"), listOf(listOf(asText)));
  return { kind: asText(members.get("k")), data: asText(members.get("d")), tags };
}

/** JavaScript wallets write CBOR's `undefined` for what is absent, and others write null. */
function optional<T>(value: unknown, read: (value: unknown) => T): T | undefined {
  return value === null || value === undefined ? undefined : read(value);
}

function listOf<T>(read: (value: unknown) => T): (value: unknown) => T[] {
  return (value) => (Array.isArray(value) ? value.map(read) : refuse("an array", value));
}

function asMap(value: unknown): Map<unknown, unknown> {
  return value instanceof Map ? value : refuse("a map", value);
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : refuse("text", value);
}

function asBoolean(value: unknown): boolean {
  return typeof value === "boolean" ? value : refuse("true or false", value);
}

function asAmount(value: unknown): bigint {
  return typeof value === "bigint" && value >= 0n ? value : refuse("an amount", value);
}

function refuse(expected: string, actual: unknown): never {
  throw new Error(`it has ${quote(actual, 30)} in place of ${expected}`);
}
