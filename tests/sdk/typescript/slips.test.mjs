// The slips of a caller who has no compiler. None may pass in silence, or end in a library's error.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import * as mobee from "mobee-wire";
import { nip19 } from "nostr-tools";

const key = mobee.generateSecretKey();
const pubkey = mobee.getPublicKey(key);
const id = "11".repeat(32);
const offer = { type: "offer", task: "Say hello.", amount: 21n, deadline: 4_000_000_000n };
const event = mobee.sign(offer, key);
const forged = { ...event, sig: id + id };
const version2 = { profile: "maxplayer-2" };
const claim = { offerId: id, amount: 21n, mints: ["https://mint.example"], seller: pubkey };
const work = { jobHash: id, mode: "from-scratch", files: 1, bytes: 3 };
const parties = { offerId: id, buyer: pubkey, seller: pubkey };
const receipt = { ...parties, jobHash: id, amount: 21n, deliveryHash: id, deliveryKind: "fork" };

/** Each case is a call, and what its error must say. */
function assertRefused(name, cases) {
  for (const [call, message] of cases) assert.throws(call, { name, message }, String(call));
}

test("a wrong option is refused, and does not give the default", () => {
  assertRefused("TypeError", [
    [() => mobee.sign(offer, key, "maxplayer-1"), /^options must be an object/],
    [() => mobee.validate(event, "maxplayer-1"), /^options must be an object/],
    [() => mobee.jobHash({ ...offer, offerId: id }, "maxplayer-2"), /^options must be an object/],
    [() => mobee.subscription("seller-offers", version2), /^pubkey must be 64/],
    [() => mobee.sign(offer, key, { created_at: 5 }), /^created_at is spelled createdAt/],
    [() => mobee.validate(forged, { verify: 0 }), /^verify must be true or false/],
  ]);
});

test("null is an absent option, so it does not turn the check of the signature off", () => {
  assert.equal(mobee.validate(forged, { verify: null }).valid, false);
  assert.equal(mobee.validate(event, { profile: null }).valid, true);
  assert.equal([event, event].map(mobee.decode).length, 2);
  assert.equal(mobee.sign(offer, key, { createdAt: 5n }).created_at, 5);
});

test("no filter, hash, signature or file is made from a wrong argument", () => {
  const { text } = mobee.sentinel(work);
  assertRefused("TypeError", [
    [() => mobee.probe("award", { offerId: id, buyer: pubkey }), /^author must be 64/],
    [() => mobee.subscription("seller-payments"), /^pubkey must be 64/],
    [() => mobee.jobHash({ offerId: "abcd" }, version2), /^offerId must be 64/],
    [() => mobee.receiptPreimage({ ...receipt, creq_hash: id }), /^creq_hash is spelled creqHash/],
    [() => mobee.receiptPreimage({ ...receipt, deliveryKind: "git" }), /"fork" in place of "git"/],
    [() => mobee.creqHash("\ud800"), /^creq must be/],
    [() => mobee.cosign(id, key), /^preimage must be a Uint8Array/],
    [() => mobee.verifyCosignature(id, id + id, pubkey), /^preimage must be a Uint8Array/],
    [() => mobee.contentCommitment("aa", key), /^nonce must be 64/],
    [() => mobee.claimRequest({ ...claim, offerId: undefined }), /^offerId must be 64/],
    [() => mobee.claimRequest({ ...claim, mints: claim.mints[0] }), /^mints must be an array/],
    [() => mobee.claimRequest({ ...claim, mints: [] }), /^mints must be an array/],
    [() => mobee.sentinel({ ...work, files: ["a", "b"] }), /^files must be an integer/],
    [() => mobee.sentinel({ ...work, mode: "a\nb" }), /^mode must be one line/],
    [() => mobee.sentinelFits(text, { offerId: pubkey, jobHash: "" }), /^jobHash must be 64/],
    [() => mobee.sentinelFits(text, { jobHash: id }), /^offerId must be 64/],
    [() => mobee.checkContent(mobee.decode(event), "{}"), /^envelope must be what/],
  ]);
  assertRefused("ValidationError", [
    [() => mobee.signEvent({ kind: 1, tags: [], content: "" }, key), /event.shape at \/created_at/],
    [() => mobee.eventId(mobee.encode(offer)), /event.shape at \/pubkey/],
    [() => mobee.encodeCreq(claim), /creq.format at \/offerId/],
    [() => mobee.encodeCreq({ id: "\ud800" }), /creq.format at \/id/],
    [() => mobee.encodeCreq({ amount: 2n ** 64n }), /creq.format at \/amount/],
    [() => mobee.encode({ ...offer, capabilities: [1] }), /tag.value at \/capabilities\/0/],
    [() => mobee.encode({ ...offer, free: true }), /tag.value at \/free/],
  ]);
});

