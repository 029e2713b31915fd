// spec/profiles.md. Every kind and namespace comes from the manifests.
import { layoutOf } from "./layout.js";
import { demand, fits, origins, paths, resolve } from "./schemas.js";

function loadProfile(path) {
  const manifest = resolve(path);
  const [namespace, version] = ["namespace", "version"].map(
    (name) => resolve(`${path}#/$defs/${name}`).const,
  );
  const forms = manifest.anyOf.map((schema) => loadForm(schema, manifest));
  return { name: manifest.title, manifest, namespace, version, forms };
}

/** A message has one schema for each of its forms, such as `claim` and `private-claim`. */
function loadForm(schema, manifest) {
  const { kind, tags, content = {} } = schema.properties;
  return {
    profile: manifest.title,
    message: origins.get(kind).split("/").at(-1),
    name: schema.title,
    path: origins.get(schema),
    kind: kind.const,
    author: kind["x-author"],
    shared: "x-shared-with" in kind,
    marks: schema["x-form"],
    carries: schema["x-carries"],
    checks: (manifest["x-checks"][schema.title] ?? []).flatMap((file) => file["x-check"]),
    layout: layoutOf(tags),
    content,
  };
}

export const profiles = paths.filter((path) => path.endsWith("/manifest.json")).map(loadProfile);

export function named(things, name) {
  const thing = things.find((each) => each.name === name);
  if (!thing) throw new Error(`${name} is none of ${things.map((each) => each.name).join(", ")}`);
  return thing;
}

/** A profile's own forms, and those that it adopts (PRO-9). */
export function formsOf({ forms, manifest }) {
  const adopted = Object.entries(manifest["x-adopts"] ?? {}).flatMap(([name, messages]) =>
    named(profiles, name).forms.filter((form) => messages.includes(form.message)),
  );
  return [...forms, ...adopted];
}

/** The kind of one of a profile's messages, or of something that it borrows. */
export const kindOf = (profile, name) =>
  formsOf(profile).find((form) => form.message === name)?.kind ??
  resolve(`borrowed.json#/$defs/${name}`).const;

const tagsNamed = (event, name) => event.tags.filter((tag) => tag[0] === name);

/** PRO-1 to PRO-4. Gives null for an event that is not the market's. */
export function pickProfile(event, told) {
  const owners = profiles.flatMap((each) => each.forms).filter(({ kind }) => kind === event.kind);
  if (owners.length === 0) return null;
  const topics = tagsNamed(event, "t").map((tag) => tag[1]);
  const markets = new Set(
    profiles.map((each) => each.namespace).filter((each) => topics.includes(each)),
  );
  if (markets.size === 0 && owners.every((each) => each.shared)) return null;
  demand(markets.size > 0, "PRO-1: the event names no market");
  demand(markets.size === 1, "PRO-2: the event names two markets");

  // Only a heartbeat's schema lets the version tag be absent, so any other message fails later.
  const versions =
    tagsNamed(event, "v")[0]?.slice(1, 2) ??
    tagsNamed(event, "protocol_versions")[0]?.slice(1) ??
    [];
  const choices = told
    ? formsOf(named(profiles, told))
    : profiles.filter((each) => !each.manifest["x-precedes"]).flatMap((each) => each.forms);
  const profile = choices
    .filter((form) => form.kind === event.kind)
    .map((form) => named(profiles, form.profile))
    .find((each) => markets.has(each.namespace) && versions.includes(each.version));
  demand(profile, "PRO-2: the namespace, version and kind fit no profile that may be read here");
  return profile;
}

/** PRO-5 and PRO-8. Gives more than one form where nothing tells them apart (PRO-6). */
export function pickForms(event, profile) {
  const ofKind = profile.forms.filter(({ kind }) => kind === event.kind);
  const has = (selector) => event.tags.some((tag) => fits(selector, tag));
  const further = ofKind.find(
    ({ marks }) => marks && (marks.with ?? []).every(has) && !marks.without?.some(has),
  );
  if (further) return [further];
  const plain = ofKind.filter(({ marks }) => !marks);
  if (plain.length === 1) return plain;
  const [status] = tagsNamed(event, "status");
  const forms = plain.filter(({ layout }) =>
    layout.some(({ tag }) => tag && status && fits(tag, status)),
  );
  demand(forms.length > 0, "PRO-5: the status fits no message of this kind");
  return forms;
}
