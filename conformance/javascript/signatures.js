// spec/signatures.md
import { createHash } from "node:crypto";
import { schnorr } from "@noble/curves/secp256k1";
import { hex } from "@scure/base";
import { serialise } from "./json.js";
import { fill, resolve } from "./schemas.js";

export const hash = (text) => createHash("sha256").update(text).digest("hex");

/** SIG-1 */
export const jobHash = (terms) => hash(fill(resolve("preimages/job.json")["x-text"], terms));

/** SIG-3 and SIG-5: the serialised array of a profile's `receipt` or `contribution`. */
export function preimage(profile, name, terms) {
  const { "x-array": items, "x-domain": domain } = profile.manifest["x-preimages"][name];
  const values = { ...terms, domain };
  const array = items.flatMap((item) => {
    const [, field, optional] = item.match(/^\{(\w+)(\?)?\}$/) ?? [];
    if (!field) return [item];
    if (optional && values[field] == null) return [];
    return [field === "amount" ? BigInt(values.amount) : values[field]];
  });
  return serialise(array);
}

export const cosign = (text, secretKey) => hex.encode(schnorr.sign(hash(text), secretKey));

export const verifyCosignature = (text, pubkey, sig) => schnorr.verify(sig, hash(text), pubkey);
