/** Reads an event's tags and content by the layout of its form, and finds every fault in them. */

import { instance } from "./classes.js";
import type { UnsignedEvent } from "./event.js";
import { type Finding, finding, MAX_ALIKE, quote } from "./findings.js";
import { IDENTITY_TAGS } from "./generated/wire.js";
import { ShapeReader } from "./shapes.js";
import type {
  Content,
  Demand,
  Fields,
  Form,
  Group,
  Rule,
  Selector,
  TagRule,
  Value,
} from "./tables.js";
import { elementAt, fieldPointer, selects, type Tag, tagPointer, tagRules } from "./tags.js";
import { accepts } from "./values.js";

/** Stands among the faulted fields when the version tag is at fault. */
export const UNKNOWN_PROFILE = "profile";
const NO_TAGS: readonly Tag[] = [];

/** An event as its form reads it. `fields` lacks each field that is `faulted`. */
export interface Reading {
  form: Form;
  event: UnsignedEvent;
  fields: Fields;
  faulted: Set<string>;
  findings: Finding[];
}

export function readLayout(form: Form, event: UnsignedEvent): Reading {
  return new LayoutReader(form, event).read();
}

class LayoutReader {
  readonly #form: Form;
  readonly #event: UnsignedEvent;
  readonly #byName = new Map<string | undefined, Tag[]>();
  readonly #findings: Finding[] = [];
  readonly #faulted = new Set<string>();
  readonly #faultyTags: Selector[] = [];

  constructor(form: Form, event: UnsignedEvent) {
    this.#form = form;
    this.#event = event;
    for (const tag of event.tags) {
      const sameName = this.#byName.get(tag[0]);
      if (sameName) sameName.push(tag);
      else this.#byName.set(tag[0], [tag]);
    }
  }

  read(): Reading {
    const form = this.#form;
    const { layout } = form;
    const found: Fields = {};
    for (const part of layout.readingOrder?.map((place) => layout.parts[place]) ?? layout.parts) {
      if (part?.type === "tag") this.#tag(part.tag, found, part.lenient);
      if (part?.type === "group") this.#group(part.group, found, part.lenient);
    }
    for (const rule of form.identity) this.#tag(rule, found);
    for (const rule of layout.rules) this.#rule(rule);
    if (layout.flag) found[layout.flag] = true;
    if (layout.content) this.#content(layout.content, found);
    if (layout.closed) this.#closedSet();
    const fields = instance(layout.class, found);
    return { form, event: this.#event, fields, faulted: this.#faulted, findings: this.#findings };
  }

  #select(selector: Selector): readonly Tag[] {
    const sameName = this.#byName.get(selector.name) ?? NO_TAGS;
    const isSelected = (tag: Tag) => selects(selector, tag);
    return sameName.every(isSelected) ? sameName : sameName.filter(isSelected);
  }

  #pointer(tag: Tag): string {
    return tagPointer(this.#event.tags, tag);
  }

