// spec/messages.md: all that a reader does with one event.
import { isDeepStrictEqual } from "node:util";
import { isWriterForm, readRequest } from "./creq.js";
import { authenticate } from "./envelope.js";
import { decode, encode } from "./fields.js";
import { pickMessages, pickProfile } from "./profiles.js";
import { check, demand, resolve } from "./schemas.js";
import { preimage, verifyCosignature } from "./signatures.js";

const EVENT_KEYS = resolve("event.json").required;

/** The profile, message and fields of an event, at the level `reader` or `writer`. */
export function read(text, told, level = "reader") {
  const { event, keys } = authenticate(text);
  const profile = pickProfile(event, told);
  if (!profile) return { profile: null, message: null };
  const messages = pickMessages(event, profile);
  const [message] = messages;
  check(message.path, event, level);
  const fields = decode(message, event);
  RULES_IN_CODE[message.name]?.(fields, profile, event);
  if (level === "writer") checkForm(message, fields, event, keys);
  return { profile: profile.name, message: messages.map(({ name }) => name).join("-or-"), fields };
}

const RULES_IN_CODE = {
  claim({ creq, offer_id }) {
    if (creq === undefined) return;
    const { id, amount, unit, mints } = readRequest(creq);
    demand(id === offer_id, "PAY-3: the request is for another job");
    demand(amount !== undefined && unit === "sat", "PAY-3: the request has no amount in sat");
    demand(mints?.length > 0, "PAY-3: the request names no mint");
    for (const mint of mints) check("values/mint-url.json", mint);
  },

  result(fields, profile, { pubkey }) {
    if (!fields.contribution) return;
    const signed = preimage(profile, "contribution", {
      ...fields,
      ...fields.contribution,
      seller: pubkey,
    });
    demand(
      verifyCosignature(signed, pubkey, fields.contribution_sig),
      "SIG-5: the signature does not fit",
    );
  },

  receipt(fields, profile) {
    // SIG-4: only the result can say what such a receipt's parties signed.
    if (fields.delivery_hash === undefined) return;
    const signed = preimage(profile, "receipt", fields);
    for (const party of ["buyer", "seller"]) {
      const verified = verifyCosignature(signed, fields[party], fields[`${party}_sig`]);
      demand(verified, `SIG-3: the ${party}'s co-signature does not fit`);
    }
  },
};

/** MSG-5: writing the event's own fields gives the event back. */
function checkForm(message, fields, event, keys) {
  demand(keys.length === EVENT_KEYS.length, "MSG-5: a JSON key is unknown or repeated");
  const { tags, content } = encode(message, fields);
  demand(isDeepStrictEqual(tags, event.tags), `MSG-5: a writer emits ${JSON.stringify(tags)}`);
  demand(content === event.content, "MSG-5: a writer emits other content");
  if (fields.creq) demand(isWriterForm(fields.creq), "PAY-2: a writer emits another request");
  if (message.name === "result" && fields.contribution) {
    demand(
      isDeepStrictEqual(fields.contribution.accepts, ["fork"]),
      "MSG-5: a result echoes only fork",
    );
  }
}

/** VAL-5. A feedback of `mobee-dvm` has neither field, and its status is the default. */
export function feedbackClass({ reason_code, status }) {
  const [codes, statuses] = [
    resolve("values/feedback-code.json"),
    resolve("values/feedback-status.json"),
  ];
  const classOf = ({ "x-classes": classes }, value) =>
    Object.keys(classes).find((name) => classes[name].includes(value));
  return classOf(codes, reason_code) ?? classOf(statuses, status ?? statuses.default);
}
