// Between the protocol's `fields` and the SDK's objects. The protocol has its names in snake case
// and its whole numbers as text, and the model says which fields are whole numbers.

import { readFileSync } from "node:fs";

const model = JSON.parse(readFileSync(new URL("../../../generated/model.json", import.meta.url)));

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const lower = (name, joint) => name.replace(/(?<=.)[A-Z]/g, `${joint}$&`).toLowerCase();

function mapEntries(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => change(key, value)));
}

export function camelKeys(object) {
  return mapEntries(object, (key, value) => [camel(key), value]);
}

export function toFields(value) {
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (Array.isArray(value)) return value.map(toFields);
  if (typeof value !== "object") return value;
  if (value instanceof Map) return Object.fromEntries(value);
  return mapEntries(value, (key, member) => [lower(key, "_"), toFields(member)]);
}

export function fromFields(className, fields) {
  const declared = model.classes[className].fields;
  return mapEntries(fields, (key, value) => [camel(key), fromField(declared[key].type, value)]);
}

function fromField(type, value) {
  if (value === null) return undefined;
  if (type.type === "integer") return BigInt(value);
  if (type.type === "list") return value.map((item) => fromField(type.items, item));
  if (type.type === "map") return new Map(Object.entries(value));
  return type.type === "class" ? fromFields(type.name, value) : value;
}

/** The message with these fields, of the class that one of a profile's forms has. */
export function messageOf(profile, key, fields) {
  const owner = model.profiles[profile].adopts[key] ?? profile;
  const { layout } = model.profiles[owner].messages.find((message) => message.key === key);
  const className = model.layouts[layout].class_name;
  return { type: lower(className, "-"), ...fromFields(className, fields) };
}
