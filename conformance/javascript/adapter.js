// Answers `parse-as` with the published schemas and Ajv alone.

import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import Ajv from "ajv/dist/2020.js";

const FOLDER = new URL("../../schemas/", import.meta.url);
const texts = readdirSync(FOLDER, { recursive: true })
  .filter((path) => path.endsWith(".json"))
  .map((path) => readFileSync(new URL(path, FOLDER), "utf8"));
const schemas = texts.map((text) => JSON.parse(text));

// Ajv wants each `x-` keyword declared. None is given any code.
const keywords = [...new Set(texts.join().match(/(?<=")x-[a-z-]+(?=":)/g))];
const ajv = new Ajv({ schemas, keywords, strictTuples: false, strictTypes: false });

const manifests = new Map(
  schemas.filter(({ $id }) => $id.endsWith("/manifest.json")).map((each) => [each.title, each]),
);

function parseAs({ profile, message, event }) {
  const manifest = manifests.get(profile);
  // PRO-6: where two messages are the same bytes, the parser of one must not guess.
  const twins = (manifest["x-indistinguishable"] ?? []).flatMap(({ messages }) => messages);
  if (twins.includes(message)) return { taken: false };
  return { taken: ajv.validate(new URL(`${message}.json`, manifest.$id).href, JSON.parse(event)) };
}

const profiles = [...manifests.keys()];
const hello = { protocol: 1, name: "the schemas in Ajv", profiles, operations: ["parse-as"] };

for await (const line of createInterface({ input: process.stdin })) {
  const { id, op, input } = JSON.parse(line);
  console.log(JSON.stringify({ id, output: op === "hello" ? hello : parseAs(input) }));
}
