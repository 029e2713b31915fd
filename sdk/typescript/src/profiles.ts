/** The profiles, and how a reader picks an event's profile (PRO-2) and its form (PRO-5). */

import { check, option, TEXT } from "./arguments.js";
import type { EventTemplate } from "./event.js";
import { either, type Finding, finding, quote } from "./findings.js";
import type { MessageName, ProfileName } from "./generated/messages.js";
import { DEFAULT_PROFILE, IDENTITY_TAGS, PROFILES } from "./generated/wire.js";
import type { Form, Profile } from "./tables.js";
import { selectsAny, type Tag, tagPointer } from "./tags.js";

/** The options of a function whose result depends on the profile. */
export interface ProfileOption {
  /** The profile to use, in place of `DEFAULT_PROFILE`. */
  readonly profile?: ProfileName | undefined;
}

/** A profile's registry. */
export interface ProfileInfo {
  readonly name: ProfileName;
  /** The name of the market, which each of its events has in a tag. */
  readonly namespace: string;
  /** The version that its events state. */
  readonly version: string;
  /** False for an earlier wire, which is only read. */
  readonly writable: boolean;
  /** The kind of each message that it has. */
  readonly kinds: Readonly<Partial<Record<MessageName, number>>>;
  /** The kinds of other NIPs that its traders use, such as `gift-wrap`. */
  readonly borrowedKinds: Readonly<Record<string, number>>;
}

const ALL = Object.values(PROFILES);
const ALL_FORMS = ALL.flatMap((profile) => profile.forms);
const CURRENT_FORMS = [...new Set(ALL_FORMS)].filter((form) => !PROFILES[form.profile].superseded);
const MARKET_KINDS = new Set(ALL_FORMS.map((form) => form.kind));
const OWN_KINDS = new Set(ALL_FORMS.filter((form) => !form.sharesKind).map((form) => form.kind));
const NAMESPACES = [...new Set(ALL.map((profile) => profile.namespace))];

/** The registry of each profile. */
export const profiles = Object.fromEntries(
  ALL.map((profile) => [profile.name, registryOf(profile)]),
) as Readonly<Record<ProfileName, ProfileInfo>>;

/** It is frozen, as `probe` reads the same table of kinds. */
function registryOf(profile: Profile): ProfileInfo {
  const { name, namespace, version, writable } = profile;
  const kinds = Object.freeze(profile.kinds);
  const borrowedKinds = Object.freeze(profile.borrowedKinds);
  return Object.freeze({ name, namespace, version, writable, kinds, borrowedKinds });
}

export function getProfile(name: ProfileName): Profile {
  check("profile", name, TEXT);
  if (Object.hasOwn(PROFILES, name)) return PROFILES[name];
  const known = either(Object.keys(PROFILES));
  throw new RangeError(`There is no profile ${quote(name)}: expected ${known}.`);
}

/** The profile that a function's options name, or else the default. */
export function chosenProfile(options: ProfileOption): Profile {
  return getProfile(option(options, "profile") ?? DEFAULT_PROFILE);
}

/** An entry of one of a profile's tables. `sort` names what the table has. */
export function entryOf<T>(
  profile: Profile,
  table: Partial<Record<string, T>>,
  name: string,
  sort: string,
): T {
  check(sort, name, TEXT);
  if (Object.hasOwn(table, name)) return table[name] as T;
  const known = either(Object.keys(table)) || "another profile";
  throw new RangeError(
    `The profile ${profile.name} has no ${sort} ${quote(name)}: expected ${known}.`,
  );
}

/** An event has a form, or a finding that says why not, or neither if it is not the market's. */
export interface Picked {
  form?: Form;
  profile?: ProfileName | undefined;
  finding?: Finding;
}

