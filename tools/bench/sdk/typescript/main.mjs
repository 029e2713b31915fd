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

function cpuSeconds(items, passes) {
  const before = process.cpuUsage();
  assert(items.every(passes), "a candidate refused the corpus");
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** Candidates take turns on each slice, so that a busy spell costs each alike. The best counts. */
function race(candidates, slices) {
  const totals = {};
  for (let slice = 0; slice < slices; slice += 1) {
    const best = {};
    for (let round = 0; round < Number(rounds); round += 1) {
      for (const [name, [all, passes]] of Object.entries(candidates)) {
        const items = all.filter((_, index) => index % slices === slice);
        best[name] = Math.min(best[name] ?? Infinity, cpuSeconds(items, passes));
      }
    }
    for (const name in best) totals[name] = (totals[name] ?? 0) + best[name];
  }
  return totals;
}

function speed() {
  const signed = signatures.map((triple) => triple.map((hex) => Buffer.from(hex, "hex")));
  const full = [cases, ([, text]) => validate(text).valid];
  const bare = [signed, ([key, digest, sig]) => schnorr.verify(sig, digest, key)];
  const shape = [parsed, ([, event]) => hasShape(event)];
  const stock = [parsed, ([isValid, event]) => isValid(event)];
  // V8 takes many passes to optimise the code, and Ajv's is large.
  for (let pass = 0; pass < 20; pass += 1) {
    cpuSeconds(...shape);
    cpuSeconds(...stock);
  }
  cpuSeconds(...full);
  return { ...race({ full, signatures: bare }, 40), ...race({ shape, stock }, 1) };
}

const output = command === "speed" ? speed() : parsed.map(([isValid, event]) => isValid(event));
console.log(JSON.stringify(output));