  /** Puts a tag's fields in `found`, or returns false. A lenient tag's faults are not recorded. */
  #tag(rule: TagRule, found: Fields, lenient = false, group?: Group): boolean {
    const tags = this.#select(rule.selector);
    if (tags.length === 0 && rule.minCount === 0) return true;
    const findings: Finding[] = [];
    this.#count(rule, tags, group, findings);
    for (const tag of tags) this.#elements(rule, tag, findings);
    if (findings.length === 0) {
      this.#fill(rule, tags, found);
      return true;
    }
    if (lenient) return false;
    this.#findings.push(...findings.slice(0, MAX_ALIKE));
    this.#faultyTags.push(rule.selector);
    for (const field of [...rule.fields, ...(group?.fields ?? [])]) this.#faulted.add(field);
    if (rule.selector.name === IDENTITY_TAGS.version) this.#faulted.add(UNKNOWN_PROFILE);
    return false;
  }

  /** Whether the tags are too few (MSG-1) or too many (MSG-2), or name a party twice (MSG-9). */
  #count(rule: TagRule, tags: readonly Tag[], group: Group | undefined, findings: Finding[]): void {
    const { name } = this.#form;
    const surplus = tags.length > rule.maxCount && tags[rule.maxCount];
    if (tags.length < rule.minCount) {
      const lack = group ? `has only part of the ${group.name} group` : "lacks a tag";
      const contrast = [`${rule.minCount} of ${rule.form}`, String(tags.length)] as const;
      findings.push(finding("tag.missing", `The ${name} ${lack}`, "/tags", contrast));
    } else if (surplus) {
      const contrast = [`at most ${rule.maxCount}`, String(tags.length)] as const;
      const problem = `The ${name} repeats ${rule.form}`;
      findings.push(finding("tag.repeated", problem, this.#pointer(surplus), contrast));
    } else if (rule.fills === "parties" && rule.minCount === 1) {
      const [first, second] = tags;
      if (second && first?.[1] === second[1]) {
        const problem = `The ${name} names one key twice`;
        findings.push(finding("tag.repeated", problem, this.#pointer(second)));
      }
    }
  }

  /** Whether one tag is well formed (VAL-1). */
  #elements(rule: TagRule, tag: Tag, findings: Finding[]): void {
    const refuse = (problem: string, expected: string, actual: unknown, suffix = "") => {
      if (findings.length >= MAX_ALIKE) return;
      const pointer = this.#pointer(tag) + suffix;
      findings.push(finding("tag.value", problem, pointer, [expected, quote(actual)]));
    };
    if (tag.length < rule.minItems) {
      refuse("The tag is too short", rule.form, tag);
    } else if (tag.length > rule.maxItems) {
      refuse("The tag has a further element", rule.form, tag);
    } else if (rule.contains !== undefined && !tag.includes(rule.contains)) {
      refuse(`${rule.form} lacks a value`, `${quote(rule.contains)} among them`, tag.slice(1));
    }
    // The selector has tested the name.
    for (let position = 1; position < tag.length; position += 1) {
      const element = elementAt(rule, position);
      if (!element) break;
      const text = tag[position] ?? "";
      if (element.value ? !accepts(element.value.reader, text) : text !== element.filler) {
        const expected = element.value?.reader.expected ?? quote(element.filler);
        refuse(`${rule.form} has a wrong value`, expected, text, `/${position}`);
      }
    }
  }

  #fill(rule: TagRule, tags: readonly Tag[], found: Fields): void {
    const field = rule.fields[0] ?? "";
    switch (rule.fills) {
      case "flag":
        found[field] = true;
        break;
      case "list":
        found[field] = tags.map((tag) => this.#fillElements(rule, tag, {}));
        break;
      case "parties":
        this.#fillParties(rule, tags, found);
        break;
      case "elements":
        this.#fillElements(rule, tags[0] ?? [], found);
    }
  }

  #fillElements(rule: TagRule, tag: Tag, found: Fields): Fields {
    rule.elements.forEach(({ field, value }, position) => {
      const text = tag[position];
      if (field && value && text !== undefined) found[field] = this.#value(value, text, field);
    });
    if (rule.tail?.field && tag.length > rule.elements.length) {
      found[rule.tail.field] = tag.slice(rule.elements.length);
    }
    return found;
  }

  /**
   * The author's key tells which tag is whose (MSG-4). If neither key is the author's, the first is
   * taken for it, and the form's `author` check reports that.
   */
  #fillParties(rule: TagRule, tags: readonly Tag[], found: Fields): void {
    const { pubkey } = this.#event;
    let author = tags[0]?.[1];
    let other = tags[1]?.[1];
    if (other === undefined) {
      other = author;
      if (rule.authorOptional) author = pubkey;
    } else if (other === pubkey) {
      [author, other] = [other, author];
    }
    for (const role of rule.fields) found[role] = role === this.#form.author ? author : other;
  }

  #value(value: Value, text: string, field: string): unknown {
    if (value.type === "integer") return BigInt(text);
    if (value.type === "boolean") return text === value.reader.choices?.[0];
    if (!value.json) return text;
    const reader = new ShapeReader();
    const fields = reader.load(value.json, text);
    if (fields) return fields;
    this.#faulted.add(field);
    const pointer = fieldPointer(this.#form, this.#event.tags, field);
    for (const found of reader.findings("content.shape", `The ${field}`)) {
      this.#findings.push({ ...found, pointer });
    }
    return undefined;
  }

  /** A group is absent if none of its tags is there. A fault in any leaves all its fields out. */
  #group(group: Group, found: Fields, lenient = false): void {
    if (group.parts.every((part) => this.#select(part.tag.selector).length === 0)) return;
    const members: Fields = {};
    let isSound = true;
    for (const part of group.parts) {
      if (!this.#tag(part.tag, members, lenient, group)) isSound = false;
    }
    if (!isSound) return;
    if (group.atMost) {
      const [lesser, greater] = group.atMost;
      if ((members[lesser] as bigint) > (members[greater] as bigint)) return;
    }
    if (group.class) found[group.fields[0] ?? ""] = instance(group.class, members);
    else Object.assign(found, members);
  }

  #rule(rule: Rule): void {
    const applies = this.#select(rule.when).length > 0;
    for (const demand of applies ? rule.demands : rule.otherwise) {
      if (this.#select(demand.selector).length > 0 === demand.present) continue;
      // A rule that reads a faulty tag would only repeat that tag's finding.
      const isExplained = this.#faultyTags.some(
        (faulty) => isWithin(demand.selector, faulty) || isWithin(rule.when, faulty),
      );
      if (!isExplained) this.#findings.push(this.#unmetDemand(rule, demand));
    }
  }

  /** The finding for a tag that another tag forbids, or requires in vain (MSG-3). */
  #unmetDemand(rule: Rule, { selector, present }: Demand): Finding {
    const problem = rule.description.replace(/\.$/, "");
    const conflict = (tag: Tag, expected: string) =>
      finding("tag.conflict", problem, this.#pointer(tag), [expected, quote(tag)]);
    if (!present) return conflict(this.#select(selector)[0] ?? [], `no ${selector.form} tag`);
    const wanted = JSON.stringify(selector);
    const own = tagRules(this.#form).find((tag) => JSON.stringify(tag.selector) === wanted);
    // Where no tag has this very selector, what is required is a certain value of a tag.
    const other = own ? undefined : this.#byName.get(selector.name)?.[0];
    if (other) return conflict(other, selector.form);
    return finding("tag.missing", problem, "/tags", [(own ?? selector).form, "no such tag"]);
  }

  #content({ value, field, template }: Content, found: Fields): void {
    const { content } = this.#event;
    if (!accepts(value.reader, content)) {
      const problem = `The ${this.#form.name} has other content than its form allows`;
      const contrast = [value.reader.expected, quote(content)] as const;
      this.#findings.push(finding("content.shape", problem, "/content", contrast));
    }
    const isFromTemplate = template?.every(
      (part) => typeof part === "string" || found[part.term] !== undefined,
    );
    if (field && !isFromTemplate) found[field] = this.#value(value, content, field);
  }

  /** A closed set has no tag that no rule selects, and none longer than its rule (PRV-1). */
  #closedSet(): void {
    const rules = tagRules(this.#form);
    const limit = this.#findings.length + MAX_ALIKE;
    for (const tag of this.#event.tags) {
      const rule = rules.find((rule) => selects(rule.selector, tag));
      if (rule && (rule.tail || tag.length <= rule.elements.length)) continue;
      const problem = rule ? "The tag has a further element" : "This form has no such tag";
      const contrast = [rule?.form ?? "no such tag", quote(tag)] as const;
      this.#findings.push(finding("tag.unknown", problem, this.#pointer(tag), contrast));
      if (this.#findings.length === limit) break;
    }
  }
}

/** Whether the narrow selector has each constant of the wide one. */
function isWithin(narrow: Selector, wide: Selector): boolean {
  const constants = new Map(narrow.constants);
  return (
    narrow.name === wide.name && wide.constants.every(([at, text]) => constants.get(at) === text)
  );
}
