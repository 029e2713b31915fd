/** The files that a seller puts at the root of a delivered commit. */

import { check, checkTerms, HEX_64, LINE, listOf, TEXT, U64 } from "./arguments.js";
import { chosenProfile, entryOf, type ProfileOption } from "./profiles.js";
import type { Fields, FileLayout } from "./tables.js";
import { fillTemplate } from "./writer.js";

/** A file to add to the delivered commit. */
export interface DeliveryFile {
  /** Its name, at the root of the tree. */
  readonly path: string;
  readonly text: string;
}

/** What a sentinel states. */
export interface SentinelTerms {
  readonly jobHash: string;
  /** `from-scratch`, or `contribution` for work on the buyer's repository. */
  readonly mode: string;
  /** The number of delivered files, without the sentinel. */
  readonly files: bigint | number;
  /** The sum of the sizes of those files. */
  readonly bytes: bigint | number;
}

/** What an attestation states. */
export interface AttestationTerms {
  readonly jobHash: string;
  /** git's id for the delivered tree, without the sentinel and the attestation. */
  readonly rawTree: string;
  /** The SHA-256 of the file in which the base commit declares its checks. */
  readonly declaration: string;
  /** `nix-flake` or `container-image`. */
  readonly envKind: string;
  /** `sha256:` and the hash of `flake.lock`, or the image as `name@sha256:digest`. */
  readonly envRef: string;
  /** `denied` or `open`: whether the checks could reach the network. */
  readonly net: string;
  /** The arguments of each command that passed. */
  readonly checks: readonly (readonly string[])[];
}

/** The file that ties a delivered commit to its job (DEL-1). */
export function sentinel(terms: SentinelTerms, options: ProfileOption = {}): DeliveryFile {
  checkTerms(terms, { jobHash: HEX_64, mode: LINE, files: U64, bytes: U64 });
  return render(fileLayout("sentinel", options), { ...terms }, []);
}

/** Whether the text of a delivered sentinel has this job's line (DEL-2). */
export function sentinelFits(
  text: string,
  terms: { readonly offerId: string; readonly jobHash: string },
  options: ProfileOption = {},
): boolean {
  check("text", text, TEXT);
  checkTerms(terms, { offerId: HEX_64, jobHash: HEX_64 });
  const { offerId, jobHash } = terms;
  const { marker, earlierMarkers, lines } = fileLayout("sentinel", options);
  // The offer's id is public, so nothing that is built from it may pass for the line.
  const rest = text.replaceAll(offerId, "");
  return [marker, ...earlierMarkers].some((marker) => {
    return rest.includes(fillTemplate(lines[0]?.parts ?? [], { marker, jobHash }));
  });
}

/** The file in which a seller attests that these checks passed (DEL-3). */
export function attestation(terms: AttestationTerms, options: ProfileOption = {}): DeliveryFile {
  checkTerms(terms, {
    jobHash: HEX_64,
    rawTree: LINE,
    declaration: HEX_64,
    envKind: LINE,
    envRef: LINE,
    net: LINE,
    checks: listOf(listOf(TEXT)),
  });
  const repeats = terms.checks.map((argv, index) => ({ index, argv: JSON.stringify(argv) }));
  return render(fileLayout("attestation", options), { ...terms }, repeats);
}

function fileLayout(name: string, options: ProfileOption): FileLayout {
  const profile = chosenProfile(options);
  return entryOf(profile, profile.files, name, "file");
}

/** `repeats` has further terms for each time that a repeating line is written. */
function render(
  { path, marker, lines }: FileLayout,
  terms: Fields,
  repeats: Fields[],
): DeliveryFile {
  const written = lines.flatMap(({ parts, repeats: isRepeated }) => {
    return (isRepeated ? repeats : [{}]).map((more) =>
      fillTemplate(parts, { ...terms, marker, ...more }),
    );
  });
  return { path, text: `${written.join("\n")}\n` };
}
