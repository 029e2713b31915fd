// The TypeScript SDK beside Ajv and @noble/curves.
//
//   run schemas FILE        prints Ajv's verdict on each case
//   run speed FILE ROUNDS   prints the best CPU seconds of each candidate
//
// FILE has `schemas` by name, `cases` as pairs of a schema's name and an event's JSON, and for
// `speed` also `signatures`, each a key, a digest and a signature in hex.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { schnorr } from "@noble/curves/secp256k1.js";
import Ajv from "ajv/dist/2020.js";
import { readEnvelope } from "../../../../sdk/typescript/dist/event.js";
import { validate } from "../../../../sdk/typescript/dist/index.js";
import { pickForm } from "../../../../sdk/typescript/dist/profiles.js";
import { readLayout } from "../../../../sdk/typescript/dist/reader.js";

const [command, path, rounds] = process.argv.slice(2);
const { schemas, cases, signatures } = JSON.parse(readFileSync(path, "utf8"));

const ajv = new Ajv({ strictTuples: false, strictTypes: false });
const validators = new Map(
  Object.entries(schemas).map(([name, each]) => [name, ajv.compile(each)]),
);
const parsed = cases.map(([name, text]) => [validators.get(name), JSON.parse(text)]);

/** All that a schema checks. Unlike Ajv, it also has to find the form, and it builds the message. */
function hasShape(value) {
  const { event, findings } = readEnvelope(value, { verify: false, strict: false });
  return findings.length === 0 && readLayout(pickForm(event).form, event).findings.length === 0;
}

function cpuSeconds(work) {
  const before = process.cpuUsage();
  assert(work(), "a candidate refused the corpus");
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function speed() {
  const signed = signatures.map((triple) => triple.map((hex) => Buffer.from(hex, "hex")));
  const candidates = {
    full: () => cases.every(([, text]) => validate(text).valid),
    signatures: () => signed.every(([key, digest, sig]) => schnorr.verify(sig, digest, key)),
    shape: () => parsed.every(([, event]) => hasShape(event)),
    stock: () => parsed.every(([isValid, event]) => isValid(event)),
  };
  // Ajv's code is large, and V8 takes many passes to optimise it.
  for (let pass = 0; pass < 20; pass += 1) assert(candidates.shape() && candidates.stock());
  const best = {};
  for (let round = 0; round < Number(rounds); round += 1) {
    for (const [name, work] of Object.entries(candidates)) {
      best[name] = Math.min(best[name] ?? Infinity, cpuSeconds(work));
    }
  }
  return best;
}

const output = command === "speed" ? speed() : parsed.map(([isValid, event]) => isValid(event));
console.log(JSON.stringify(output));
