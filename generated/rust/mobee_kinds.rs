// Written by `make generate` from schemas/. Do not edit.
// The kinds and subscription lists of each profile of the mobee market.

/// Profile mobee-0, which is read and written.
#[allow(dead_code)]
#[rustfmt::skip]
pub mod mobee_0 {
    pub const NAMESPACE: &str = "mobee";
    pub const PROTOCOL_VERSION: &str = "0";

    pub const OFFER_KIND: u16 = 3401;
    pub const CLAIM_KIND: u16 = 3402;
    pub const AWARD_KIND: u16 = 3405;
    pub const RESULT_KIND: u16 = 3403;
    pub const ACCEPT_KIND: u16 = 3406;
    pub const FEEDBACK_KIND: u16 = 3404;
    pub const RECEIPT_KIND: u16 = 3400;
    pub const HEARTBEAT_KIND: u16 = 30340;
    pub const PROFILE_KIND: u16 = 0;
    pub const SEAL_KIND: u16 = 13;
    pub const RUMOR_KIND: u16 = 14;
    pub const GIFT_WRAP_KIND: u16 = 1059;
    pub const DM_RELAYS_KIND: u16 = 10050;
    pub const RELAY_AUTH_KIND: u16 = 22242;
    pub const HTTP_AUTH_KIND: u16 = 27235;
    pub const REPOSITORY_KIND: u16 = 30617;
    pub const HANDLER_KIND: u16 = 31990;

    pub const TAGGED_KINDS: &[u16] = &[
        RECEIPT_KIND,
        OFFER_KIND,
        CLAIM_KIND,
        RESULT_KIND,
        FEEDBACK_KIND,
        AWARD_KIND,
        ACCEPT_KIND,
        HEARTBEAT_KIND,
    ];

    pub const UNTAGGED_KINDS: &[u16] = &[
        HANDLER_KIND,
    ];

    pub const SELLER_OFFERS_KINDS: &[u16] = &[
        OFFER_KIND,
    ];

    pub const SELLER_DECISIONS_KINDS: &[u16] = &[
        AWARD_KIND,
        ACCEPT_KIND,
    ];

    pub const SELLER_PAYMENTS_KINDS: &[u16] = &[
        GIFT_WRAP_KIND,
    ];

    pub const BUYER_UPDATES_KINDS: &[u16] = &[
        CLAIM_KIND,
        RESULT_KIND,
        FEEDBACK_KIND,
    ];
}

/// Profile maxplayer-1, which is read and written.
#[allow(dead_code)]
#[rustfmt::skip]
pub mod maxplayer_1 {
    pub const NAMESPACE: &str = "maxplayer";
    pub const PROTOCOL_VERSION: &str = "1";

    pub const OFFER_KIND: u16 = 3401;
    pub const CLAIM_KIND: u16 = 3402;
    pub const AWARD_KIND: u16 = 3405;
    pub const RESULT_KIND: u16 = 3403;
    pub const ACCEPT_KIND: u16 = 3406;
    pub const REJECT_KIND: u16 = 3407;
    pub const FEEDBACK_KIND: u16 = 3404;
    pub const RECEIPT_KIND: u16 = 3400;
    pub const HEARTBEAT_KIND: u16 = 30340;
    pub const FOLLOW_UP_KIND: u16 = 3412;
    pub const REVIEW_REQUEST_KIND: u16 = 3409;
    pub const REVIEW_KIND: u16 = 3408;
    pub const LOT_KIND: u16 = 3410;
    pub const LOT_STATUS_KIND: u16 = 3411;
    pub const SWARM_KIND: u16 = 30344;
    pub const SWARM_JOB_KIND: u16 = 30341;
    pub const MEMBERSHIP_KIND: u16 = 30342;
    pub const DECISION_KIND: u16 = 30343;
    pub const PROFILE_KIND: u16 = 0;
    pub const SEAL_KIND: u16 = 13;
    pub const RUMOR_KIND: u16 = 14;
    pub const GIFT_WRAP_KIND: u16 = 1059;
    pub const DM_RELAYS_KIND: u16 = 10050;
    pub const RELAY_AUTH_KIND: u16 = 22242;
    pub const HTTP_AUTH_KIND: u16 = 27235;
    pub const REPOSITORY_KIND: u16 = 30617;
    pub const HANDLER_KIND: u16 = 31990;

    pub const TAGGED_KINDS: &[u16] = &[
        RECEIPT_KIND,
        OFFER_KIND,
        CLAIM_KIND,
        RESULT_KIND,
        FEEDBACK_KIND,
        AWARD_KIND,
        ACCEPT_KIND,
        REJECT_KIND,
        HEARTBEAT_KIND,
    ];

