// spec/signatures.md
import { createHash } from "node:crypto";
import { schnorr } from "@noble/curves/secp256k1";
import { hex } from "@scure/base";
import { serialise } from "./json.js";
import { fill } from "./schemas.js";

export const hash = (text) => createHash("sha256").update(text).digest("hex");

/** What a profile hashes for its `job`, `receipt`, `contribution` or `commitment`. */
export function preimage(profile, name, terms) {
  const layout = profile.manifest["x-preimages"][name];
  const values = { ...terms, domain: layout["x-domain"] };
  if (layout["x-text"]) return fill(layout["x-text"], values);
  const items = (layout["x-array"] ?? layout["x-bytes"]).flatMap((item) => {
    const [, term, optional] = item.match(/^\{(\w+)(\?)?\}$/) ?? [];
    if (!term) return [item];
    if (optional && values[term] == null) return [];
    const type = layout["x-terms"][term]?.type;
    if (type === "hex") return [hex.decode(values[term])];
    return [type === "u64" ? BigInt(values[term]) : values[term]];
  });
  return layout["x-array"] ? serialise(items) : Buffer.concat(items.map(bytesOf));
}

function bytesOf(item) {
  if (typeof item !== "bigint") return Buffer.from(item);
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64BE(item);
  return bytes;
}

export const cosign = (text, secretKey) => hex.encode(schnorr.sign(hash(text), secretKey));

export const verifyCosignature = (text, pubkey, sig) => schnorr.verify(sig, hash(text), pubkey);
