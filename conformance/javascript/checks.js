// The checks that a manifest lists under `x-checks` (spec/schemas.md, "Checks").
import { isDeepStrictEqual } from "node:util";
import { checkPublicAnswer } from "./content.js";
import { checkRequest } from "./creq.js";
import { isAscending } from "./keywords.js";
import { present } from "./layout.js";
import { checkExactRequest } from "./private-creq.js";
import { demand } from "./schemas.js";
import { preimage, verifyCosignature } from "./signatures.js";

// A check does not give its severity. These are MSG-6, MSG-7 and SIG-4, which refuse nothing.
const WARNINGS = ["offer.deadline", "execution.total", "receipt.unverifiable"];

/** A reading is the `profile`, `form`, `event`, `fields` and `level` of one event. */
export function runChecks(reading) {
  const { form, event, fields, level } = reading;
  const root = { ...fields, author: event.pubkey, created_at: String(event.created_at), event };
  const at = (path) => valueAt(root, path);
  const holds = ({ field, values }) =>
    values ? values.map(String).includes(at(field)) : at(field) !== undefined;
  for (const check of form.checks) {
    const { type, rule, problem, field, others = [], when = [], unless = [] } = check;
    if (WARNINGS.includes(rule) || (check.writers && level !== "writer")) continue;
    if (!when.every(holds) || unless.some(holds)) continue;
    const passed = TYPES[type](at(field), others.map(at), check, { ...reading, at });
    demand(passed, `${rule}: ${problem}`);
  }
}

function valueAt(root, path) {
  const step = (value, name) => (typeof value === "string" ? value.split(":") : value)?.[name];
  const value = path.split(".").reduce(step, root);
  return present(value) ? value : undefined;
}

const total = (numbers) => numbers.reduce((sum, each) => sum + BigInt(each ?? 0), 0n);

const TYPES = {
  present: (value) => value !== undefined,
  together: (value, others) => present(value) === others.some(present),
  same: (value, [other], { choices }) =>
    isDeepStrictEqual(value, !choices || choices.includes(other) ? other : undefined),
  differ: (value, [other]) => !isDeepStrictEqual(value, other),
  after: (value, [other]) => BigInt(value) > BigInt(other),
  sum: (value, others, { number }) => BigInt(value) === total([number, ...others]),
  "one-of": (value, _, { choices }) => value === undefined || choices.includes(value),
  only: (value, _, { choices }) => value === undefined || isDeepStrictEqual(value, choices),
  length: (value, _, { number }) => value.length === number,
  ascending: (list = []) => isAscending(list),
  repository: (url, others) => url.replace(/\.git$/, "").endsWith(`/${others.join("/")}`),
  "tag-count": ({ tags }, _, { number }) => tags.length <= number,
  "element-size": ({ tags }, _, { number }) =>
    tags.flat().every((element) => Buffer.byteLength(element) <= number),

  signature(sig, [signer], { preimage: name, terms = {} }, { profile, fields, at }) {
    const renamed = Object.entries(terms).map(([term, path]) => [term, at(path)]);
    const signed = preimage(profile, name, { ...fields, ...Object.fromEntries(renamed) });
    return verifyCosignature(signed, signer, sig);
  },

  /** REV-2. The payload's schema has checked the labels and the range. */
  scores(results = [], _, { choices: [classifier] }) {
    const names = results.map((result) => result.classifier);
    if (new Set(names).size < names.length || !names.includes(classifier)) return false;
    const { label, probabilities } = results[names.indexOf(classifier)];
    const { safe, unsafe } = probabilities;
    return Math.abs(safe + unsafe - 1) <= 1e-6 && probabilities[label] === Math.max(safe, unsafe);
  },

  // The rest refuse with a closer reason of their own.
  request(creq, [eventId]) {
    checkRequest(creq, eventId);
    return true;
  },
  "exact-request"(creq, [eventId], _, { event }) {
    checkRequest(creq, eventId);
    checkExactRequest(creq, event.pubkey);
    return true;
  },
  envelope(_value, _others, _check, reading) {
    checkPublicAnswer(reading);
    return true;
  },
};
