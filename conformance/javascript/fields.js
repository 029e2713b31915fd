// From tags to fields and back, by the schemas' annotations (docs/adapter-protocol.md, "Fields").
import { demand, fill, fits } from "./schemas.js";

/** The places in a message's tags, in the writer's order. Each has a `tag`, or a `group` of places. */
export function layoutOf({ allOf }) {
  return allOf.flatMap((entry) => {
    const emit = entry["x-emit"];
    if (entry.if) {
      // A rule between tags has the outline of a group, but describes no tag.
      const group = entry.then.allOf ? layoutOf(entry.then) : [];
      return group.length > 0 ? [{ group, field: entry["x-field"], emit }] : [];
    }
    // The namespace has no `items`, since other `t` tags are free.
    const tag = entry.items?.then ?? (entry.contains?.["x-identifies"] && entry.contains);
    if (!tag) return [];
    const required = "contains" in entry && entry.minContains !== 0;
    const repeats = !("contains" in entry);
    return [
      { tag, selector: entry.items?.if ?? tag, field: tag["x-field"], required, repeats, emit },
    ];
  });
}

/** The fields of an event that fits the message's schema. */
export function decode(message, event) {
  const fields = readPlaces(message.layout, event, message.author);
  const field = message.content["x-field"];
  if (field && !templateOf(message, fields)) fields[field] = event.content;
  return fields;
}

function readPlaces(layout, event, author) {
  // Two tags may give one field. The earlier place is the newer form, and wins.
  return Object.assign({}, ...layout.map((place) => readPlace(place, event, author)).reverse());
}

function readPlace({ group, tag, selector, field, repeats }, event, author) {
  if (group) {
    const fields = readPlaces(group, event, author);
    return field && Object.keys(fields).length > 0 ? { [field]: fields } : fields;
  }
  const found = event.tags.filter((each) => fits(selector, each));
  if (found.length === 0) return {};
  if (tag["x-parties"]) return readParties(found, event.pubkey, author);
  if (repeats) return { [field]: found.map((each) => readTag(tag, each)) };
  return field ? { [field]: true } : readTag(tag, found[0]);
}

function readParties([[, first], [, second]], pubkey, author) {
  demand(pubkey === first || pubkey === second, "MSG-4: the author is neither party");
  const other = pubkey === first ? second : first;
  return author === "buyer" ? { buyer: pubkey, seller: other } : { buyer: other, seller: pubkey };
}

function readTag({ prefixItems, items }, tag) {
  const fields = {};
  prefixItems.forEach((element, index) => {
    if (!element["x-field"]) return;
    const boolean = element["x-type"] === "boolean";
    fields[element["x-field"]] = boolean ? tag[index] === element.enum[0] : tag[index];
  });
  if (items) fields[items["x-field"]] = tag.slice(prefixItems.length);
  return fields;
}

/** The kind, tags and content that a writer emits for these fields (MSG-5). */
export function encode(message, fields) {
  const template = templateOf(message, fields);
  const content = template ? fill(template, fields) : (fields[message.content["x-field"]] ?? "");
  return { kind: message.kind, tags: writePlaces(message.layout, fields), content };
}

// The template names a commit, so it does not hold for an inline result.
const templateOf = (message, fields) =>
  fields.delivery !== "inline" && message.content["x-template"];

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

const present = (value) =>
  Array.isArray(value) ? value.length > 0 : value != null && value !== false;

function writePlace({ group, tag, field, repeats }, fields) {
  if (group) return writePlaces(group, field ? fields[field] : fields);
  if (tag["x-parties"])
    return [fields.buyer, fields.seller].map((key) => [tag.prefixItems[0].const, key]);
  return (repeats ? fields[field] : [fields]).map((values) => writeTag(tag, values));
}

function writeTag({ title, prefixItems, items }, fields) {
  const tag = prefixItems.map((element) => {
    const value = fields[element["x-field"]] ?? element.const ?? element.default;
    demand(value !== undefined, `MSG-5: a writer needs the ${title} tag`);
    return element["x-type"] === "boolean" ? element.enum[value ? 0 : 1] : value;
  });
  return items ? [...tag, ...(fields[items["x-field"]] ?? [])] : tag;
}
