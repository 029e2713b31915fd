// From fields to tags, by the schemas' annotations (docs/adapter-protocol.md, "Fields").
import { present, templateOf } from "./layout.js";
import { writePayload } from "./payloads.js";
import { demand, fill } from "./schemas.js";

/** The kind, tags and content that a writer emits for these fields (MSG-5). */
export function encode(form, fields) {
  const template = templateOf(form, fields);
  const content = template
    ? fill(template, fields)
    : writeValue(form.content, fields[form.content["x-field"]] ?? "");
  return { kind: form.kind, tags: writePlaces(form.layout, fields), content };
}

function writePlaces(layout, fields) {
  return layout
    .filter((place) => place.emit !== "never")
    .filter((place) => place.required || place.emit === "always" || isGiven(place, fields))
    .flatMap((place) => writePlace(place, fields));
}

function isGiven({ group, tag, field }, fields) {
  if (group && !field) return group.some((place) => isGiven(place, fields));
  const names = field
    ? [field]
    : [...tag.prefixItems, tag.items].map((element) => element?.["x-field"]);
  return names.some((name) => name && present(fields[name]));
}

function writePlace({ group, tag, field, repeats, distinct }, fields) {
  if (group) return writePlaces(group, field ? fields[field] : fields);
  if (tag["x-parties"]) {
    const keys = Object.keys(tag["x-parties"]).map((role) => fields[role]);
    return (distinct ? [...new Set(keys)] : keys).map((key) => [tag.prefixItems[0].const, key]);
  }
  return (repeats ? fields[field] : [fields]).map((values) => writeTag(tag, values));
}

function writeTag({ title, prefixItems, items }, fields) {
  const tag = prefixItems.map((element) => {
    const value = fields[element["x-field"]] ?? element.const ?? element.default;
    demand(value !== undefined, `MSG-5: a writer needs the ${title} tag`);
    return writeValue(element, value);
  });
  return items ? [...tag, ...(fields[items["x-field"]] ?? [])] : tag;
}

function writeValue(schema, value) {
  if (schema.contentSchema) return writePayload(schema.contentSchema, value);
  return schema["x-type"] === "boolean" ? schema.enum[value ? 0 : 1] : value;
}
