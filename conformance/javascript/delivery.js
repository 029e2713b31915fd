// spec/delivery.md
import { serialise } from "./json.js";
import { fill } from "./schemas.js";

/** DEL-1 and DEL-3: the path and text of a profile's `sentinel` or `attestation`. */
export function writeFile(profile, name, terms) {
  const file = profile.manifest["x-files"][name];
  const lines = file["x-lines"].flatMap((line) =>
    line.includes("{argv}")
      ? terms.checks.map((argv, index) => fill(line, { index, argv: serialise(argv) }))
      : [fill(line, { ...terms, marker: file["x-marker"] })],
  );
  return { path: file["x-path"], text: `${lines.join("\n")}\n` };
}

/** DEL-2 */
export function sentinelFits(profile, { offer_id, job_hash, text }) {
  const file = profile.manifest["x-files"].sentinel;
  const markers = [file["x-marker"], ...(file["x-earlier-markers"] ?? [])];
  const rest = text.replaceAll(offer_id, "");
  return markers.some((marker) => rest.includes(fill(file["x-lines"][0], { marker, job_hash })));
}
