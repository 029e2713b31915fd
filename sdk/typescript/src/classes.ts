/** Gives fields the types and the defaults that their interface declares. */

import {
  either,
  type Finding,
  finding,
  MAX_ALIKE,
  quote,
  step,
  ValidationError,
} from "./findings.js";
import type { RuleId } from "./generated/messages.js";
import type { Class, Fields, FieldType } from "./tables.js";
import { isText } from "./text.js";

/** Whether a field has a value: it is not absent, false or an empty list. */
export function isGiven(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
}

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An instance of the class, from what a reader found. A reader gives each integer as a bigint. */
export function instance(cls: Class, found: Fields): Fields {
  const fields: Fields = cls.type === undefined ? {} : { type: cls.type };
  for (const field of cls.fields) {
    const value = found[field.name] ?? (Array.isArray(field.default) ? [] : field.default);
    if (value !== undefined) fields[field.name] = field.type === "integer" ? Number(value) : value;
  }
  return fields;
}

/**
 * An instance of the class, from what a caller gave, whom no compiler may have checked. Throws a
 * `ValidationError` under `rule` for each field that is missing, unknown or of the wrong type.
 */
export function checkedInstance(cls: Class, given: unknown, rule: RuleId): Fields {
  const findings: Finding[] = [];
  const fields = convert(cls, given, "", (pointer, expected, actual) => {
    const problem = pointer ? `The field ${pointer.slice(1)} is wrong` : "The value is wrong";
    findings.push(finding(rule, problem, pointer, [expected, actual]));
  });
  if (findings.length > 0) throw new ValidationError(findings.slice(0, MAX_ALIKE));
  return fields as Fields;
}

type Refuse = (pointer: string, expected: string, actual: string) => void;

/** For each plain type, what it takes in words and as a test. */
const PLAIN: Record<FieldType & string, [string, (value: unknown) => boolean]> = {
  string: ["a string of Unicode text", isText],
  integer: ["an integer", isExactInteger],
  bigint: ["a bigint, or a number that is a safe integer", isExactInteger],
  number: ["a finite number", Number.isFinite],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  any: ["a value", (value) => value !== undefined],
};

export function isExactInteger(value: unknown): value is bigint | number {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

function convert(type: FieldType, value: unknown, pointer: string, refuse: Refuse): unknown {
  if (typeof type === "string") {
    const [expected, fits] = PLAIN[type];
    if (!fits(value)) return refuse(pointer, expected, quote(value));
    return type === "bigint" ? BigInt(value as number) : value;
  }
  if ("items" in type) {
    if (!Array.isArray(value)) return refuse(pointer, "an array", quote(value));
    return Array.from(value, (item, index) => {
      return convert(type.items, item, `${pointer}/${index}`, refuse);
    });
  }
  if ("values" in type) {
    if (!(value instanceof Map)) return refuse(pointer, "a Map", quote(value));
    const entries = [...value].map(([key, member]) => {
      return [key, convert(type.values, member, pointer + step(key), refuse)] as const;
    });
    return new Map(entries);
  }
  if (!isObject(value)) return refuse(pointer, "an object", quote(value));
  return convertFields(type, value, pointer, refuse);
}

function convertFields(cls: Class, given: Fields, pointer: string, refuse: Refuse): Fields {
  const fields: Fields = {};
  for (const { name, type, required } of cls.fields) {
    const value = given[name] ?? undefined;
    if (required || value !== undefined) {
      fields[name] = convert(type, value, `${pointer}/${name}`, refuse);
    }
  }
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined && !cls.fields.some((field) => field.name === name)) {
      const known = either(cls.fields.map((field) => field.name));
      refuse(pointer + step(name), known, "an unknown field");
    }
  }
  return instance(cls, fields);
}

/** Whether two values of fields are equal. An integer may be a number or a bigint. */
export function isSame(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  if (isExactInteger(first) && isExactInteger(second)) return BigInt(first) === BigInt(second);
  if (Array.isArray(first) && Array.isArray(second)) {
    return first.length === second.length && first.every((item, at) => isSame(item, second[at]));
  }
  if (first instanceof Map && second instanceof Map) return isSame([...first], [...second]);
  if (!isObject(first) || !isObject(second)) return false;
  return Object.keys({ ...first, ...second }).every((key) => isSame(first[key], second[key]));
}
