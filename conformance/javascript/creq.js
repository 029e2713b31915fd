// spec/payment.md, "The request"
import { base64url, base64urlnopad, bech32m } from "@scure/base";
import * as cbor from "cborg";
import { nprofileEncode } from "nostr-tools/nip19";
import { utf8 } from "./json.js";
import { normaliseMint } from "./payment.js";
import { check, decoding, demand } from "./schemas.js";

export const PREFIX = "creqA";

/** PAY-2 */
export function writeRequest({ offer_id, amount, mints, seller }) {
  const transport = { t: "nostr", a: nprofileEncode({ pubkey: seller }), g: [["n", "17"]] };
  return spell({ id: offer_id, amount, mints }, [transport]);
}

function spell({ id, amount, mints }, t) {
  const m = mints.map(normaliseMint);
  const request = { i: id, a: BigInt(amount), u: "sat", s: true, m, d: null, t };
  return PREFIX + base64url.encode(cbor.encode(request, { mapSorter: null }));
}

/** Whether a request is as PAY-2 writes it. Another transport only draws a warning. */
export function isWriterForm(creq) {
  if (!creq.startsWith(PREFIX)) return false;
  return creq === spell(readRequest(creq), cborMap(creq).get("t"));
}

/** PAY-1 */
export const readRequest = (creq) =>
  decoding("PAY-1", () => (creq.startsWith(PREFIX) ? readCbor(cborMap(creq)) : readBech32(creq)));

/** PAY-3 and SES-3. The id is that of the offer or, in a later turn, of the follow-up. */
export function checkRequest(creq, eventId) {
  const { id, amount, unit, mints } = readRequest(creq);
  demand(id === eventId, "PAY-3: the request is for another event");
  demand(amount !== undefined && unit === "sat", "PAY-3: the request has no amount in sat");
  demand(mints?.length > 0, "PAY-3: the request names no mint");
  for (const mint of mints) check("values/mint-url.json", mint);
}

const isText = (value) => typeof value === "string";
const isCount = (value) => (typeof value === "bigint" || Number.isInteger(value)) && value >= 0;

// A decoded float would pass for an integer, and no known key takes one.
class FloatsAsNaN extends cbor.Tokenizer {
  next() {
    const token = super.next();
    return token.type === cbor.Type.float ? new cbor.Token(token.type, NaN) : token;
  }
}

export function cborMap(creq) {
  const urlSafe = creq.slice(PREFIX.length).replaceAll("+", "-").replaceAll("/", "_");
  const bytes = (urlSafe.endsWith("=") ? base64url : base64urlnopad).decode(urlSafe);
  const tokenizer = new FloatsAsNaN(bytes, { allowBigInt: true, strictUtf8: true });
  const map = cbor.decode(bytes, { tokenizer, useMaps: true, rejectDuplicateMapKeys: true });
  demand(map instanceof Map, "the CBOR is not a map");
  return map;
}

function readCbor(map) {
  const take = (key, isRight) => {
    const value = map.get(key) ?? undefined;
    demand(value === undefined || isRight(value), `${key} has the wrong type`);
    return value;
  };
  take("t", Array.isArray);
  return {
    id: take("i", isText),
    amount: take("a", isCount)?.toString(),
    unit: take("u", isText),
    single_use: take("s", (value) => typeof value === "boolean"),
    mints: take("m", (value) => Array.isArray(value) && value.every(isText)),
    description: take("d", isText),
  };
}

function sized(bytes, length) {
  demand(bytes.length === length, `a record has ${bytes.length} bytes, not ${length}`);
  return bytes;
}

const MINT = 5;

// NUT-26's records, by type.
const RECORDS = {
  1: (value) => ({ id: utf8(value) }),
  2: (value) => ({ amount: sized(value, 8).readBigUInt64BE().toString() }),
  3: (value) => ({ unit: value.length === 1 && value[0] === 0 ? "sat" : utf8(value) }),
  4: (value) => ({ single_use: sized(value, 1)[0] !== 0 }),
  [MINT]: (value, { mints = [] }) => ({ mints: [...mints, utf8(value)] }),
  6: (value) => ({ description: utf8(value) }),
};

function readBech32(creq) {
  const fields = {};
  const seen = new Set();
  for (const [type, value] of bech32Records(creq)) {
    if (!RECORDS[type]) continue;
    demand(type === MINT || !seen.has(type), `a record of type ${type} is repeated`);
    seen.add(type);
    Object.assign(fields, RECORDS[type](value, fields));
  }
  return fields;
}

export function bech32Records(creq) {
  // A request is longer than bech32's usual limit.
  const { prefix, words } = bech32m.decode(creq, false);
  demand(prefix === "creqb", "the prefix is neither creqA nor creqb");
  return records(Buffer.from(bech32m.fromWords(words)));
}

/** Each record is a byte of type, two bytes of length, and the value. */
export function records(bytes) {
  const found = [];
  for (let rest = bytes; rest.length > 0;) {
    const length = rest.readUInt16BE(1);
    found.push([rest[0], sized(rest.subarray(3, 3 + length), length)]);
    rest = rest.subarray(3 + length);
  }
  return found;
}
