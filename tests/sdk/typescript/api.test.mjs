// What the conformance vectors cannot ask: objects as input, and callers with no compiler.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as mobee from "mobee-wire";
import { finalizeEvent, getPublicKey, nip19, verifyEvent } from "nostr-tools";

const key = mobee.generateSecretKey();
const pubkey = mobee.getPublicKey(key);
const other = mobee.getPublicKey(mobee.generateSecretKey());
const id = "11".repeat(32);
const offer = { type: "offer", task: "Say hello.", amount: 21n, deadline: 4_000_000_000n };
const award = { type: "award", offerId: id, claimId: id, buyer: pubkey, seller: other };
const rules = (verdict) => verdict.findings.map(({ rule, pointer }) => `${rule} ${pointer}`);

test("an amount of 64 bits loses nothing", () => {
  for (const amount of [2n ** 53n + 1n, 2n ** 64n - 1n]) {
    assert.equal(
      mobee.decode(JSON.stringify(mobee.sign({ ...offer, amount }, key))).amount,
      amount,
    );
    const mints = ["https://mint.example"];
    const request = mobee.claimRequest({ offerId: id, amount, mints, seller: pubkey });
    assert.equal(mobee.decodeCreq(mobee.encodeCreq(request)).amount, amount);
    const proofs = [{ amount, keysetId: "00ab", secret: "s", signature: `02${pubkey}` }];
    const json = mobee.encodePayment({ offerId: id, mint: mints[0], proofs });
    assert.equal(mobee.decodePayment(json).proofs[0].amount, amount);
  }
});

test("an amount that is inexact or out of range is refused", () => {
  for (const amount of [2 ** 53, 1.5, "21", -1n, 2n ** 64n, Number.NaN, undefined]) {
    assert.throws(() => mobee.sign({ ...offer, amount }, key), mobee.ValidationError);
    assert.throws(() => mobee.jobHash({ offerId: id, task: "x", amount }), TypeError);
  }
});

test("no field is lost in silence", () => {
  assert.throws(
    () => mobee.encode({ ...offer, selller: other }),
    /selller.* seller .*an unknown field/,
  );
  assert.throws(() => mobee.encode({ ...offer, createdAt: 5 }), /createdAt.*an unknown field/);
  assert.throws(() => mobee.encode({ ...offer, free: true }), /free would not be read back/);
  assert.throws(() => mobee.encode({ ...offer, task: "\ud800" }), /task is wrong/);
  assert.throws(() => mobee.encode({ ...offer, task: "x".repeat(2 ** 20) }), /event.too-large/);
  assert.throws(() => mobee.encode(offer, { createdAt: 1.5 }), /event.shape at \/created_at/);
});

test("a message is signed only by its author, in a profile that is written", () => {
  assert.throws(() => mobee.sign({ ...award, buyer: other, seller: pubkey }, key), /tag.author/);
  assert.throws(() => mobee.sign(offer, key, { profile: "mobee-dvm" }), /only read/);
  assert.throws(() => mobee.sign(offer, key, { profile: "constructor" }), /no profile/);
  assert.throws(() => mobee.sign({ ...award, type: "award-or-accept" }, key), /no message/);
});

test("a decoded message is written again in its own profile", () => {
  const event = mobee.sign(award, key, { profile: "maxplayer-1", createdAt: 5 });
  assert.equal(mobee.sign(mobee.decode(event), key, { createdAt: 5 }).id, event.id);
});

test("each form of a key signs alike, and a wrong one is not quoted", () => {
  assert.equal(getPublicKey(key), pubkey);
  for (const form of [Buffer.from(key).toString("hex"), nip19.nsecEncode(key)]) {
    assert.equal(mobee.getPublicKey(form), pubkey);
    assert.throws(
      () => mobee.sign(offer, `${form}0`),
      (error) => error instanceof TypeError && !error.message.includes(form),
    );
  }
  assert.throws(() => mobee.getPublicKey(nip19.npubEncode(pubkey)), TypeError);
});

test("events go to and from nostr-tools, whose mark of a verified event is not trusted", () => {
  assert(verifyEvent(mobee.sign(offer, key)));
  const theirs = finalizeEvent(mobee.encode(offer), key);
  assert.equal(mobee.decode(theirs, { strict: true }).task, offer.task);
  theirs.created_at += 1;
  assert.deepEqual(rules(mobee.validate(theirs)), ["event.id /id"]);
  assert(mobee.validate(theirs, { verify: false }).valid);
});

test("any value as an event gets a verdict", () => {
  const event = mobee.sign(offer, key);
  const circular = {};
  circular.self = circular;
  const values = [undefined, null, 1.5, -1n, "", "\ud800", [[]], [null], new Array(2), circular];
  for (const value of [...values, Symbol(), () => {}, Uint8Array.of(255), "[".repeat(100_000)]) {
    assert.equal(mobee.validate(value).valid, false);
    for (const name of Object.keys(event)) {
      assert.equal(mobee.validate({ ...event, [name]: value ?? 0.5, sig: id + id }).valid, false);
    }
  }
  assert(mobee.validate(Buffer.from(`\ufeff${JSON.stringify(event)}`)).valid);
  assert.deepEqual(rules(mobee.validate({ ...event, x: 1 }, { strict: true })), [
    "canonical.form /x",
  ]);
});

test("a finding is safe to print", () => {
  const template = mobee.encode(offer);
  template.tags[2][1] = "\x1b[2J\u202e\x9b".repeat(100);
  const [{ message }] = mobee.validate(mobee.signEvent(template, key)).findings;
  assert.match(message, /^[ -~…]{1,500}$/);
});