/** Picks among the current profiles, or holds the event to the one that is named. */
export function pickForm(event: EventTemplate, named: Profile | undefined): Picked {
  const { kind, tags } = event;
  const markets = tags.filter(
    (tag) => tag[0] === IDENTITY_TAGS.namespace && NAMESPACES.includes(tag[1] ?? ""),
  );
  const namespace = markets[0]?.[1];
  if (namespace === undefined) return OWN_KINDS.has(kind) ? noNamespace(kind) : {};
  if (!MARKET_KINDS.has(kind)) {
    const problem = `No profile of ${namespace} has kind ${kind}, so its tags were not checked`;
    return { finding: finding("kind.unchecked", problem, "/kind") };
  }
  if (markets.some((tag) => tag[1] !== namespace)) {
    const stated = new Map(markets.map((tag) => [tag[1], tag]));
    const contrast = ["one namespace", quote([...stated.keys()])] as const;
    return unsupported("The event names two markets", lastPointer(tags, stated), ...contrast);
  }
  if (named && namespace !== named.namespace) {
    const pointer = `${tagPointer(tags, markets.at(-1) ?? [])}/1`;
    const problem = `The event is not of ${named.name}`;
    return unsupported(problem, pointer, quote(named.namespace), quote(namespace));
  }
  return pickVersion(event, named?.forms ?? CURRENT_FORMS, namespace);
}

function pickVersion(event: EventTemplate, forms: Form[], namespace: string): Picked {
  const { kind, tags } = event;
  const stated = statedVersions(tags);
  // An event with no version at all is read by its kind, and its form then asks for the tag.
  const fits = (form: Form) =>
    form.namespace === namespace && (stated.size === 0 || stated.has(form.version));
  const ofKind = forms.filter((form) => form.kind === kind && fits(form));
  if (ofKind.length > 0) {
    const candidates = ofKind.filter((form) => form.version === ofKind[0]?.version);
    const form = candidates.find((form) => isMarked(form, tags));
    return form ? { form, profile: form.profile } : unmarked(event, candidates);
  }
  const version = forms.find(fits)?.version;
  const ofMarket = forms.filter((form) => form.namespace === namespace);
  if (version === undefined) {
    const problem = `No profile in use has this version of ${namespace}`;
    const known = either(ofMarket.map((form) => quote(form.version)).sort());
    return unsupported(problem, lastPointer(tags, stated), known, quote([...stated.keys()].at(-1)));
  }
  const kinds = ofMarket.filter((form) => form.version === version).map((form) => form.kind);
  const problem = `No profile in use has this kind in version ${version} of ${namespace}`;
  return unsupported(problem, "/kind", either(kinds.sort((a, b) => a - b)), String(kind));
}

/** Each version that an event states, with its tag. A heartbeat may only list them (PRO-3). */
function statedVersions(tags: readonly Tag[]): Map<string, Tag> {
  const stated = new Map<string, Tag>();
  const hasVersion = tags.some((tag) => tag[0] === IDENTITY_TAGS.version);
  for (const tag of tags) {
    if (tag[0] === IDENTITY_TAGS.version && tag[1] !== undefined) {
      stated.set(tag[1], tag);
    } else if (tag[0] === IDENTITY_TAGS.versions && !hasVersion) {
      for (const version of tag.slice(1)) stated.set(version, tag);
    }
  }
  return stated;
}

function lastPointer(tags: readonly Tag[], stated: Map<unknown, Tag>): string {
  return `${tagPointer(tags, [...stated.values()].at(-1) ?? [])}/1`;
}

function isMarked(form: Form, tags: readonly Tag[]): boolean {
  const isThere = (selector: Form["marks"][number]) => selectsAny(selector, tags);
  return form.marks.every(isThere) && !form.without.some(isThere);
}

function unsupported(problem: string, pointer: string, expected: string, actual: string): Picked {
  return { finding: finding("profile.unsupported", problem, pointer, [expected, actual]) };
}

function noNamespace(kind: number): Picked {
  const problem = `Kind ${kind} is a market kind, but the event names no market`;
  const expected = either(NAMESPACES.map((name) => quote([IDENTITY_TAGS.namespace, name])));
  return { finding: finding("profile.missing", problem, "/tags", [expected, "no such tag"]) };
}

/** The refusal of an event that has the marks of none of its kind's forms. */
function unmarked({ kind, tags }: EventTemplate, forms: Form[]): Picked {
  const markers = forms.flatMap((form) => form.marks.slice(0, 1));
  const expected = either(markers.map((marker) => marker.form));
  const problem = `Kind ${kind} carries several messages, and no tag says which this is`;
  const tag = tags.find((tag) => tag[0] === markers[0]?.name);
  const found = tag
    ? finding("tag.value", problem, tagPointer(tags, tag), [expected, quote(tag)])
    : finding("tag.missing", problem, "/tags", [expected, "no such tag"]);
  return { profile: forms[0]?.profile, finding: found };
}
