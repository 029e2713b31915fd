/** Writes fields as tags and content by the layout of a form. It tests nothing. */

import { isGiven } from "./classes.js";
import { IDENTITY_TAGS } from "./generated/wire.js";
import { dump } from "./shapes.js";
import type { Content, Fields, Form, Part, TagRule, Template, Value } from "./tables.js";

export function writeLayout(form: Form, fields: Fields): { tags: string[][]; content: string } {
  const { parts, content } = form.layout;
  return {
    tags: parts.flatMap((part) => writePart(form, part, fields)),
    content: content ? writeContent(content, fields) : "",
  };
}

function writePart(form: Form, part: Part, fields: Fields): string[][] {
  if (part.write === "never") return [];
  if (part.type === "identity") {
    return [[IDENTITY_TAGS[part.of], part.of === "namespace" ? form.namespace : form.version]];
  }
  if (part.type === "group") {
    const { group } = part;
    const members = group.class ? (fields[group.fields[0] ?? ""] as Fields | undefined) : fields;
    return members ? group.parts.flatMap((member) => writePart(form, member, members)) : [];
  }
  const rule = part.tag;
  if (rule.fills === "parties") {
    const keys = rule.fields.map((role) => fields[role]);
    // Where one tag is enough, a key that has both roles is written once.
    return (rule.minCount === 1 ? [...new Set(keys)] : keys).map((key) => writeTag(rule, {}, key));
  }
  if (rule.fills === "list") {
    return (fields[rule.fields[0] ?? ""] as Fields[]).map((item) => writeTag(rule, item));
  }
  // A tag whose field is absent is left out even if it is required, so that a reader names it.
  const isComplete = rule.elements.every(({ field }) => !field || fields[field] !== undefined);
  const isWanted = part.write === "always" || rule.fields.some((name) => isGiven(fields[name]));
  return isComplete && isWanted ? [writeTag(rule, fields)] : [];
}

/** One tag. `party` is the key for an element that has neither a field nor a filler. */
function writeTag(rule: TagRule, fields: Fields, party?: unknown): string[] {
  const tag = rule.elements.map(({ value, field, filler }) => {
    return filler ?? asText(value, field ? fields[field] : party);
  });
  return rule.tail?.field ? tag.concat(fields[rule.tail.field] as string[]) : tag;
}

function asText(value: Value | undefined, given: unknown): string {
  if (value?.json) return dump(value.json, given);
  if (value?.type === "boolean") return value.reader.choices?.[given ? 0 : 1] ?? "";
  return String(given);
}

function writeContent({ value, field, template }: Content, fields: Fields): string {
  if (template?.every((part) => typeof part === "string" || fields[part.term] !== undefined)) {
    return fillTemplate(template, fields);
  }
  return field && fields[field] !== undefined ? asText(value, fields[field]) : "";
}

export function fillTemplate(template: Template, terms: Fields): string {
  return template.map((part) => (typeof part === "string" ? part : terms[part.term])).join("");
}
