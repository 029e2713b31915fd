// Written by `make generate` from schemas/. Do not edit.
// The kinds and subscription lists of each profile of the mobee market.

const MOBEE_0_KIND = Object.freeze({
  OFFER: 3401,
  CLAIM: 3402,
  AWARD: 3405,
  RESULT: 3403,
  ACCEPT: 3406,
  FEEDBACK: 3404,
  RECEIPT: 3400,
  HEARTBEAT: 30340,
  PROFILE: 0,
  SEAL: 13,
  RUMOR: 14,
  GIFT_WRAP: 1059,
  DM_RELAYS: 10050,
  RELAY_AUTH: 22242,
  HTTP_AUTH: 27235,
  REPOSITORY: 30617,
  HANDLER: 31990,
} as const);

/** Profile mobee-0, which is read and written. */
export const MOBEE_0 = Object.freeze({
  NAMESPACE: "mobee",
  PROTOCOL_VERSION: "0",
  KIND: MOBEE_0_KIND,
  TAGGED_KINDS: Object.freeze<number>([
    MOBEE_0_KIND.RECEIPT,
    MOBEE_0_KIND.OFFER,
    MOBEE_0_KIND.CLAIM,
    MOBEE_0_KIND.RESULT,
    MOBEE_0_KIND.FEEDBACK,
    MOBEE_0_KIND.AWARD,
    MOBEE_0_KIND.ACCEPT,
    MOBEE_0_KIND.HEARTBEAT,
  ]),
  UNTAGGED_KINDS: Object.freeze<number>([
    MOBEE_0_KIND.HANDLER,
  ]),
  SELLER_OFFERS_KINDS: Object.freeze<number>([
    MOBEE_0_KIND.OFFER,
  ]),
  SELLER_DECISIONS_KINDS: Object.freeze<number>([
    MOBEE_0_KIND.AWARD,
    MOBEE_0_KIND.ACCEPT,
  ]),
  SELLER_PAYMENTS_KINDS: Object.freeze<number>([
    MOBEE_0_KIND.GIFT_WRAP,
  ]),
  BUYER_UPDATES_KINDS: Object.freeze<number>([
    MOBEE_0_KIND.CLAIM,
    MOBEE_0_KIND.RESULT,
    MOBEE_0_KIND.FEEDBACK,
  ]),
} as const);

const MAXPLAYER_1_KIND = Object.freeze({
  OFFER: 3401,
  CLAIM: 3402,
  AWARD: 3405,
  RESULT: 3403,
  ACCEPT: 3406,
  REJECT: 3407,
  FEEDBACK: 3404,
  RECEIPT: 3400,
  HEARTBEAT: 30340,
  PROFILE: 0,
  SEAL: 13,
  RUMOR: 14,
  GIFT_WRAP: 1059,
  DM_RELAYS: 10050,
  RELAY_AUTH: 22242,
  HTTP_AUTH: 27235,
  REPOSITORY: 30617,
  HANDLER: 31990,
} as const);

/** Profile maxplayer-1, which is read and written. */
export const MAXPLAYER_1 = Object.freeze({
  NAMESPACE: "maxplayer",
  PROTOCOL_VERSION: "1",
  KIND: MAXPLAYER_1_KIND,
  TAGGED_KINDS: Object.freeze<number>([
    MAXPLAYER_1_KIND.RECEIPT,
    MAXPLAYER_1_KIND.OFFER,
    MAXPLAYER_1_KIND.CLAIM,
    MAXPLAYER_1_KIND.RESULT,
    MAXPLAYER_1_KIND.FEEDBACK,
    MAXPLAYER_1_KIND.AWARD,
    MAXPLAYER_1_KIND.ACCEPT,
    MAXPLAYER_1_KIND.REJECT,
    MAXPLAYER_1_KIND.HEARTBEAT,
  ]),
  UNTAGGED_KINDS: Object.freeze<number>([
    MAXPLAYER_1_KIND.PROFILE,
  ]),
  SELLER_OFFERS_KINDS: Object.freeze<number>([
    MAXPLAYER_1_KIND.OFFER,
  ]),
  SELLER_DECISIONS_KINDS: Object.freeze<number>([
    MAXPLAYER_1_KIND.AWARD,
    MAXPLAYER_1_KIND.ACCEPT,
    MAXPLAYER_1_KIND.REJECT,
  ]),
  SELLER_PAYMENTS_KINDS: Object.freeze<number>([
    MAXPLAYER_1_KIND.GIFT_WRAP,
  ]),
  BUYER_UPDATES_KINDS: Object.freeze<number>([
    MAXPLAYER_1_KIND.CLAIM,
    MAXPLAYER_1_KIND.RESULT,
    MAXPLAYER_1_KIND.FEEDBACK,
  ]),
} as const);

