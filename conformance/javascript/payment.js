// spec/payment.md, "The payload"
import { parseJson, serialise } from "./json.js";
import { check } from "./schemas.js";

/** VAL-4. `new URL` would do more, such as dropping a default port. */
export const normaliseMint = (url) =>
  url.replace(/(?<!\/)\/+$/, "").replace(/^[^/]*:\/\/[^/]*/, (origin) => origin.toLowerCase());

/** PAY-4 */
export function readPayment(text) {
  const { value: payment, integer } = parseJson(text);
  check("payloads/payment.json", payment);
  const proofs = payment.proofs.map(({ id, secret, C, witness, dleq, p2pk_e }, index) => {
    const amount = String(integer("proofs", index, "amount"));
    // The schema's maximum is rounded to 2^64 when JavaScript reads it.
    check("values/u64.json", amount);
    return { amount, keyset_id: id, secret, signature: C, witness, dleq: dleqOf(dleq), p2pk_e };
  });
  return { offer_id: payment.id, mint: payment.mint, proofs };
}

export function writePayment({ offer_id, mint, proofs }) {
  return serialise({
    id: offer_id,
    memo: null,
    mint: normaliseMint(mint),
    unit: "sat",
    proofs: proofs.map((proof) => ({
      amount: BigInt(proof.amount),
      id: proof.keyset_id,
      secret: proof.secret,
      C: proof.signature,
      witness: proof.witness ?? undefined,
      dleq: dleqOf(proof.dleq),
      p2pk_e: proof.p2pk_e ?? undefined,
    })),
  });
}

const dleqOf = (dleq) => (dleq ? { e: dleq.e, s: dleq.s, r: dleq.r } : undefined);
