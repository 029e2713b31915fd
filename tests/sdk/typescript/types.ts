// This must compile under strict tsc. Each `@ts-expect-error` fails the build unless its line does.

import type { Accept, Award, AwardOrAccept, Decoded, Message, Offer } from "mobee-wire";
import { decode, encode, sign, subscription } from "mobee-wire";
import type { Event, EventTemplate, Filter } from "nostr-tools";

declare const award: Decoded<Award>;
declare const accept: Accept;
declare const either: AwardOrAccept;
declare const theirs: Event;
declare function startWork(award: Award): void;
declare function pay(accept: Accept): void;

startWork(award);
pay(accept);
// @ts-expect-error An award is no accept.
pay(award);
// @ts-expect-error An accept is no award.
startWork(accept);
// @ts-expect-error Nor is an event that may be either.
startWork(either);

// @ts-expect-error An offer has an amount.
encode({ type: "offer", task: "Say hello.", deadline: 1n });
// @ts-expect-error There is no such profile.
encode(award, { profile: "mobee-9" });

export const amount = (offer: Offer): bigint => offer.amount;

export function isOffer(message: Message): boolean {
  if (message.type === "offer") return true;
  // @ts-expect-error The other messages are not handled.
  return message satisfies never;
}

export const signed: Event = sign(award, new Uint8Array(32));
export const template: EventTemplate = encode(accept);
export const filter: Filter = subscription("seller-offers", theirs.pubkey);
export const decoded: Message | undefined = decode(theirs);
