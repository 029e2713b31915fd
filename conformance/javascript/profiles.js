// spec/profiles.md. Every kind and namespace comes from the manifests.
import { layoutOf } from "./fields.js";
import { demand, fits, paths, resolve } from "./schemas.js";

function loadProfile(path) {
  const manifest = resolve(path);
  const defined = (name) => resolve(`${path}#/$defs/${name}`);
  const messages = manifest.anyOf.map((schema) => ({
    name: schema.title,
    path: path.replace("manifest", schema.title),
    kind: defined(schema.title).const,
    author: defined(schema.title)["x-author"],
    shared: "x-shared-with" in defined(schema.title),
    layout: layoutOf(schema.properties.tags),
    content: schema.properties.content ?? {},
  }));
  const [namespace, version] = [defined("namespace").const, defined("version").const];
  return { name: manifest.title, manifest, namespace, version, messages };
}

export const profiles = paths.filter((path) => path.endsWith("/manifest.json")).map(loadProfile);

export function named(things, name) {
  const thing = things.find((each) => each.name === name);
  if (!thing) throw new Error(`${name} is none of ${things.map((each) => each.name).join(", ")}`);
  return thing;
}

/** The kind of one of a profile's messages, or of something that it borrows. */
export const kindOf = (profile, name) =>
  profile.messages.find((each) => each.name === name)?.kind ??
  resolve(`borrowed.json#/$defs/${name}`).const;

const tagsNamed = (event, name) => event.tags.filter((tag) => tag[0] === name);

/** PRO-1 to PRO-4. Gives null for an event that is not the market's. */
export function pickProfile(event, told) {
  const owners = profiles
    .flatMap((each) => each.messages)
    .filter(({ kind }) => kind === event.kind);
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
    ? [named(profiles, told)]
    : profiles.filter((each) => !each.manifest["x-precedes"]);
  const profile = choices.find(
    (each) =>
      markets.has(each.namespace) &&
      versions.includes(each.version) &&
      each.messages.some(({ kind }) => kind === event.kind),
  );
  demand(profile, "PRO-2: the namespace, version and kind fit no profile that may be read here");
  return profile;
}

/** PRO-5. Gives more than one message where nothing tells them apart (PRO-6). */
export function pickMessages(event, profile) {
  const ofKind = profile.messages.filter(({ kind }) => kind === event.kind);
  if (ofKind.length === 1) return ofKind;
  const [status] = tagsNamed(event, "status");
  const messages = ofKind.filter(({ layout }) =>
    layout.some(({ tag }) => tag && status && fits(tag, status)),
  );
  demand(messages.length > 0, "PRO-5: the status fits no message of this kind");
  return messages;
}
