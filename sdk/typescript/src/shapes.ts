/** Reads and writes the JSON inside events by a table of shapes. */

import { instance, isObject } from "./classes.js";
import {
  attempt,
  type Finding,
  finding,
  MAX_ALIKE,
  quote,
  step,
  ValidationError,
} from "./findings.js";
import type { RuleId } from "./generated/messages.js";
import { compactJson, JsonObject, parseJson } from "./json.js";
import type { ArrayShape, ChoiceShape, Fields, ObjectShape, Shape } from "./tables.js";
import { exceedsBytes, isAscending, isText } from "./text.js";
import { accepts } from "./values.js";

/** At `pointer`, the JSON holds `actual`. `reason` says why another value was expected. */
export interface JsonFault {
  pointer: string;
  expected: string;
  actual: unknown;
  reason?: string;
}

/** One pass over a value from `parseJson`. It records each fault, and reads on. */
export class ShapeReader {
  readonly faults: JsonFault[] = [];
  readonly #holdsToWriters: boolean;

  constructor(holdsToWriters = false) {
    this.#holdsToWriters = holdsToWriters;
  }

  refuse(pointer: string, expected: string, actual: unknown): undefined {
    this.faults.push({ pointer, expected, actual });
  }

  /** A finding for each fault. `what` names the JSON. */
  findings(rule: RuleId, what: string): Finding[] {
    return this.faults.slice(0, MAX_ALIKE).map(({ pointer, expected, actual, reason }) => {
      const problem = `${what} is wrong at ${pointer || "its root"}`;
      const found = finding(rule, problem, pointer, [expected, quote(actual)]);
      return reason ? { ...found, message: `${found.message} ${reason}` } : found;
    });
  }

  /** The fields that JSON text holds, or undefined if it has a fault. */
  load(shape: ObjectShape, text: string): Fields | undefined {
    if (typeof text !== "string") return this.refuse("", "JSON text", text);
    if (exceedsBytes(text, shape.maxBytes ?? Infinity)) {
      return this.refuse("", `at most ${shape.maxBytes} bytes`, text);
    }
    const value = attempt(() => parseJson(text));
    if (value instanceof ValidationError) return this.refuse("", "a JSON object", text);
    const fields = this.#object(shape, value, "");
    return this.faults.length > 0 ? undefined : fields;
  }

  /** What a field holds for this value. It is meaningless if a fault is recorded. */
  read(shape: Shape, value: unknown, pointer = ""): unknown {
    switch (shape.type) {
      case "array":
        return this.#array(shape, value, pointer);
      case "choice":
        return this.#choice(shape, value, pointer);
      case "map":
        return this.#map(shape.values, value, pointer);
      case "object":
        return this.#object(shape, value, pointer);
      default: {
        const expected = this.#unmet(shape, value);
        if (expected) return this.refuse(pointer, expected, value);
        if (shape.type === "constant") this.#refuseRepeats(value, pointer);
        return shape.type === "number" ? Number(value) : (value ?? undefined);
      }
    }
  }

