// The published schemas, as validators and as data.
import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { keywords } from "./keywords.js";

const FOLDER = new URL("../../schemas/", import.meta.url);

/** The input breaks a MUST. Any other error is a fault of this program. */
export class Invalid extends Error {}

export function demand(condition, reason) {
  if (!condition) throw new Invalid(reason);
}

function load(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return load(new URL(`${entry.name}/`, folder));
    return entry.name.endsWith(".json")
      ? [JSON.parse(readFileSync(new URL(entry.name, folder)))]
      : [];
  });
}

const documents = new Map(load(FOLDER).map((schema) => [schema.$id, schema]));
const BASE = new URL(".", JSON.parse(readFileSync(new URL("event.json", FOLDER))).$id).href;

/** The path of each schema, such as `tags/amount.json`. */
export const paths = [...documents.keys()].map((id) => id.slice(BASE.length));

function validator(writerKeyword) {
  const ajv = new Ajv({ strictTuples: false, strictTypes: false, keywords });
  ajv.addKeyword(writerKeyword);
  for (const schema of documents.values()) ajv.addSchema(schema);
  return ajv;
}

// `x-writer` holds a further schema that binds writers alone.
const levels = {
  reader: validator("x-writer"),
  writer: validator({ keyword: "x-writer", macro: (schema) => schema }),
};

/** Whether an attempt gets through without a refusal. */
export function passes(attempt) {
  try {
    attempt();
    return true;
  } catch (error) {
    if (error instanceof Invalid) return false;
    throw error;
  }
}

/** Runs a library's decoder, which throws a plain error on bad input. */
export function decoding(rule, attempt) {
  try {
    return attempt();
  } catch (error) {
    throw new Invalid(`${rule}: ${error.message}`);
  }
}

/** Refuses a value that does not fit the schema at this path. */
export function check(path, value, level = "reader") {
  const validate = levels[level].getSchema(BASE + path);
  if (!validate(value)) throw new Invalid(`${path}: ${levels[level].errorsText(validate.errors)}`);
}

/** Whether a value fits a part of what `resolve` gave. */
export const fits = (schema, value) => levels.reader.validate(schema, value);

/** For each part that `resolve` gave, the path of the schema that its `$ref` named. */
export const origins = new WeakMap();

/**
 * A schema with each `$ref` merged in and no `$defs`, so that its annotations are plain to read.
 * A `pattern` beside a `$ref` hides the one behind it, so validate a value with `check`.
 */
export function resolve(reference, base = BASE) {
  const [id, pointer = ""] = new URL(reference, base).href.split("#");
  const steps = pointer.split("/").slice(1);
  return inline(
    steps.reduce((node, step) => node[step], documents.get(id)),
    id,
  );
}

function inline(node, base) {
  if (Array.isArray(node)) return node.map((item) => inline(item, base));
  if (node === null || typeof node !== "object") return node;
  const { $ref, $defs, $id, $schema, ...rest } = node;
  const own = Object.entries(rest).map(([key, value]) => [key, inline(value, base)]);
  const merged = { ...($ref && resolve($ref, base)), ...Object.fromEntries(own) };
  if ($ref) origins.set(merged, new URL($ref, base).href.slice(BASE.length));
  return merged;
}

/** Fills in the `{name}` places of an `x-template`, an `x-text` or one of `x-lines`. */
export const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
