/** Cashu payment requests: `creqA` (NUT-18) is read and written, and `creqB` (NUT-26) is read. */

import { hexToBytes } from "@noble/hashes/utils.js";
import { base64url } from "@scure/base";
import { encode } from "cbor2";
import { check, checkTerms, type Expectation, HEX_64, listOf, U64 } from "./arguments.js";
import { readCbor } from "./cbor.js";
import { checkedInstance } from "./classes.js";
import { CREQB_PREFIX, nprofile, readCreqB } from "./creqb.js";
import { finding, printable, quote, ValidationError } from "./findings.js";
import { REQUEST, REQUEST_PREFIX } from "./generated/wire.js";
import { toJsonValue } from "./shapes.js";
import type { Class, FieldType } from "./tables.js";
import { isText } from "./text.js";

type Tags = readonly (readonly string[])[];

/** Where the payee wants the payment sent. */
export interface Transport {
  /** `nostr` or `post`. */
  readonly type: string;
  /** An nprofile for `nostr`, or a URL for `post`. */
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
  /** The offer's amount, in satoshis. */
  readonly amount: bigint | number;
  /** The URL of each mint at which the seller takes payment. */
  readonly mints: readonly string[];
  /** The seller's public key, to which the payment is sent. */
  readonly seller: string;
}

/** A request, the map that it was read from, and whether more bytes followed that map. */
export interface ParsedRequest {
  request: PaymentRequest;
  members: Map<unknown, unknown>;
  hasTrailingBytes: boolean;
}

const MINT: Expectation = {
  words: "a mint's URL with its scheme, as a string",
  fits: (value) => isText(value) && value.includes("://"),
};

const TAGS: FieldType = { items: { items: "string" } };

/** The class of an interface above, from the types of its required and its optional fields. */
function classOf(required: Record<string, FieldType>, optional: Record<string, FieldType>): Class {
  const types = Object.entries({ ...required, ...optional });
  return { fields: types.map(([name, type]) => ({ name, type, required: name in required })) };
}

const REQUEST_CLASS = classOf(
  {},
  {
    id: "string",
    amount: "bigint",
    unit: "string",
    singleUse: "boolean",
    mints: { items: "string" },
    description: "string",
    transports: { items: classOf({ type: "string", target: "string" }, { tags: TAGS }) },
    nut10: classOf({ kind: "string", data: "string" }, { tags: TAGS }),
  },
);

/** The request that a seller puts in its claim (PAY-2). `encodeCreq` makes the `creq` of it. */
export function claimRequest(terms: ClaimTerms): PaymentRequest {
  checkTerms(terms, { offerId: HEX_64, amount: U64, mints: listOf(MINT), seller: HEX_64 });
  return writtenRequest(terms);
}

/** A request of these terms, with the constants that its schema gives. */
export function writtenRequest({ offerId, amount, mints, seller }: ClaimTerms): PaymentRequest {
  const transports = [{ a: nprofile(hexToBytes(seller)) }];
  const members = { i: offerId, a: BigInt(amount), m: mints.map(normaliseMint), t: transports };
  return requestOf(toJsonValue(REQUEST, members));
}

/** The URL with no trailing slash, and with its scheme and host in lower case (VAL-4). */
export function normaliseMint(url: string): string {
  check("url", url, MINT);
  const start = url.indexOf("://") + 3;
  let end = url.length;
  while (end > start && url[end - 1] === "/") end -= 1;
  const slash = url.indexOf("/", start);
  const path = slash === -1 ? end : Math.min(slash, end);
  return url.slice(0, path).toLowerCase() + url.slice(path, end);
}

/**
 * The request as a `creqA`, in the key order of PAY-2 and with absent values as null. Throws a
 * `ValidationError` for a field that is unknown or of the wrong type.
 */
export function encodeCreq(request: PaymentRequest): string {
  const checked: PaymentRequest = checkedInstance(REQUEST_CLASS, request, "creq.format");
  const { id, amount, unit, singleUse, mints, description, transports, nut10 } = checked;
  if (!U64.fits(amount ?? 0)) {
    const contrast = [U64.words, quote(amount)] as const;
    throw new ValidationError([finding("creq.format", "The amount is wrong", "/amount", contrast)]);
  }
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
  return REQUEST_PREFIX + base64url.encode(encode(members));
}

/** The request in a `creqA` or a `creqB` (PAY-1). Throws a `ValidationError`. */
export function decodeCreq(creq: string): PaymentRequest {
  return parseCreq(creq).request;
}

export function parseCreq(creq: string): ParsedRequest {
  try {
    const [members, hasTrailingBytes] = readMembers(asText(creq));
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
    mints: optional(members.get("m"), arrayOf(asText)),
    description: optional(members.get("d"), asText),
    transports: optional(members.get("t"), arrayOf(asTransport)),
    nut10: optional(members.get("nut10"), asCondition),
  };
}

function asTransport(value: unknown): Transport {
  const members = asMap(value);
  const tags = optional(members.get("g"), arrayOf(arrayOf(asText)));
  return { type: asText(members.get("t")), target: asText(members.get("a")), tags };
}

function asCondition(value: unknown): SpendingCondition {
  const members = asMap(value);
  const tags = optional(members.get("t"), arrayOf(arrayOf(asText)));
  return { kind: asText(members.get("k")), data: asText(members.get("d")), tags };
}

/** JavaScript wallets write CBOR's `undefined` for what is absent, and others write null. */
function optional<T>(value: unknown, read: (value: unknown) => T): T | undefined {
  return value === null || value === undefined ? undefined : read(value);
}

function arrayOf<T>(read: (value: unknown) => T): (value: unknown) => T[] {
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