  /** What a shape with no parts expects, if the value is not that. */
  #unmet(shape: Shape, value: unknown): string | false {
    switch (shape.type) {
      case "text": {
        const { reader, writer } = shape.value;
        if (!isText(value) || !accepts(reader, value)) return reader.expected;
        return this.#holdsToWriters && !!writer && !accepts(writer, value) && writer.expected;
      }
      case "integer": {
        const { minimum, maximum } = shape;
        const fits = typeof value === "bigint" && value >= minimum && value <= maximum;
        return !fits && `an integer from ${minimum} to ${maximum}`;
      }
      case "number": {
        const { minimum = -Infinity, maximum = Infinity } = shape;
        const number = typeof value === "bigint" ? Number(value) : value;
        if (typeof number !== "number" || !Number.isFinite(number)) return "a number";
        return (number < minimum || number > maximum) && `a number from ${minimum} to ${maximum}`;
      }
      case "constant":
        return !isConstant(shape.json, value) && shape.json;
      case "boolean":
        return typeof value !== "boolean" && "true or false";
      case "null":
        return value !== null && "null";
      default:
        return shape.type === "never" && "no such key";
    }
  }

  #refuseRepeats(value: unknown, pointer: string): void {
    if (value instanceof JsonObject && value.repeated.size > 0) {
      this.refuse(pointer, "each key once", `${[...value.repeated][0]} twice`);
    }
  }

  #array(shape: ArrayShape, value: unknown, pointer: string): unknown[] | undefined {
    if (!Array.isArray(value) || value.length < shape.minItems) {
      return this.refuse(pointer, `an array of ${shape.minItems} or more`, value);
    }
    if (value.length > (shape.maxItems ?? Infinity)) {
      return this.refuse(pointer, `an array of at most ${shape.maxItems}`, value);
    }
    const faultsBefore = this.faults.length;
    const items = value.map((item, index) => this.read(shape.items, item, `${pointer}/${index}`));
    if (shape.ascending && this.faults.length === faultsBefore && !isAscending(value)) {
      this.refuse(pointer, "an array in strictly ascending order", value);
    }
    return items;
  }

  #map(values: Shape, value: unknown, pointer: string): Map<string, unknown> | undefined {
    if (!(value instanceof Map)) return this.refuse(pointer, "an object", value);
    this.#refuseRepeats(value, pointer);
    const entries = [...value].map(([key, member]) => {
      return [key, this.read(values, member, pointer + step(key))] as const;
    });
    return new Map(entries);
  }

  #choice(shape: ChoiceShape, value: unknown, pointer: string): unknown {
    const [option, another] = shape.options.filter((option) => fits(option, value));
    if (shape.exclusive && another) {
      return this.refuse(pointer, "a value that fits one of its forms alone", value);
    }
    if (option) return this.read(option, value, pointer);
    const faults = shape.options.flatMap((option) => faultsOf(option, value, pointer));
    // A fault further in shows that the value is of that option's type, and says more.
    const inner = faults.filter((fault) => fault.pointer !== pointer);
    if (inner.length === 0) {
      return this.refuse(pointer, faults.map((fault) => fault.expected).join(" or "), value);
    }
    this.faults.push(...inner.slice(0, MAX_ALIKE));
    return undefined;
  }

  #object(shape: ObjectShape, value: unknown, pointer: string): Fields | undefined {
    if (!(value instanceof Map)) return this.refuse(pointer, "an object", value);
    const faultsBefore = this.faults.length;
    if (shape.closed) {
      this.#refuseRepeats(value, pointer);
      for (const [key, member] of value) {
        if (!shape.properties.some((property) => property.key === key)) {
          this.refuse(pointer + step(key), "no such key", member);
        }
      }
    }
    const fields: Fields = {};
    for (const { key, shape: inner, field, required } of shape.properties) {
      if (value.has(key)) {
        fields[field ?? key] = this.read(inner, value.get(key), `${pointer}/${key}`);
      } else if (required) {
        this.refuse(`${pointer}/${key}`, `the key "${key}"`, undefined);
      }
    }
    if (this.faults.length > faultsBefore) return undefined;
    for (const { description, when, demands, otherwise } of shape.cases ?? []) {
      const demanded = fits(when, value) ? demands : otherwise;
      for (const fault of demanded ? faultsOf(demanded, value, pointer) : []) {
        this.faults.push({ ...fault, reason: description });
      }
    }
    return shape.class ? instance(shape.class, fields) : fields;
  }
}

function faultsOf(shape: Shape, value: unknown, pointer: string): JsonFault[] {
  const trial = new ShapeReader();
  trial.read(shape, value, pointer);
  return trial.faults;
}

function fits(shape: Shape, value: unknown): boolean {
  return faultsOf(shape, value, "").length === 0;
}

function isConstant(json: string, value: unknown): boolean {
  if (!(value instanceof Map)) return compactJson(value) === json;
  // The constant's keys are sorted.
  const members = [...value].sort(([first], [second]) => (first < second ? -1 : 1));
  return compactJson(new Map(members)) === json;
}

/** A field's value as its JSON value, in the form that `parseJson` gives. Nothing is tested. */
export function toJsonValue(shape: Shape, value: unknown): unknown {
  if (shape.type === "constant") return parseJson(shape.json);
  if (shape.type === "integer" && typeof value === "number") return BigInt(value);
  if (shape.type === "array" && Array.isArray(value)) {
    return value.map((item) => toJsonValue(shape.items, item));
  }
  if (shape.type === "choice") {
    const written = shape.options.map((option) => toJsonValue(option, value));
    const index = shape.options.findIndex((option, index) => fits(option, written[index]));
    return written[Math.max(index, 0)];
  }
  if (shape.type === "map" && value instanceof Map) {
    return new Map([...value].map(([key, member]) => [key, toJsonValue(shape.values, member)]));
  }
  if (shape.type === "object" && isObject(value)) return toJsonObject(shape, value);
  return value ?? null;
}

function toJsonObject(shape: ObjectShape, fields: Fields): Map<string, unknown> {
  const members = new Map<string, unknown>();
  for (const { key, shape: inner, field, required, always } of shape.properties) {
    const value = toJsonValue(inner, fields[field ?? key]);
    const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
    if (required || always || !isEmpty) members.set(key, value);
  }
  return members;
}

/** Compact JSON, with the keys in emitted order. */
export function dump(shape: ObjectShape, fields: unknown): string {
  return compactJson(toJsonValue(shape, fields));
}
