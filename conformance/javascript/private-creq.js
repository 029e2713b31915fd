// PRV-4: the exact form of a private job's payment request.
import { nprofileEncode, decode as nip19 } from "nostr-tools/nip19";
import { bech32Records, cborMap, PREFIX, readRequest, records } from "./creq.js";
import { normaliseMint } from "./payment.js";
import { check, decoding, demand } from "./schemas.js";

/** The request has passed PAY-3 already. */
export function checkExactRequest(creq, author) {
  const request = decoding("PRV-4", () => (creq.startsWith(PREFIX) ? fromCbor : fromBech32)(creq));
  check("payloads/payment-request.json", request);
  const { type, data } = decoding("PRV-4", () => nip19(request.t[0].a));
  demand(type === "nprofile" && data.pubkey === author, "PRV-4: the transport is not the author's");
  demand(data.relays.length === 0, "PRV-4: the transport names a relay");
  const mints = request.m.map((mint) => normaliseMint(mint).replace(DEFAULT_PORT, "$1"));
  demand(new Set(mints).size === mints.length, "PRV-4: a mint is repeated");
}

const DEFAULT_PORT = /^(https:\/\/[^/]*):443(?=\/|$)/;

function fromCbor(creq) {
  demand(!/[+/]/.test(creq), "the alphabet is not the URL-safe one");
  return plain(cborMap(creq));
}

/** CBOR as the JSON that a validator takes. PAY-1 has seen that the amount fits 64 bits. */
function plain(value) {
  if (typeof value === "bigint") return Number(value);
  if (Array.isArray(value)) return value.map(plain);
  if (!(value instanceof Map)) return value ?? null;
  return Object.fromEntries(
    [...value].map(([key, item]) => {
      demand(typeof key === "string", "a key is not text");
      return [key, plain(item)];
    }),
  );
}

const typesOf = (entries) => entries.map(([type]) => type).join();

function fromBech32(creq) {
  const entries = bech32Records(creq);
  demand(/^1,2,3,4(,5)+,7$/.test(typesOf(entries)), "an entry is unknown, absent or out of order");
  const { id, amount, unit, single_use, mints } = readRequest(creq);
  const t = [transportOf(entries.at(-1)[1])];
  return { i: id, a: Number(amount), u: unit, s: single_use, m: mints, t };
}

/** NUT-26 gives a transport records of its own: 1 its kind, 2 its key and 3 a tag or a relay. */
function transportOf(bytes) {
  const entries = records(bytes);
  demand(typesOf(entries) === "1,2,3", "the transport is not a kind, a key and one tag");
  const [kind, key, tag] = entries.map(([, value]) => value);
  // Kind 0 is Nostr. Each string of a tag follows a byte that holds its length.
  demand(kind.toString() === "\x00" && tag.toString() === "\x01n\x0217", "it is not by NIP-17");
  return { t: "nostr", a: nprofileEncode({ pubkey: key.toString("hex") }), g: [["n", "17"]] };
}
