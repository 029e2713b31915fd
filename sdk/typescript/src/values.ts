/** Whether a string is in a value's grammar. */

import { bech32 } from "@scure/base";
import type { Constraint } from "./tables.js";
import { exceedsBytes } from "./text.js";

/** What a format adds to a value's patterns. Each is given text that fits those. */
const FORMATS = {
  fraction(text: string): boolean {
    const [part, whole] = text.split("/");
    return Number(part) <= Number(whole);
  },
  mint(text: string): boolean {
    const [scheme, address = ""] = text.split("://");
    return scheme !== "nostr" || bech32.decodeUnsafe(address) !== undefined;
  },
};

export function accepts(constraint: Constraint, text: string): boolean {
  if (constraint.choices && !constraint.choices.includes(text)) return false;
  if (!hasLength(constraint, text) || exceedsBytes(text, constraint.maxBytes)) return false;
  for (const pattern of constraint.patterns) {
    if (!pattern.test(text)) return false;
  }
  for (const pattern of constraint.forbidden) {
    if (pattern.test(text)) return false;
  }
  return constraint.format === undefined || FORMATS[constraint.format](text);
}

function hasLength({ minLength, maxLength }: Constraint, text: string): boolean {
  // A code point is one UTF-16 unit, unless it starts with a high surrogate.
  const length = /[\ud800-\udbff]/.test(text) ? [...text].length : text.length;
  return length >= minLength && length <= maxLength;
}
