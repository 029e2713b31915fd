/** Strings as the wire counts and orders them: by code points and UTF-8, never by UTF-16 units. */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function toUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Throws a `TypeError` for bytes that are not UTF-8. A byte order mark is kept. */
export function fromUtf8(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Whether a value is a string with no lone surrogate. */
export function isText(value: unknown): value is string {
  return typeof value === "string" && value.isWellFormed();
}

export function exceedsBytes(text: string, limit: number): boolean {
  // One UTF-16 unit takes from one to three bytes, so most text need not be encoded.
  if (text.length * 3 <= limit) return false;
  return text.length > limit || toUtf8(text).length > limit;
}

/** Whether each string comes after the one before it, in byte order. */
export function isAscending(texts: readonly string[]): boolean {
  return texts.every((text, index) => index === 0 || precedes(texts[index - 1] ?? "", text));
}

function precedes(first: string, second: string): boolean {
  let index = 0;
  while (index < first.length && first[index] === second[index]) index += 1;
  return (first.codePointAt(index) ?? -1) < (second.codePointAt(index) ?? -1);
}
