// The JSON inside a tag, the content or an envelope, to fields and back. Each schema is what
// `resolve` gave for a `$ref` to schemas/payloads/.
import { parseJson, serialise } from "./json.js";
import { present } from "./layout.js";
import { check, demand, origins } from "./schemas.js";

export function readPayload(schema, text) {
  const path = origins.get(schema);
  demand(Buffer.byteLength(text) <= (schema["x-max-bytes"] ?? Infinity), `${path}: too long`);
  const { value, repeats, integer } = parseJson(text);
  demand(!repeats, `${path}: a key is repeated`);
  check(path, value);
  return toFields(schema, value, integer, []);
}

const isInteger = (schema) => schema.type === "integer" || Number.isInteger(schema.const);

/** Each key of an object in the writer's order, with its schema and the name of its field. */
const membersOf = (schema) =>
  schema["x-order"].map((key) => {
    const member = schema.properties[key];
    return { key, member, field: member["x-field"] ?? key };
  });

function toFields(schema, value, integer, path) {
  if (isInteger(schema)) {
    const digits = String(integer(...path));
    // A schema's maximum of 2^64 - 1 is rounded up when JavaScript reads it.
    check("values/u64.json", digits);
    return digits;
  }
  // To a validator, 900.0 in a constant object is 900.
  for (const [key, item] of Object.entries(schema.const ?? {}))
    if (Number.isInteger(item)) integer(...path, key);
  const inner = (part, step) => toFields(part, value[step], integer, [...path, step]);
  if (schema.items) return value.map((_, index) => inner(schema.items, index));
  if (!schema["x-order"]) return value;
  const fields = {};
  for (const { key, member, field } of membersOf(schema)) {
    if (value[key] == null) continue;
    const read = inner(member, key);
    if (!("const" in member)) fields[field] = read;
  }
  return fields;
}

export const writePayload = (schema, fields) => serialise(toJson(schema, fields));

function toJson(schema, value) {
  if ("const" in schema) return schema.const;
  if (value == null) return null;
  if (isInteger(schema)) return BigInt(value);
  if (schema.items) return value.map((item) => toJson(schema.items, item));
  if (!schema["x-order"]) return value;
  const members = membersOf(schema)
    .filter(({ key, field }) => schema.required.includes(key) || present(value[field]))
    .map(({ key, member, field }) => [key, toJson(member, value[field] ?? member.default)]);
  return Object.fromEntries(members);
}
