/** Relay filters. One with another profile's kinds would find nothing, so name your job's. */

import type { MessageName, SubscriptionName } from "./generated/messages.js";
import { JOB_TAG } from "./generated/wire.js";
import { entryOf, getProfile, type ProfileOption } from "./profiles.js";

/** A NIP-01 filter. nostr-tools takes it as it is. */
export interface Filter {
  kinds: number[];
  authors?: string[];
  [tag: `#${string}`]: string[];
}

/** The filter by which a key's owner follows one of the profile's lists (PRO-7). */
export function subscription(
  name: SubscriptionName,
  pubkey: string,
  options: ProfileOption = {},
): Filter {
  const profile = getProfile(options.profile);
  const { kinds, tag, addressed } = entryOf(profile, profile.filters, name, "subscription");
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
  { offerId, author }: { readonly offerId: string; readonly author: string },
  options: ProfileOption = {},
): Filter {
  const profile = getProfile(options.profile);
  const kind = entryOf(profile, profile.kinds, message, "message");
  return { kinds: [kind], authors: [author], [`#${JOB_TAG}`]: [offerId] };
}