test("what reads the wire throws a ValidationError for any value, as a peer may have sent it", () => {
  for (const read of [mobee.decode, mobee.decodeCreq, mobee.decodePayment, mobee.unpackContent]) {
    for (const value of [undefined, null, 5, {}, []]) {
      assert.throws(() => read(value), { name: "ValidationError", message: /expected|in place/ });
    }
  }
});

test("each function answers any arguments with a result or with an error of its own", () => {
  const values = [undefined, null, 5, "seller-offers", "award", id, key, [], {}, event, receipt];
  const isOwn = / must be |^The profile |^There is no profile /;
  for (const [name, call] of Object.entries(mobee)) {
    if (typeof call !== "function" || call === mobee.ValidationError) continue;
    for (const [first, second] of values.flatMap((one) => values.map((other) => [one, other]))) {
      try {
        call(first, second);
      } catch (error) {
        if (!(error instanceof mobee.ValidationError)) assert.match(error.message, isOwn, name);
      }
    }
  }
});

test("an error says what there is, in place of what there is not", () => {
  assertRefused("RangeError", [
    [() => mobee.encode({ type: "reject" }), /write it under maxplayer-1 or maxplayer-2/],
    [() => mobee.encode({ type: "Offer" }), /expected offer or claim/],
    [() => mobee.subscription("offers", pubkey), /expected .* seller-offers/],
  ]);
  const close = { type: "follow-up", status: "close", offerId: id, seller: pubkey, job: id };
  assert.throws(() => mobee.encode(close, version2), /read back under maxplayer-2/);
});

test("an error shows neither a misplaced secret key nor a control character", () => {
  const hex = Buffer.from(key).toString("hex");
  const nsec = nip19.nsecEncode(key);
  const shown = RegExp(`${hex}|${nsec}|"0":${key[0]}|\\p{Cc}`, "u");
  for (const field of [{ key: hex }, { seller: nsec }, { seller: key }, { "\x1b[2J": 1 }]) {
    assert.throws(
      () => mobee.encode({ ...offer, ...field }),
      (error) => error instanceof mobee.ValidationError && !shown.test(error.message),
    );
  }
});

test("a change to what was given or returned does not reach the tables or a signed event", () => {
  assert.throws(() => Object.assign(mobee.profiles["mobee-0"].kinds, { award: 1 }), TypeError);
  const template = mobee.encode(offer);
  const signed = mobee.signEvent(template, key);
  template.tags[0][1] = "Say goodbye.";
  assert.deepEqual(mobee.checkEnvelope(signed), []);
});

test("bytes may come from another realm, as they do under Jest", () => {
  const foreign = (text) => runInNewContext("Uint8Array").from(Buffer.from(text));
  assert.equal(mobee.decode(foreign(JSON.stringify(event))).id, event.id);
  const commitment = mobee.contentCommitment(id, Buffer.from("{}"));
  assert.equal(mobee.contentCommitment(id, foreign("{}")), commitment);
});
