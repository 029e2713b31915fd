/**
 * The types of the tables in `generated/wire.ts`, by which every other module reads and writes.
 * They follow `generated/model.json` in the repository, whose schema describes each member.
 */

import type { MessageName, ProfileName, RuleId, SubscriptionName } from "./generated/messages.js";

/** The fields of a message or of one of its parts, before they have their interface's type. */
export type Fields = Record<string, unknown>;

/** A set of strings. Lengths count code points, and `expected` says it all in words. */
export interface Constraint {
  expected: string;
  minLength: number;
  maxLength: number;
  maxBytes: number;
  patterns: RegExp[];
  forbidden: RegExp[];
  choices?: string[];
  format?: "fraction" | "mint";
}

/** A string on the wire, and what it stands for. A boolean is true for its first choice. */
export interface Value {
  type: "text" | "integer" | "boolean";
  reader: Constraint;
  writer?: Constraint;
  json?: ObjectShape;
}

/** The type of a field. An `integer` is a `number`, as it has at most 32 bits. */
export type FieldType =
  | "string"
  | "integer"
  | "bigint"
  | "number"
  | "boolean"
  | "any"
  | Class
  | { items: FieldType }
  | { values: FieldType };

/** An interface of `generated/messages.ts`. Only a message has a `type`. */
export interface Class {
  type?: string;
  fields: { name: string; type: FieldType; required: boolean; default?: unknown }[];
}

/** What a JSON value must be. A key of the shape `never` must be absent. */
export type Shape =
  | { type: "text"; value: Value }
  | { type: "integer"; minimum: bigint; maximum: bigint }
  | { type: "number"; minimum?: number; maximum?: number }
  | { type: "constant"; json: string }
  | { type: "boolean" | "null" | "any" | "never" }
  | { type: "map"; values: Shape }
  | ArrayShape
  | ChoiceShape
  | ObjectShape;

export interface ArrayShape {
  type: "array";
  items: Shape;
  minItems: number;
  maxItems?: number;
  ascending?: boolean;
}

export interface ChoiceShape {
  type: "choice";
  options: Shape[];
  exclusive?: boolean;
}

/** An object with its keys in emitted order. A closed one has no other key, and none twice. */
export interface ObjectShape {
  type: "object";
  class?: Class;
  closed?: boolean;
  maxBytes?: number;
  properties: { key: string; shape: Shape; field?: string; required?: boolean; always?: boolean }[];
  cases?: { description: string; when: Shape; demands?: Shape; otherwise?: Shape }[];
}

/** Picks the tags of a name that have these constants at these places, and that `without` leaves. */
export interface Selector {
  form: string;
  name: string;
  constants: [index: number, text: string][];
  minItems: number;
  without: Selector[];
}

/** A string in a tag. It fits `value` or, with no value, is `filler`. */
export interface Element {
  value?: Value;
  field?: string;
  filler?: string;
}

/** How a tag is found, how often it stands, and what it holds. */
export interface TagRule {
  form: string;
  selector: Selector;
  minCount: number;
  maxCount: number;
  minItems: number;
  maxItems: number;
  elements: Element[];
  fills: "elements" | "flag" | "list" | "parties";
  fields: string[];
  tail?: Element;
  contains?: string;
  authorOptional?: boolean;
}

/** Tags of which the required ones are there as soon as any is. With a class, they fill one field. */
export interface Group {
  name: string;
  parts: TagPart[];
  fields: string[];
  class?: Class;
  atMost?: [lesser: string, greater: string];
}

/** A place in a layout. Writers must emit an `expected` part, and a `lenient` one has no faults. */
interface Place {
  write: "always" | "given" | "never";
  expected?: boolean;
  lenient?: boolean;
}

export interface TagPart extends Place {
  type: "tag";
  tag: TagRule;
  anyPlace?: boolean;
}

export type Part =
  | TagPart
  | (Place & { type: "group"; group: Group })
  | (Place & { type: "identity"; of: "namespace" | "version" | "versions" });

export interface Demand {
  selector: Selector;
  present: boolean;
}

/** What a message must also meet, depending on whether `when` picks one of its tags. */
export interface Rule {
  description: string;
  when: Selector;
  demands: Demand[];
  otherwise: Demand[];
}

export type Template = (string | { term: string })[];

/** The content is `template` if all its terms are given, and else `field`, or else empty. */
export interface Content {
  value: Value;
  field?: string;
  template?: Template;
}

/**
 * How a class stands as tags and content. `parts` is in emitted order. Where two parts fill one
 * field, `readingOrder` has the places of all parts, with the one that wins after the other.
 */
export interface Layout {
  class: Class;
  parts: Part[];
  readingOrder?: number[];
  rules: Rule[];
  content?: Content;
  closed?: boolean;
  flag?: string;
}

/** A field has one of `values` or, if there are none, has any value. */
export interface Condition {
  field: string;
  values: (string | number)[];
}

/** A test that no schema can state. It is made if all of `when` hold, and none of `unless`. */
export interface Check {
  type:
    | "after"
    | "ascending"
    | "author"
    | "differ"
    | "element-size"
    | "envelope"
    | "exact-request"
    | "length"
    | "one-of"
    | "only"
    | "present"
    | "repository"
    | "request"
    | "same"
    | "scores"
    | "signature"
    | "sum"
    | "tag-count"
    | "together";
  rule: RuleId;
  problem: string;
  field: string;
  others: string[];
  when: Condition[];
  unless: Condition[];
  choices: string[];
  number: number;
  preimage?: string;
  terms: Record<string, string>;
  writers: boolean;
}

/**
 * One form of one message of one profile. An event is in this form if each of `marks` picks one of
 * its tags, and none of `without` does. A message is written in it if its field `chosenBy` is given.
 */
export interface Form {
  key: string;
  name: MessageName;
  profile: ProfileName;
  namespace: string;
  version: string;
  kind: number;
  author: string;
  layout: Layout;
  identity: TagRule[];
  marks: Selector[];
  without: Selector[];
  checks: Check[];
  /** Whether other uses of Nostr have this kind too. */
  sharesKind: boolean;
  chosenBy?: string;
  carries?: { types: string[]; confirmed: boolean };
}

export interface Term {
  term: string;
  type: "text" | "u64" | "hex" | "bytes";
  optional?: boolean;
  /** Values of a message's field that the preimage spells in another way. */
  spelled?: Record<string, string>;
}

export interface Preimage {
  encoding: "text" | "array" | "bytes";
  parts: (string | Term)[];
}

export interface FileLayout {
  path: string;
  marker: string;
  earlierMarkers: string[];
  lines: { parts: Template; repeats?: boolean }[];
}

/** A form of the wire. `forms` ends with those that it adopts from another profile. */
export interface Profile {
  name: ProfileName;
  namespace: string;
  version: string;
  writable: boolean;
  /** Whether a later profile has the same namespace and version, and so is the one picked. */
  superseded: boolean;
  kinds: Partial<Record<MessageName, number>> & Record<string, number>;
  borrowedKinds: Record<string, number>;
  forms: Form[];
  filters: Partial<Record<SubscriptionName, { kinds: number[]; tag?: string; addressed?: true }>>;
  preimages: Record<string, Preimage>;
  files: Record<string, FileLayout>;
  payloads: Record<string, ObjectShape>;
}
