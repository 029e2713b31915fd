/** The payload that a buyer sends inside the gift wrap (PAY-4). */

import { checkedInstance } from "./classes.js";
import { ValidationError } from "./findings.js";
import type { Payment, PaymentInit } from "./generated/messages.js";
import { compactJson, parseJson } from "./json.js";
import { chosenProfile, entryOf, type ProfileOption } from "./profiles.js";
import { ShapeReader, toJsonValue } from "./shapes.js";
import type { Class, ObjectShape } from "./tables.js";

/** The payment in this JSON. Throws a `ValidationError` with every fault. */
export function decodePayment(json: string | Uint8Array, options: ProfileOption = {}): Payment {
  return read(paymentShape(options), parseJson(json), new ShapeReader());
}

/** The payment as compact JSON. Throws a `ValidationError` for one that a writer must not emit. */
export function encodePayment(payment: PaymentInit, options: ProfileOption = {}): string {
  const shape = paymentShape(options);
  const value = toJsonValue(shape, checkedInstance(shape.class as Class, payment, "payment.shape"));
  read(shape, value, new ShapeReader(true));
  return compactJson(value);
}

function paymentShape(options: ProfileOption): ObjectShape {
  const profile = chosenProfile(options);
  return entryOf(profile, profile.payloads, "payment", "payload");
}

function read(shape: ObjectShape, value: unknown, reader: ShapeReader): Payment {
  const payment = reader.read(shape, value);
  if (reader.faults.length === 0) return payment as Payment;
  throw new ValidationError(reader.findings("payment.shape", "The payment"));
}
