/**
 * The writer level (MSG-5): whether an event is exactly what a writer emits for its message. The
 * message is written again, and each difference from the event is a finding.
 */

import { isRequestCheck } from "./checks.js";
import { isSame } from "./classes.js";
import { writtenEnvelope } from "./content.js";
import { type Finding, finding, MAX_ALIKE, quote } from "./findings.js";
import type { Reading } from "./reader.js";
import { writtenRequestFindings } from "./requests.js";
import type { Form, TagRule } from "./tables.js";
import {
  elementAt,
  fieldPointer,
  selects,
  selectsAny,
  type Tag,
  tagParts,
  tagRules,
} from "./tags.js";
import { accepts } from "./values.js";
import { writeLayout } from "./writer.js";

function difference(problem: string, pointer: string, expected: string, actual: string): Finding {
  return finding("canonical.form", problem, pointer, [expected, actual]);
}

/** The writer-level findings of a message whose tags and content have no fault. */
export function* strictFindings(reading: Reading): Generator<Finding> {
  const { form, event, fields } = reading;
  const { tags, content } = writeLayout(form, fields);
  if (!isSame(tags, event.tags)) yield* firstFew(tagDifferences(form, event.tags, tags));
  const written = form.layout.content?.value.writer;
  if (content !== event.content || (written && !accepts(written, content))) {
    const expected = content === event.content && written ? written.expected : quote(content);
    yield difference("Writers emit other content", "/content", expected, quote(event.content));
  }
  for (const rule of expectedTags(form)) {
    if (!selectsAny(rule.selector, event.tags) && !selectsAny(rule.selector, tags)) {
      const problem = `Writers of ${form.profile} always emit this tag`;
      yield difference(problem, "/tags", rule.form, "no such tag");
    }
  }
  yield* firstFew(valueFindings(form, event.tags));
  yield* embeddedFindings(reading);
}

function* firstFew(findings: Iterable<Finding>): Generator<Finding> {
  let count = 0;
  for (const found of findings) {
    yield found;
    count += 1;
    if (count === MAX_ALIKE) return;
  }
}

/** The tags that readers do without, and writers must emit. */
function expectedTags(form: Form): TagRule[] {
  return form.layout.parts.flatMap((part) => {
    if (!part.expected || part.type === "identity") return [];
    if (part.type === "tag") return [part.tag];
    return part.group.parts.map(({ tag }) => tag).filter((tag) => tag.minCount > 0);
  });
}

/** How the event's tags differ from the emitted ones: in form, in presence and in order. */
function* tagDifferences(form: Form, tags: Tag[], emitted: Tag[]): Generator<Finding> {
  const waiting = new Map<string, Tag[]>();
  for (const tag of emitted.toReversed()) {
    const equal = waiting.get(JSON.stringify(tag)) ?? [];
    equal.push(tag);
    waiting.set(JSON.stringify(tag), equal);
  }
  // For each of the event's tags, the emitted one that it stands for.
  const matches = tags.map((tag) => waiting.get(JSON.stringify(tag))?.pop());
  const matched = new Set(matches);
  const absent = new Set(emitted.filter((tag) => !matched.has(tag)));
  for (const [index, tag] of tags.entries()) {
    if (matches[index]) continue;
    const rules = tagRules(form).filter((rule) => selects(rule.selector, tag));
    const other = [...absent].find((other) => rules.some((rule) => selects(rule.selector, other)));
    if (other) {
      absent.delete(other);
      matches[index] = other;
      const problem = "Writers emit this tag in another form";
      yield difference(problem, `/tags/${index}`, quote(other), quote(tag));
    } else {
      const problem = `Writers of ${form.profile} do not emit this tag`;
      yield difference(problem, `/tags/${index}`, "no such tag", quote(tag));
    }
  }
  for (const tag of absent) {
    yield difference("Writers emit a tag that is not here", "/tags", quote(tag), "no such tag");
  }
  const present = emitted.filter((tag) => !absent.has(tag));
  yield* orderFindings(form, matches, present);
}

/** A finding for the first tag that is out of its place, if there is one. */
function orderFindings(form: Form, matches: (Tag | undefined)[], emitted: Tag[]): Finding[] {
  const movable = tagParts(form).filter((part) => part.anyPlace);
  const hasFixedPlace = (tag: Tag) => !movable.some((part) => selects(part.tag.selector, tag));
  const order = emitted.filter(hasFixedPlace).values();
  for (const [index, tag] of matches.entries()) {
    if (!tag || !hasFixedPlace(tag)) continue;
    const wanted = order.next().value;
    if (!isSame(tag, wanted)) {
      return [difference("The tags are out of order", `/tags/${index}`, quote(wanted), quote(tag))];
    }
  }
  return [];
}

/** A finding for each element of a tag that readers accept and writers never emit. */
function* valueFindings(form: Form, tags: Tag[]): Generator<Finding> {
  for (const rule of tagRules(form)) {
    for (const [index, tag] of tags.entries()) {
      if (!selects(rule.selector, tag)) continue;
      for (const [position, text] of tag.entries()) {
        const written = elementAt(rule, position)?.value?.writer;
        if (written && !accepts(written, text)) {
          const problem = `Writers do not put this in ${rule.form}`;
          yield difference(problem, `/tags/${index}/${position}`, written.expected, quote(text));
        }
      }
    }
  }
}

/** The findings of a payment request or a content envelope that is not in its written form. */
function* embeddedFindings({ form, event, fields }: Reading): Generator<Finding> {
  for (const check of form.checks) {
    const text = fields[check.field];
    if (typeof text !== "string" || !text) continue;
    if (isRequestCheck(check)) {
      const pointer = `${fieldPointer(form, event.tags, check.field)}/1`;
      for (const found of writtenRequestFindings(text, event.pubkey)) yield { ...found, pointer };
    } else if (check.type === "envelope") {
      const written = writtenEnvelope(text) ?? text;
      const problem = "Writers encode this envelope differently";
      if (written !== text) yield difference(problem, "/content", quote(written), quote(text));
    }
  }
}
