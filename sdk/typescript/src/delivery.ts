/** The files that a seller puts at the root of a delivered commit. */

import { quote } from "./findings.js";
import { entryOf, getProfile, type ProfileOption } from "./profiles.js";
import type { Fields, FileLayout, Template } from "./tables.js";
import { fillTemplate } from "./writer.js";

export interface DeliveryFile {
  readonly path: string;
  readonly text: string;
}

export interface SentinelTerms {
  readonly jobHash: string;
  /** `from-scratch`, or `contribution` for work on the buyer's repository. */
  readonly mode: string;
  /** The number of delivered files, and their size in all, both without the sentinel. */
  readonly files: bigint | number;
  readonly bytes: bigint | number;
}

export interface AttestationTerms {
  readonly jobHash: string;
  readonly rawTree: string;
  readonly declaration: string;
  readonly envKind: string;
  readonly envRef: string;
  readonly net: string;
  /** The arguments of each command that passed. */
  readonly checks: readonly (readonly string[])[];
}

/** The file that ties a delivered commit to its job (DEL-1). */
export function sentinel(terms: SentinelTerms, options: ProfileOption = {}): DeliveryFile {
  return render(fileLayout("sentinel", options), { ...terms }, []);
}

/** Whether the text of a delivered sentinel has this job's line (DEL-2). */
export function sentinelFits(
  text: string,
  { offerId, jobHash }: { readonly offerId: string; readonly jobHash: string },
  options: ProfileOption = {},
): boolean {
  const { marker, earlierMarkers, lines } = fileLayout("sentinel", options);
  // The offer's id is public, so nothing that is built from it may pass for the line.
  const rest = text.replaceAll(offerId, "");
  return [marker, ...earlierMarkers].some((marker) => {
    return rest.includes(line(lines[0]?.parts ?? [], { marker, jobHash }));
  });
}

/** The file in which a seller attests that these checks passed (DEL-3). */
export function attestation(terms: AttestationTerms, options: ProfileOption = {}): DeliveryFile {
  const { checks } = terms;
  if (checks.length === 0 || !checks.every((argv) => Array.isArray(argv) && argv.length > 0)) {
    throw new TypeError("An attestation has one check or more, and each is a list of arguments.");
  }
  const repeats = checks.map((argv, index) => ({ index, argv: JSON.stringify(argv) }));
  return render(fileLayout("attestation", options), { ...terms }, repeats);
}

function fileLayout(name: string, options: ProfileOption): FileLayout {
  const profile = getProfile(options.profile);
  return entryOf(profile, profile.files, name, "file");
}

/** `repeats` has further terms for each time that a repeating line is written. */
function render(
  { path, marker, lines }: FileLayout,
  terms: Fields,
  repeats: Fields[],
): DeliveryFile {
  const written = lines.flatMap(({ parts, repeats: isRepeated }) => {
    return (isRepeated ? repeats : [{}]).map((more) => line(parts, { ...terms, marker, ...more }));
  });
  return { path, text: `${written.join("\n")}\n` };
}

function line(template: Template, terms: Fields): string {
  for (const part of template) {
    if (typeof part !== "string" && (terms[part.term] ?? undefined) === undefined) {
      throw new TypeError(`The term ${quote(part.term)} is missing.`);
    }
  }
  return fillTemplate(template, terms);
}
