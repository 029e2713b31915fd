/** Whether the payment request in a claim or a result is one that a buyer can pay. */

import { hexToBytes } from "@noble/hashes/utils.js";
import { isSame } from "./classes.js";
import {
  encodeCreq,
  normaliseMint,
  type ParsedRequest,
  type PaymentRequest,
  parseCreq,
  writtenRequest,
} from "./creq.js";
import { writeCreqB } from "./creqb.js";
import { attempt, type Finding, finding, quote, ValidationError } from "./findings.js";
import type { RuleId } from "./generated/messages.js";
import { REQUEST, REQUEST_PREFIX } from "./generated/wire.js";
import { ShapeReader, toJsonValue } from "./shapes.js";

const UNIT = (toJsonValue(REQUEST, {}) as Map<string, unknown>).get("u");

function flaw(rule: RuleId, predicate: string, expected: string, actual: string): Finding {
  return finding(rule, `The payment request ${predicate}`, "", [expected, actual]);
}

/** What is known of a request's message. A message that is only being encoded has no seller yet. */
interface Context {
  wantedId: unknown;
  seller: string;
  exact: boolean;
}

/** The reader-level findings of a request. */
export function requestFindings(creq: string, context: Context): readonly Finding[] {
  const parsed = attempt(() => parseCreq(creq));
  if (parsed instanceof ValidationError) return parsed.findings;
  const findings = [...termFindings(parsed.request, context.wantedId)];
  if (findings.length > 0 || !context.exact) return findings;
  return [...formFindings(creq, parsed, context.seller)];
}

/** What every job refuses in a request (PAY-3). */
function* termFindings(request: PaymentRequest, wantedId: unknown): Generator<Finding> {
  const { id, amount, unit, mints = [] } = request;
  if (wantedId !== undefined && id !== wantedId) {
    yield flaw("creq.offer", "is for another job or turn", quote(wantedId), quote(id));
  }
  if (amount === undefined) yield flaw("creq.terms", "has no amount", "the offer's amount", "none");
  if (unit !== UNIT) yield flaw("creq.terms", "is in another unit", quote(UNIT), quote(unit));
  if (mints.length === 0) yield flaw("creq.terms", "names no mint", "one mint or more", "none");
  const bare = mints.find(lacksScheme);
  if (bare !== undefined) {
    yield flaw("creq.terms", "names a mint that has no scheme", "a mint URL", quote(bare));
  }
}

function lacksScheme(mint: string): boolean {
  return !mint.includes("://");
}

/** What a private job refuses in a request, and a public one lets pass (PRV-4). */
function* formFindings(creq: string, parsed: ParsedRequest, seller: string): Generator<Finding> {
  const isCreqA = creq.startsWith(REQUEST_PREFIX);
  if (isCreqA && /[+/]/.test(creq)) {
    yield flaw("creq.exact", "is in another alphabet", "URL-safe base64", '"+" or "/"');
  }
  if (parsed.hasTrailingBytes) {
    yield flaw("creq.exact", "goes on after its map", "no more bytes", "some");
  }
  const reader = new ShapeReader();
  reader.read(REQUEST, new Map([...parsed.members].map(([key, value]) => [key, value ?? null])));
  if (reader.faults.length > 0) {
    yield* reader.findings("creq.exact", "The payment request");
    return;
  }
  const { id = "", amount = 0n, mints = [], transports = [] } = parsed.request;
  if (new Set(mints.map(privateMint)).size < mints.length) {
    yield flaw("creq.exact", "names a mint twice", "distinct mints", quote(mints));
  }
  if (!seller) return;
  const misdirected = transportFindings("creq.exact", parsed.request, seller);
  yield* misdirected;
  if (misdirected.length > 0 || isCreqA) return;
  const emitted = writeCreqB({ id, amount, mints }, hexToBytes(seller), transports[0]?.tags ?? []);
  if (emitted !== creq.toLowerCase()) {
    yield flaw("creq.exact", "is not in NUT-26's own form", emitted, quote(creq, 600));
  }
}

/** A mint as a private job compares it: normalised, and without the default port of https. */
function privateMint(url: string): string {
  return normaliseMint(url).replace(/^([^/]*\/\/[^/]*):443(?=\/|$)/, "$1");
}

function transportFindings(rule: RuleId, request: PaymentRequest, seller: string): Finding[] {
  const { transports } = writtenRequest({ offerId: "", amount: 0n, mints: [], seller });
  if (isSame(request.transports, transports)) return [];
  const contrast = [quote(transports, 200), quote(request.transports, 200)] as const;
  return [flaw(rule, "does not lead to its seller", ...contrast)];
}

/** How a request differs from the one that a writer emits for the same terms (PAY-2). */
export function writtenRequestFindings(creq: string, seller: string): Finding[] {
  const parsed = attempt(() => parseCreq(creq));
  // The reader level has reported both of these.
  if (parsed instanceof ValidationError || parsed.request.mints?.some(lacksScheme)) return [];
  const { id, amount, unit, mints = [], transports } = parsed.request;
  const terms = { id, amount, unit, mints: mints.map(normaliseMint), transports };
  const emitted = encodeCreq({ ...terms, singleUse: true });
  const findings = seller ? transportFindings("creq.transport", parsed.request, seller) : [];
  if (emitted === creq) return findings;
  const contrast = [quote(emitted, 600), quote(creq, 600)] as const;
  return [flaw("canonical.form", "is not as writers encode it", ...contrast), ...findings];
}
