// The `x-` keywords of spec/schemas.md, as Ajv needs them declared.
import { bech32 } from "@scure/base";

const ANNOTATIONS = `adopts any-place array at-most author author-optional bits borrowed bytes
  carries check checks class classes default domain earlier-markers emit expected facts field files
  form identifies indistinguishable lenient lines marker optional order parties path payloads
  precedes prefix preimages shared-with subscriptions template terms text transitions type
  writable`.split(/\s+/);

/** Byte order is not the order of JavaScript's `<`, which compares UTF-16. */
export const isAscending = (list) =>
  list.slice(1).every((item, index) => Buffer.from(list[index]).compare(Buffer.from(item)) < 0);

const NOSTR = "nostr://";

const FORMATS = {
  fraction(text) {
    const [part, whole] = text.split("/").map(Number);
    return part <= whole;
  },
  mint(url) {
    if (!url.startsWith(NOSTR)) return true;
    const npub = bech32.decodeUnsafe(url.slice(NOSTR.length));
    return Boolean(npub && bech32.fromWordsUnsafe(npub.words));
  },
};

/** All but `x-writer`, whose meaning depends on the level. */
export const keywords = [
  ...ANNOTATIONS.map((name) => `x-${name}`),
  { keyword: "x-format", type: "string", validate: (format, text) => FORMATS[format](text) },
  {
    keyword: "x-max-bytes",
    type: "string",
    validate: (most, text) => Buffer.byteLength(text) <= most,
  },
  {
    keyword: "x-ascending",
    type: "array",
    validate: (_, list) => isAscending(list.map(String)),
  },
];
