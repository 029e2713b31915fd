/** The CBOR of a payment request. As from `parseJson`, an integer is a bigint and a map a `Map`. */

import { type DecodeOptions, decodeSequence, type TagDecoder, type TagNumber } from "cbor2";

const MAX_DEPTH = 16;

/** A table of decoders that refuses every tag, as a request has no use for one. */
class NoTags extends Map<TagNumber, TagDecoder> {
  override get(): never {
    throw new Error("it holds a CBOR tag");
  }
}

const OPTIONS: DecodeOptions = {
  preferBigInt: true,
  tags: new NoTags(),
  // The library's own test for repeats compares bytes, and one key has several encodings.
  createObject(entries) {
    const map = new Map(entries.map(([key, value]) => [key, value]));
    if (map.size < entries.length) throw new Error("it repeats a key");
    return map;
  },
};

/** The first item, and whether more bytes follow it. Throws an `Error` that says what is wrong. */
export function readCbor(bytes: Uint8Array): [item: unknown, hasTrailingBytes: boolean] {
  const items = decodeSequence(bytes, OPTIONS);
  const item = items.next().value;
  checkDepth(item, 0);
  try {
    return [item, !items.next().done];
  } catch {
    return [item, true];
  }
}

function checkDepth(item: unknown, depth: number): void {
  if (depth > MAX_DEPTH) throw new Error("it nests too deeply");
  const parts = item instanceof Map ? [...item].flat() : item;
  if (Array.isArray(parts)) {
    for (const part of parts) checkDepth(part, depth + 1);
  }
}
