/** Relay filters. One with another profile's kinds would find nothing, so name your job's. */

import { check, checkTerms, HEX_64 } from "./arguments.js";
import type { MessageName, SubscriptionName } from "./generated/messages.js";
import { JOB_TAG } from "./generated/wire.js";
import { chosenProfile, entryOf, type ProfileOption } from "./profiles.js";

/** A NIP-01 filter. nostr-tools takes it as it is. */
export interface Filter {
  kinds: number[];
  authors?: string[];
  [tag: `#${string}`]: string[];
}

/**
 * The filter for one of the profile's lists of kinds (PRO-7). `pubkey` is your own public key. Only
 * a list of what is addressed to you, such as `seller-payments`, is narrowed by it.
 */
export function subscription(
  name: SubscriptionName,
  pubkey: string,
  options: ProfileOption = {},
): Filter {
  const profile = chosenProfile(options);
  const { kinds, tag, addressed } = entryOf(profile, profile.filters, name, "subscription");
  check("pubkey", pubkey, HEX_64);
  const filter: Filter = { kinds: [...kinds] };
  if (tag) filter[`#${tag}`] = [addressed ? pubkey : profile.namespace];
  return filter;
}

/**
 * The filter that asks whether a key has published this message for a job, such as a buyer its
 * award (BUY-3). It does not ask for the namespace, so an event that lacks that tag is seen too.
 */
export function probe(
  message: MessageName,
  terms: { readonly offerId: string; readonly author: string },
  options: ProfileOption = {},
): Filter {
  const profile = chosenProfile(options);
  const kind = entryOf(profile, profile.kinds, message, "message");
  checkTerms(terms, { offerId: HEX_64, author: HEX_64 });
  return { kinds: [kind], authors: [terms.author], [`#${JOB_TAG}`]: [terms.offerId] };
}