    pub const UNTAGGED_KINDS: &[u16] = &[
        PROFILE_KIND,
    ];

    pub const SELLER_OFFERS_KINDS: &[u16] = &[
        OFFER_KIND,
    ];

    pub const SELLER_DECISIONS_KINDS: &[u16] = &[
        AWARD_KIND,
        ACCEPT_KIND,
        REJECT_KIND,
    ];

    pub const SELLER_PAYMENTS_KINDS: &[u16] = &[
        GIFT_WRAP_KIND,
    ];

    pub const BUYER_UPDATES_KINDS: &[u16] = &[
        CLAIM_KIND,
        RESULT_KIND,
        FEEDBACK_KIND,
    ];

    pub const SELLER_TURNS_KINDS: &[u16] = &[
        FOLLOW_UP_KIND,
    ];

    pub const REVIEWS_KINDS: &[u16] = &[
        REVIEW_KIND,
        REVIEW_REQUEST_KIND,
    ];

    pub const CREDIT_KINDS: &[u16] = &[
        LOT_KIND,
        LOT_STATUS_KIND,
    ];

    pub const SWARMS_KINDS: &[u16] = &[
        SWARM_JOB_KIND,
        MEMBERSHIP_KIND,
        DECISION_KIND,
        SWARM_KIND,
    ];
}

/// Profile maxplayer-2, which is read and written.
#[allow(dead_code)]
#[rustfmt::skip]
pub mod maxplayer_2 {
    pub const NAMESPACE: &str = "maxplayer";
    pub const PROTOCOL_VERSION: &str = "2";

    pub const OFFER_KIND: u16 = 3401;
    pub const CLAIM_KIND: u16 = 3402;
    pub const AWARD_KIND: u16 = 3405;
    pub const RESULT_KIND: u16 = 3403;
    pub const ACCEPT_KIND: u16 = 3406;
    pub const REJECT_KIND: u16 = 3407;
    pub const FEEDBACK_KIND: u16 = 3404;
    pub const RECEIPT_KIND: u16 = 3400;
    pub const FOLLOW_UP_KIND: u16 = 3412;
    pub const HEARTBEAT_KIND: u16 = 30340;
    pub const REVIEW_REQUEST_KIND: u16 = 3409;
    pub const REVIEW_KIND: u16 = 3408;
    pub const LOT_KIND: u16 = 3410;
    pub const LOT_STATUS_KIND: u16 = 3411;
    pub const SWARM_KIND: u16 = 30344;
    pub const SWARM_JOB_KIND: u16 = 30341;
    pub const MEMBERSHIP_KIND: u16 = 30342;
    pub const DECISION_KIND: u16 = 30343;
    pub const PROFILE_KIND: u16 = 0;
    pub const SEAL_KIND: u16 = 13;
    pub const RUMOR_KIND: u16 = 14;
    pub const GIFT_WRAP_KIND: u16 = 1059;
    pub const DM_RELAYS_KIND: u16 = 10050;
    pub const RELAY_AUTH_KIND: u16 = 22242;
    pub const HTTP_AUTH_KIND: u16 = 27235;
    pub const REPOSITORY_KIND: u16 = 30617;
    pub const HANDLER_KIND: u16 = 31990;

    pub const TAGGED_KINDS: &[u16] = &[
        RECEIPT_KIND,
        OFFER_KIND,
        CLAIM_KIND,
        RESULT_KIND,
        FEEDBACK_KIND,
        AWARD_KIND,
        ACCEPT_KIND,
        REJECT_KIND,
        FOLLOW_UP_KIND,
        HEARTBEAT_KIND,
    ];

    pub const UNTAGGED_KINDS: &[u16] = &[
        PROFILE_KIND,
    ];

    pub const SELLER_OFFERS_KINDS: &[u16] = &[
        OFFER_KIND,
    ];

    pub const SELLER_DECISIONS_KINDS: &[u16] = &[
        AWARD_KIND,
        ACCEPT_KIND,
        REJECT_KIND,
    ];

    pub const SELLER_PAYMENTS_KINDS: &[u16] = &[
        GIFT_WRAP_KIND,
    ];

    pub const BUYER_UPDATES_KINDS: &[u16] = &[
        CLAIM_KIND,
        RESULT_KIND,
        FEEDBACK_KIND,
    ];

    pub const SELLER_TURNS_KINDS: &[u16] = &[
        FOLLOW_UP_KIND,
    ];

    pub const REVIEWS_KINDS: &[u16] = &[
        REVIEW_KIND,
        REVIEW_REQUEST_KIND,
    ];

