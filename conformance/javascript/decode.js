// From tags to fields, by the schemas' annotations (docs/adapter-protocol.md, "Fields").
import { templateOf } from "./layout.js";
import { readPayload } from "./payloads.js";
import { check, demand, fits, origins, passes } from "./schemas.js";

/** The fields of an event that fits the schema of this form of a message. */
export function decode(form, event) {
  const fields = readPlaces(form.layout, event, form.author);
  const field = form.content["x-field"];
  if (field && !templateOf(form, fields)) fields[field] = readValue(form.content, event.content);
  // No tag fills `private`: it says which form was read.
  if (form.marks?.field) fields[form.marks.field] ??= true;
  return fields;
}

function readPlaces(layout, event, role) {
  const read = (place) => (place.lenient ? readLenient : readPlace)(place, event, role);
  // Two tags may give one field. The earlier place is the newer form, and wins.
  return Object.assign({}, ...layout.map(read).reverse());
}

/** MSG-10: a fault in such a place means "unknown". */
function readLenient(place, event, role) {
  if (!passes(() => check(origins.get(place.lenient), event.tags))) return {};
  const fields = readPlace(place, event, role);
  const [part, whole] = place.lenient["x-at-most"] ?? [];
  return Number(fields[part]) > Number(fields[whole]) ? {} : fields;
}

function readPlace(place, event, role) {
  const { group, tag, selector, field, repeats } = place;
  if (group) {
    const fields = readPlaces(group, event, role);
    if (!field) return fields;
    const there = group.some((member) => event.tags.some((each) => fits(member.selector, each)));
    return there ? { [field]: fields } : {};
  }
  const found = event.tags.filter((each) => fits(selector, each));
  if (found.length === 0) return {};
  if (tag["x-parties"]) return readParties(place, found, event.pubkey, role);
  if (repeats) return { [field]: found.map((each) => readTag(tag, each)) };
  return field ? { [field]: true } : readTag(tag, found[0]);
}

function readParties({ tag, distinct }, found, author, role) {
  const keys = found.map(([, key]) => key);
  demand(!distinct || keys[0] !== keys[1], "MSG-9: a key is named twice");
  const leftOut = tag["x-author-optional"] && keys.length === 1;
  demand(leftOut || keys.includes(author), "MSG-4: the author is neither party");
  const other = keys.find((key) => key !== author) ?? author;
  const roles = Object.keys(tag["x-parties"]);
  return Object.fromEntries(roles.map((each) => [each, each === role ? author : other]));
}

function readTag({ prefixItems, items }, tag) {
  const fields = {};
  prefixItems.forEach((element, index) => {
    if (element["x-field"]) fields[element["x-field"]] = readValue(element, tag[index]);
  });
  if (items) fields[items["x-field"]] = tag.slice(prefixItems.length);
  return fields;
}

function readValue(schema, text) {
  if (schema.contentSchema) return readPayload(schema.contentSchema, text);
  return schema["x-type"] === "boolean" ? text === schema.enum[0] : text;
}
