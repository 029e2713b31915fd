/** Finds an event's tags by their selectors, and says where they are. */

import type { Element, Form, Selector, TagPart, TagRule } from "./tables.js";

export type Tag = readonly string[];

export function selects(selector: Selector, tag: Tag): boolean {
  if (tag[0] !== selector.name || tag.length < selector.minItems) return false;
  for (const [index, text] of selector.constants) {
    if (tag[index] !== text) return false;
  }
  return !selector.without.some((other) => selects(other, tag));
}

export function selectsAny(selector: Selector, tags: readonly Tag[]): boolean {
  return tags.some((tag) => selects(selector, tag));
}

/** The pointer to this very tag, not to an equal one before it. */
export function tagPointer(tags: readonly Tag[], tag: Tag): string {
  return `/tags/${tags.indexOf(tag)}`;
}

/** What may stand at this position of a tag. It is undefined if anything may. */
export function elementAt(rule: TagRule, position: number): Element | undefined {
  return rule.elements[position] ?? rule.tail;
}

/** A function of one entry of the tables, whose results are kept. */
export function cached<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const results = new Map<Key, T>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
}

/** Each tag of a form's layout, those in groups included. */
export const tagParts = cached((form: Form): TagPart[] =>
  form.layout.parts.flatMap((part) => {
    if (part.type === "identity") return [];
    return part.type === "group" ? part.group.parts : [part];
  }),
);

/** The rule of each tag that a form has. */
export const tagRules = cached((form: Form): TagRule[] => [
  ...tagParts(form).map((part) => part.tag),
  ...form.identity,
]);

/** The pointer to the content, or to the first tag, that fills the field at this dotted path. */
export function fieldPointer(form: Form, tags: readonly Tag[], path: string): string {
  const steps = path.split(".");
  if (steps[0] === form.layout.content?.field) return "/content";
  const rules = tagRules(form).filter((rule) => steps.some((step) => rule.fields.includes(step)));
  const tag = tags.find((tag) => rules.some((rule) => selects(rule.selector, tag)));
  return tag ? tagPointer(tags, tag) : "/tags";
}
