// spec/messages.md: all that a reader does with one event.
import { isDeepStrictEqual } from "node:util";
import { runChecks } from "./checks.js";
import { checkCarrier, readEnvelope } from "./content.js";
import { isWriterForm } from "./creq.js";
import { decode } from "./decode.js";
import { encode } from "./encode.js";
import { authenticate } from "./envelope.js";
import { respell } from "./json.js";
import { pickForms, pickProfile } from "./profiles.js";
import { check, demand, fits, resolve } from "./schemas.js";

const EVENT_KEYS = resolve("event.json").required;

/**
 * The reading of an event at the level `reader` or `writer`: its `profile`, `message`, `form` and
 * `fields`. It is empty for an event that is not the market's.
 */
export function read(text, told, level = "reader") {
  const { event, repeats } = authenticate(text);
  if (level === "writer") {
    const exact = !repeats && Object.keys(event).length === EVENT_KEYS.length;
    demand(exact, "MSG-5: a JSON key is unknown or repeated");
  }
  const profile = pickProfile(event, told);
  if (!profile) return {};
  const forms = pickForms(event, profile);
  const [form] = forms;
  check(form.path, event, level);
  const message = forms.map((each) => each.message).join("-or-");
  const reading = { profile, message, form, event, fields: decode(form, event), level };
  runChecks(reading);
  if (level === "writer") checkWritten(reading);
  return reading;
}

/** Refuses an envelope unless it holds the body of the private carrier that was read. */
export function checkBody(reading, envelope) {
  const opened = readEnvelope(reading.profile, envelope);
  checkCarrier(reading, opened);
  if (opened.body.type !== "task") return;
  // PRV-3: an offer's tags agree with a carried task as they do with a public one.
  runChecks({ ...reading, fields: { ...reading.fields, public_task: opened.body } });
}

/** MSG-5: writing the event's own fields gives the event back. */
function checkWritten({ form, fields, event }) {
  const { tags, content } = encode(form, fields);
  const same = isDeepStrictEqual(settled(form, tags), settled(form, event.tags));
  demand(same, `MSG-5: a writer emits ${JSON.stringify(tags)}`);
  // Nothing says how a probability is spelled, so 1.0 is as good as 1.
  const spell = form.content.contentSchema ? respell : String;
  demand(spell(content) === spell(event.content), "MSG-5: a writer emits other content");
  if (fields.creq) demand(isWriterForm(fields.creq), "PAY-2: a writer emits another request");
}

/** The tags, with those that may stand anywhere moved to the end. */
function settled({ layout }, tags) {
  const rank = (tag) => layout.findIndex((place) => place.anyPlace && fits(place.selector, tag));
  return [...tags].sort((first, second) => rank(first) - rank(second));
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
