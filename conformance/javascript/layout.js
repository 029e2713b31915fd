// What a message's schema says of its tags, in the shape that decode.js and encode.js walk.

/** The places in a message's tags, in the writer's order. Each has a `tag`, or a `group` of places. */
export const layoutOf = ({ allOf }) => allOf.flatMap(placesOf);

function placesOf(entry) {
  const lenient = entry["x-lenient"];
  if (lenient) return placesOf(lenient).map((place) => ({ ...place, lenient }));
  const emit = entry["x-emit"];
  if (entry.if) {
    // A rule between tags has the outline of a group, but describes no tag.
    const group = entry.then.allOf ? layoutOf(entry.then) : [];
    return group.length > 0 ? [{ group, field: entry["x-field"], emit }] : [];
  }
  // Before version 2 the namespace has no `items`, since other `t` tags are free.
  const tag = entry.items?.then ?? (entry.contains?.["x-identifies"] && entry.contains);
  if (!tag) return [];
  return [
    {
      tag,
      selector: entry.items?.if ?? tag,
      field: tag["x-field"],
      required: "contains" in entry && entry.minContains !== 0,
      repeats: !("contains" in entry),
      // MSG-9: parties that need not have a tag each name no key twice.
      distinct: entry.minContains !== 2,
      anyPlace: entry["x-any-place"],
      emit,
    },
  ];
}

/** The template names a commit, so it does not hold for an inline result. */
export const templateOf = (form, fields) =>
  fields.delivery !== "inline" && form.content["x-template"];

/** A field that is absent may also be given as null, false or an empty list. */
export const present = (value) =>
  Array.isArray(value) ? value.length > 0 : value != null && value !== false;
