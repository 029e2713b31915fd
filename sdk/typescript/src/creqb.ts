/**
 * NUT-26: a payment request as entries of a one-byte tag, a two-byte length and a value, in
 * bech32m. A request is read into a map with NUT-18's keys, as CBOR would give it.
 */

import { bytesToNumberBE, numberToBytesBE } from "@noble/curves/utils.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { bech32, bech32m } from "@scure/base";
import { fromUtf8, toUtf8 } from "./text.js";

export const CREQB_PREFIX = "creqb";
const REQUEST = {
  id: 1,
  amount: 2,
  unit: 3,
  singleUse: 4,
  mint: 5,
  about: 6,
  transport: 7,
  lock: 8,
};
/** The tags inside a transport or a lock. `data` is a transport's target. */
const INNER = { kind: 1, data: 2, tags: 3 };
const TRANSPORTS = ["nostr", "post"];
const LOCKS = ["P2PK", "HTLC"];
/** The byte that stands for the unit sat, and for the first kind of transport or lock. */
const ZERO = Uint8Array.of(0);

/** The values of each tag, in order. Nothing reads the unknown ones. */
class Entries {
  readonly #values = new Map<number, Uint8Array[]>();

  constructor(data: Uint8Array) {
    for (let position = 0; position < data.length; ) {
      const tag = data[position] ?? 0;
      const value = sizedValue(data, position + 1, 2);
      const values = this.all(tag);
      values.push(value);
      this.#values.set(tag, values);
      position += 3 + value.length;
    }
  }

  all(tag: number): Uint8Array[] {
    return this.#values.get(tag) ?? [];
  }

  single(tag: number, size?: number): Uint8Array | undefined {
    const [value, repeat] = this.all(tag);
    if (repeat) throw new Error(`entry ${tag} is repeated`);
    if (value && size && value.length !== size)
      throw new Error(`entry ${tag} is not ${size} bytes`);
    return value;
  }

  text(tag: number): string | null {
    const value = this.single(tag);
    return value ? fromUtf8(value) : null;
  }

  kind(names: string[]): string | undefined {
    const value = this.single(INNER.kind);
    return value?.length === 1 ? names[value[0] ?? 0] : undefined;
  }

  /** Each tuple is strings that follow a length of one byte. */
  tuples(): string[][] {
    return this.all(INNER.tags).map((data) => {
      const tuple = [];
      for (let position = 0; position < data.length; ) {
        const value = sizedValue(data, position, 1);
        tuple.push(fromUtf8(value));
        position += 1 + value.length;
      }
      return tuple;
    });
  }
}

function sizedValue(data: Uint8Array, position: number, lengthSize: number): Uint8Array {
  const start = position + lengthSize;
  const end = start + Number(bytesToNumberBE(data.subarray(position, start)));
  if (end > data.length) throw new Error("an entry runs past the end");
  return data.subarray(start, end);
}

function mapOf(members: Record<string, unknown>): Map<string, unknown> {
  const isEmpty = (value: unknown) => Array.isArray(value) && value.length === 0;
  return new Map(Object.entries(members).map(([key, item]) => [key, isEmpty(item) ? null : item]));
}

/** Throws an `Error` that says what is wrong. */
export function readCreqB(text: string): Map<string, unknown> {
  const decoded = bech32m.decodeUnsafe(text, false);
  if (decoded?.prefix !== CREQB_PREFIX)
    throw new Error("it is not bech32m, or its checksum is wrong");
  const entries = new Entries(wholeBytes(decoded.words));
  const amount = entries.single(REQUEST.amount, 8);
  const unit = entries.text(REQUEST.unit);
  const singleUse = entries.single(REQUEST.singleUse, 1);
  const lock = entries.single(REQUEST.lock);
  return mapOf({
    i: entries.text(REQUEST.id),
    a: amount ? bytesToNumberBE(amount) : null,
    u: unit === "\0" ? "sat" : unit,
    s: singleUse ? singleUse[0] !== 0 : null,
    m: entries.all(REQUEST.mint).map(fromUtf8),
    d: entries.text(REQUEST.about),
    t: entries.all(REQUEST.transport).map((data) => readTransport(new Entries(data))),
    nut10: lock ? readLock(new Entries(lock)) : null,
  });
}

/** Bits that do not fill a last byte are padding, whatever they hold. Eight words are five bytes. */
function wholeBytes(words: number[]): Uint8Array {
  const padded = words.concat(Array(8 - (words.length % 8)).fill(0));
  return bech32m.fromWords(padded).subarray(0, Math.floor((words.length * 5) / 8));
}

function readTransport(entries: Entries): Map<string, unknown> {
  const kind = entries.kind(TRANSPORTS);
  const tags = entries.tuples();
  if (kind !== TRANSPORTS[0]) return mapOf({ t: kind, a: entries.text(INNER.data), g: tags });
  // The target is a bare key, and its relays travel as tags.
  const key = entries.single(INNER.data, 32);
  const relays = tags.filter(([name]) => name === "r").flatMap((tag) => tag.slice(1));
  const others = tags.filter(([name]) => name !== "r");
  return mapOf({ t: kind, a: key && nprofile(key, relays), g: others });
}

function readLock(entries: Entries): Map<string, unknown> {
  return mapOf({ k: entries.kind(LOCKS), d: entries.text(INNER.data), t: entries.tuples() });
}

/** A public key and its relays as an nprofile (NIP-19). */
export function nprofile(pubkey: Uint8Array, relays: string[] = []): string {
  const relayEntries = relays.map((relay) => entry(1, toUtf8(relay), 1));
  const data = concatBytes(entry(0, pubkey, 1), ...relayEntries);
  return bech32.encode("nprofile", bech32.toWords(data), false);
}

/** A claim's request, in lower case. It is in sat, for one use, with one transport to a key. */
export function writeCreqB(
  terms: { id: string; amount: bigint; mints: readonly string[] },
  seller: Uint8Array,
  tags: readonly (readonly string[])[],
): string {
  const tuples = tags.map((tag) => concatBytes(...tag.map((text) => sized(toUtf8(text), 1))));
  const transport = concatBytes(
    entry(INNER.kind, ZERO),
    entry(INNER.data, seller),
    ...tuples.map((tuple) => entry(INNER.tags, tuple)),
  );
  const data = concatBytes(
    entry(REQUEST.id, toUtf8(terms.id)),
    entry(REQUEST.amount, numberToBytesBE(terms.amount, 8)),
    entry(REQUEST.unit, ZERO),
    entry(REQUEST.singleUse, Uint8Array.of(1)),
    ...terms.mints.map((mint) => entry(REQUEST.mint, toUtf8(mint))),
    entry(REQUEST.transport, transport),
  );
  return bech32m.encode(CREQB_PREFIX, bech32m.toWords(data), false);
}

function entry(tag: number, value: Uint8Array, lengthSize = 2): Uint8Array {
  return concatBytes(Uint8Array.of(tag), sized(value, lengthSize));
}

function sized(value: Uint8Array, lengthSize: number): Uint8Array {
  return concatBytes(numberToBytesBE(value.length, lengthSize), value);
}