const MOBEE_0_LEGACY_KIND = Object.freeze({
  OFFER: 3401,
  CLAIM: 3402,
  AWARD: 3405,
  RESULT: 3403,
  ACCEPT: 3405,
  FEEDBACK: 3404,
  RECEIPT: 3400,
  HEARTBEAT: 30340,
  PROFILE: 0,
  SEAL: 13,
  RUMOR: 14,
  GIFT_WRAP: 1059,
  DM_RELAYS: 10050,
  RELAY_AUTH: 22242,
  HTTP_AUTH: 27235,
  REPOSITORY: 30617,
  HANDLER: 31990,
} as const);

/** Profile mobee-0-legacy, which is only read. */
export const MOBEE_0_LEGACY = Object.freeze({
  NAMESPACE: "mobee",
  PROTOCOL_VERSION: "0",
  KIND: MOBEE_0_LEGACY_KIND,
  TAGGED_KINDS: Object.freeze<number>([
    MOBEE_0_LEGACY_KIND.RECEIPT,
    MOBEE_0_LEGACY_KIND.OFFER,
    MOBEE_0_LEGACY_KIND.CLAIM,
    MOBEE_0_LEGACY_KIND.RESULT,
    MOBEE_0_LEGACY_KIND.FEEDBACK,
    MOBEE_0_LEGACY_KIND.AWARD,
    MOBEE_0_LEGACY_KIND.HEARTBEAT,
  ]),
  UNTAGGED_KINDS: Object.freeze<number>([
    MOBEE_0_LEGACY_KIND.HANDLER,
  ]),
  SELLER_OFFERS_KINDS: Object.freeze<number>([
    MOBEE_0_LEGACY_KIND.OFFER,
  ]),
  SELLER_DECISIONS_KINDS: Object.freeze<number>([
    MOBEE_0_LEGACY_KIND.AWARD,
  ]),
  SELLER_PAYMENTS_KINDS: Object.freeze<number>([
    MOBEE_0_LEGACY_KIND.GIFT_WRAP,
  ]),
  BUYER_UPDATES_KINDS: Object.freeze<number>([
    MOBEE_0_LEGACY_KIND.CLAIM,
    MOBEE_0_LEGACY_KIND.RESULT,
    MOBEE_0_LEGACY_KIND.FEEDBACK,
  ]),
} as const);

const MOBEE_DVM_KIND = Object.freeze({
  OFFER: 5109,
  CLAIM: 7000,
  RESULT: 6109,
  ACCEPT: 7000,
  FEEDBACK: 7000,
  RECEIPT: 3400,
  PROFILE: 0,
  SEAL: 13,
  RUMOR: 14,
  GIFT_WRAP: 1059,
  DM_RELAYS: 10050,
  RELAY_AUTH: 22242,
  HTTP_AUTH: 27235,
  REPOSITORY: 30617,
  HANDLER: 31990,
} as const);

/** Profile mobee-dvm, which is only read. */
export const MOBEE_DVM = Object.freeze({
  NAMESPACE: "mobee",
  PROTOCOL_VERSION: "1",
  KIND: MOBEE_DVM_KIND,
  TAGGED_KINDS: Object.freeze<number>([
    MOBEE_DVM_KIND.RECEIPT,
    MOBEE_DVM_KIND.OFFER,
    MOBEE_DVM_KIND.RESULT,
    MOBEE_DVM_KIND.CLAIM,
  ]),
  UNTAGGED_KINDS: Object.freeze<number>([
    MOBEE_DVM_KIND.HANDLER,
  ]),
  SELLER_OFFERS_KINDS: Object.freeze<number>([
    MOBEE_DVM_KIND.OFFER,
  ]),
  SELLER_DECISIONS_KINDS: Object.freeze<number>([
    MOBEE_DVM_KIND.ACCEPT,
  ]),
  SELLER_PAYMENTS_KINDS: Object.freeze<number>([
    MOBEE_DVM_KIND.GIFT_WRAP,
  ]),
  BUYER_UPDATES_KINDS: Object.freeze<number>([
    MOBEE_DVM_KIND.RESULT,
    MOBEE_DVM_KIND.CLAIM,
  ]),
} as const);
