// spec/envelope.md
import { getEventHash, verifyEvent } from "nostr-tools/pure";
import { parseJson } from "./json.js";
import { check, demand } from "./schemas.js";

/** The authentic event that a text holds, and whether the text repeats a JSON key. */
export function authenticate(text) {
  const { value: event, repeats, integer } = parseJson(text);
  check("event.json", event);
  // To JSON Schema, 1.0 is an integer. To ENV-2, it is not.
  integer("created_at");
  integer("kind");
  demand(getEventHash(event) === event.id, "ENV-4: the id is not the event's hash");
  demand(verifyEvent(event), "ENV-5: the signature is not the author's");
  return { event, repeats };
}