    pub const CREDIT_KINDS: &[u16] = &[
        LOT_KIND,
        LOT_STATUS_KIND,
    ];

    pub const SWARMS_KINDS: &[u16] = &[
        SWARM_JOB_KIND,
        MEMBERSHIP_KIND,
        DECISION_KIND,
        SWARM_KIND,
    ];
}

/// Profile mobee-0-legacy, which is only read.
#[allow(dead_code)]
#[rustfmt::skip]
pub mod mobee_0_legacy {
    pub const NAMESPACE: &str = "mobee";
    pub const PROTOCOL_VERSION: &str = "0";

    pub const OFFER_KIND: u16 = 3401;
    pub const CLAIM_KIND: u16 = 3402;
    pub const AWARD_KIND: u16 = 3405;
    pub const RESULT_KIND: u16 = 3403;
    pub const ACCEPT_KIND: u16 = 3405;
    pub const FEEDBACK_KIND: u16 = 3404;
    pub const RECEIPT_KIND: u16 = 3400;
    pub const HEARTBEAT_KIND: u16 = 30340;
    pub const PROFILE_KIND: u16 = 0;
    pub const SEAL_KIND: u16 = 13;
    pub const RUMOR_KIND: u16 = 14;
    pub const GIFT_WRAP_KIND: u16 = 1059;
    pub const DM_RELAYS_KIND: u16 = 10050;
    pub const RELAY_AUTH_KIND: u16 = 22242;
    pub const HTTP_AUTH_KIND: u16 = 27235;
    pub const REPOSITORY_KIND: u16 = 30617;
    pub const HANDLER_KIND: u16 = 31990;

    pub const TAGGED_KINDS: &[u16] = &[
        RECEIPT_KIND,
        OFFER_KIND,
        CLAIM_KIND,
        RESULT_KIND,
        FEEDBACK_KIND,
        AWARD_KIND,
        HEARTBEAT_KIND,
    ];

    pub const UNTAGGED_KINDS: &[u16] = &[
        HANDLER_KIND,
    ];

    pub const SELLER_OFFERS_KINDS: &[u16] = &[
        OFFER_KIND,
    ];

    pub const SELLER_DECISIONS_KINDS: &[u16] = &[
        AWARD_KIND,
    ];

    pub const SELLER_PAYMENTS_KINDS: &[u16] = &[
        GIFT_WRAP_KIND,
    ];

    pub const BUYER_UPDATES_KINDS: &[u16] = &[
        CLAIM_KIND,
        RESULT_KIND,
        FEEDBACK_KIND,
    ];
}

/// Profile mobee-dvm, which is only read.
#[allow(dead_code)]
#[rustfmt::skip]
pub mod mobee_dvm {
    pub const NAMESPACE: &str = "mobee";
    pub const PROTOCOL_VERSION: &str = "1";

    pub const OFFER_KIND: u16 = 5109;
    pub const CLAIM_KIND: u16 = 7000;
    pub const RESULT_KIND: u16 = 6109;
    pub const ACCEPT_KIND: u16 = 7000;
    pub const FEEDBACK_KIND: u16 = 7000;
    pub const RECEIPT_KIND: u16 = 3400;
    pub const PROFILE_KIND: u16 = 0;
    pub const SEAL_KIND: u16 = 13;
    pub const RUMOR_KIND: u16 = 14;
    pub const GIFT_WRAP_KIND: u16 = 1059;
    pub const DM_RELAYS_KIND: u16 = 10050;
    pub const RELAY_AUTH_KIND: u16 = 22242;
    pub const HTTP_AUTH_KIND: u16 = 27235;
    pub const REPOSITORY_KIND: u16 = 30617;
    pub const HANDLER_KIND: u16 = 31990;

    pub const TAGGED_KINDS: &[u16] = &[
        RECEIPT_KIND,
        OFFER_KIND,
        RESULT_KIND,
        CLAIM_KIND,
    ];

    pub const UNTAGGED_KINDS: &[u16] = &[
        HANDLER_KIND,
    ];

    pub const SELLER_OFFERS_KINDS: &[u16] = &[
        OFFER_KIND,
    ];

    pub const SELLER_DECISIONS_KINDS: &[u16] = &[
        ACCEPT_KIND,
    ];

    pub const SELLER_PAYMENTS_KINDS: &[u16] = &[
        GIFT_WRAP_KIND,
    ];

    pub const BUYER_UPDATES_KINDS: &[u16] = &[
        RESULT_KIND,
        CLAIM_KIND,
    ];
}
