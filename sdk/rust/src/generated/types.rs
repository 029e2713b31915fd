// Written by `make generate` from schemas/. Do not edit.

use crate::macros::{messages, names, record, terms};

names! {
    /// A form of the wire.
    #[derive(Default)]
    pub enum Profile {
        /// `mobee-0`. The market with the accept on a kind of its own, so that a second award can
        /// be seen.
        #[default]
        Mobee0 = "mobee-0",
        /// `maxplayer-1`. The market after its renaming. It adds the reject, free jobs, inline
        /// delivery and capability tags, and later gained reviews, credit and swarms.
        Maxplayer1 = "maxplayer-1",
        /// `maxplayer-2`. The market as it runs today. A job is private or public, and may go on
        /// for several turns. Heartbeats, reviews and the follow-ups of public jobs keep version 1.
        Maxplayer2 = "maxplayer-2",
        /// `mobee-0-legacy`. The market before the split: the award and the accept share a kind and
        /// every tag, so no reader can tell them apart.
        Mobee0Legacy = "mobee-0-legacy",
        /// `mobee-dvm`. The earliest market, on the kinds of NIP-90. Sellers work on claiming, so
        /// there is no award.
        MobeeDvm = "mobee-dvm",
    }
}

names! {
    /// The specification's name for a message, in all its forms.
    pub enum MessageName {
        /// `offer`
        Offer = "offer",
        /// `claim`
        Claim = "claim",
        /// `award`
        Award = "award",
        /// `result`
        Result = "result",
        /// `accept`
        Accept = "accept",
        /// `feedback`
        Feedback = "feedback",
        /// `receipt`
        Receipt = "receipt",
        /// `heartbeat`
        Heartbeat = "heartbeat",
        /// `reject`
        Reject = "reject",
        /// `follow-up`
        FollowUp = "follow-up",
        /// `review-request`
        ReviewRequest = "review-request",
        /// `review`
        Review = "review",
        /// `lot`
        Lot = "lot",
        /// `lot-status`
        LotStatus = "lot-status",
        /// `swarm`
        Swarm = "swarm",
        /// `swarm-job`
        SwarmJob = "swarm-job",
        /// `membership`
        Membership = "membership",
        /// `decision`
        Decision = "decision",
        /// `award-or-accept`
        AwardOrAccept = "award-or-accept",
    }
}

names! {
    /// A list of kinds that a party follows.
    pub enum Subscription {
        /// `tagged`
        Tagged = "tagged",
        /// `untagged`
        Untagged = "untagged",
        /// `seller-offers`
        SellerOffers = "seller-offers",
        /// `seller-decisions`
        SellerDecisions = "seller-decisions",
        /// `seller-payments`
        SellerPayments = "seller-payments",
        /// `buyer-updates`
        BuyerUpdates = "buyer-updates",
        /// `seller-turns`
        SellerTurns = "seller-turns",
        /// `reviews`
        Reviews = "reviews",
        /// `credit`
        Credit = "credit",
        /// `swarms`
        Swarms = "swarms",
    }
}

names! {
    /// What a feedback means for its job.
    pub enum FeedbackClass {
        /// `failure`
        Failure = "failure",
        /// `refusal`
        Refusal = "refusal",
        /// `progress`
        Progress = "progress",
    }
}

names! {
    /// A rule that a finding can cite.
    pub enum Rule {
        /// `event.json`
        EventJson = "event.json",
        /// `event.shape`
        EventShape = "event.shape",
        /// `event.id`
        EventId = "event.id",
        /// `event.signature`
        EventSignature = "event.signature",
        /// `event.too-large`
        EventTooLarge = "event.too-large",
        /// `profile.missing`
        ProfileMissing = "profile.missing",
        /// `profile.unsupported`
        ProfileUnsupported = "profile.unsupported",
        /// `kind.unchecked`
        KindUnchecked = "kind.unchecked",
        /// `tag.missing`
        TagMissing = "tag.missing",
        /// `tag.repeated`
        TagRepeated = "tag.repeated",
        /// `tag.value`
        TagValue = "tag.value",
        /// `tag.conflict`
        TagConflict = "tag.conflict",
        /// `tag.author`
        TagAuthor = "tag.author",
        /// `canonical.form`
        CanonicalForm = "canonical.form",
        /// `offer.deadline`
        OfferDeadline = "offer.deadline",
        /// `execution.total`
        ExecutionTotal = "execution.total",
        /// `creq.format`
        CreqFormat = "creq.format",
        /// `creq.offer`
        CreqOffer = "creq.offer",
        /// `creq.terms`
        CreqTerms = "creq.terms",
        /// `creq.transport`
        CreqTransport = "creq.transport",
        /// `payment.shape`
        PaymentShape = "payment.shape",
        /// `receipt.cosignature`
        ReceiptCosignature = "receipt.cosignature",
        /// `receipt.unverifiable`
        ReceiptUnverifiable = "receipt.unverifiable",
        /// `contribution.signature`
        ContributionSignature = "contribution.signature",
        /// `tag.unknown`
        TagUnknown = "tag.unknown",
        /// `tag.order`
        TagOrder = "tag.order",
        /// `creq.exact`
        CreqExact = "creq.exact",
        /// `content.shape`
        ContentShape = "content.shape",
        /// `content.binding`
        ContentBinding = "content.binding",
        /// `content.commitment`
        ContentCommitment = "content.commitment",
        /// `review.results`
        ReviewResults = "review.results",
    }
}

messages! {
    /// A buyer asks for work at a price. The event's id is the job's id.
    Offer(Offer),
    /// A seller asks for the job. It does no work yet.
    Claim(Claim),
    /// The buyer chooses one claim, and so starts the work. An offer is awarded once, ever.
    Award(Award),
    /// The seller delivers, and signs the terms on which it is to be paid.
    Result(JobResult),
    /// The buyer takes the delivery of the chosen claim. It starts no work, and proves no payment.
    Accept(Accept),
    /// A seller declines a job, or reports that it failed.
    Feedback(Feedback),
    /// The buyer declares that it paid, on terms that both parties signed.
    Receipt(Receipt),
    /// A seller says that it is alive, and on what terms it works.
    Heartbeat(Heartbeat),
    /// The buyer refuses a delivery that failed a deterministic check.
    Reject(Reject),
    /// The buyer asks the awarded seller for another turn of a job, or closes the session.
    FollowUp(FollowUp),
    /// A buyer or a seller asks a reviewer whether an offer, a follow-up or a result is safe to
    /// run.
    ReviewRequest(ReviewRequest),
    /// A reviewer says whether an offer, a follow-up or a result is safe to run. It changes nothing
    /// about the job.
    Review(Review),
    /// A maker offers to swap ecash of one mint for ecash of another.
    Lot(Lot),
    /// A maker says whether its lot is available, sold or cancelled.
    LotStatus(LotStatus),
    /// A buyer founds a group of sellers, to whom it gives the tasks of larger jobs.
    Swarm(Swarm),
    /// A buyer plans a larger job for its swarm. Each of its tasks is an ordinary job.
    SwarmJob(SwarmJob),
    /// A seller joins a swarm, or leaves it.
    Membership(Membership),
    /// A buyer admits a seller to its swarms, or keeps that seller out.
    Decision(Decision),
    /// A buyer asks for work at a price, and keeps the work between itself, the seller and the
    /// service. The event's id is the job's id.
    PrivateOffer(PrivateOffer),
    /// Either award or accept: the profile writes both as the same bytes.
    AwardOrAccept(AwardOrAccept),
}

record! {
    /// Where the buyer would like the delivery. Deployed sellers push to their own remote instead.
    #[derive(Default)]
    pub struct GitTarget {
        /// The git remote that stores the delivery. It is required.
        pub repo: String,
        /// The branch whose tip is the delivery. It is required.
        pub branch: String,
    }
}

record! {
    /// The repository and commit that a contribution job builds on.
    #[derive(Default)]
    pub struct Contribution {
        /// The key of the target repository's owner. It is required.
        pub owner: String,
        /// Where the target repository is. It is required.
        pub clone_url: String,
        /// The branch to build on. It is required.
        pub base_branch: String,
        /// The commit to build on. It is required.
        pub base_oid: String,
        /// The forms of contribution that the buyer takes. "fork" must be one of them. It is
        /// required.
        pub accepts: Vec<String>,
    }
}

record! {
    /// A buyer asks for work at a price. The event's id is the job's id.
    pub struct Offer {
        /// What the buyer wants done. It is sent untrimmed and hashed as sent. It is required.
        pub task: String,
        /// The form that the buyer wants the work in: a media type or a free label. The default is
        /// `text/plain`.
        #[serde(default = "Offer::default_output")]
        pub output: String,
        /// The price in satoshis. The offer's amount governs the trade. It is required.
        pub amount: u64,
        /// The Unix time after which the offer is no longer claimed or awarded. It is required.
        pub deadline: u64,
        /// The agent that must do the work.
        pub agent: Option<String>,
        /// The seller. On an offer, only this key may claim; without it, anyone may.
        pub seller: Option<String>,
        /// Where the buyer would like the delivery. Deployed sellers push to their own remote
        /// instead.
        pub delivery: Option<GitTarget>,
        /// The repository and commit that a contribution job builds on.
        pub contribution: Option<Contribution>,
        /// The family of harness that must do the work.
        pub harness_family: Option<String>,
        /// The model that must do the work.
        pub harness_model: Option<String>,
        /// The toolchains that the seller must have.
        #[serde(default)]
        pub capabilities: Vec<String>,
        /// The kind of environment in which a contribution's checks run.
        pub checks_env: Option<String>,
        /// The ways of delivering that the buyer takes besides git, such as "inline".
        #[serde(default)]
        pub accepts_delivery: Vec<String>,
        /// The job is free: nothing is paid, and the trade ends at the accept.
        #[serde(default)]
        pub free: bool,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// The mint at which the job is paid.
        pub mint: Option<String>,
    }
}

impl Offer {
    fn default_output() -> String {
        "text/plain".to_owned()
    }
}

impl Default for Offer {
    fn default() -> Self {
        Self {
            task: Default::default(),
            output: Self::default_output(),
            amount: Default::default(),
            deadline: Default::default(),
            agent: Default::default(),
            seller: Default::default(),
            delivery: Default::default(),
            contribution: Default::default(),
            harness_family: Default::default(),
            harness_model: Default::default(),
            capabilities: Default::default(),
            checks_env: Default::default(),
            accepts_delivery: Default::default(),
            free: Default::default(),
            job: Default::default(),
            mint: Default::default(),
        }
    }
}

record! {
    /// A seller asks for the job. It does no work yet.
    #[derive(Default)]
    pub struct Claim {
        /// The offer, whose id is the job's id. Writers mark it as the root; readers also take the
        /// earlier, bare form. It is required.
        pub offer_id: String,
        /// The buyer: the author of the offer. It is required.
        pub buyer: String,
        /// The seller: the author of the claim. It is required.
        pub seller: String,
        /// The seller's payment request. It is hashed exactly as published.
        pub creq: Option<String>,
        /// The agents that the seller can run, best first.
        #[serde(default)]
        pub agents: Vec<String>,
        /// The seller asks for no payment.
        #[serde(default)]
        pub free: bool,
        /// The families of harness that the seller can run.
        #[serde(default)]
        pub harness_families: Vec<String>,
        /// The toolchains and skills that the seller offers.
        #[serde(default)]
        pub capabilities: Vec<String>,
        /// A model that the seller can run.
        #[serde(default)]
        pub harness_models: Vec<HarnessModel>,
        /// The seller takes further turns of this job.
        #[serde(default)]
        pub session: bool,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// The message id in the body that this event carries.
        pub content_id: Option<String>,
        /// The hash that ties this event to the body that it carries.
        pub content_commitment: Option<String>,
        /// Whether the message is in its private form.
        #[serde(default)]
        pub private: bool,
    }
}

record! {
    /// The buyer chooses one claim, and so starts the work. An offer is awarded once, ever.
    #[derive(Default)]
    pub struct Award {
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The chosen claim: the reference that is not marked as the root. It is required.
        pub claim_id: String,
        /// The buyer: the author of the offer. It is required.
        pub buyer: String,
        /// The seller: the author of the claim. It is required.
        pub seller: String,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// Whether the message is in its private form.
        #[serde(default)]
        pub private: bool,
    }
}

record! {
    /// What the seller says about its own run. Nothing verifies it.
    #[derive(Default)]
    pub struct Execution {
        /// The harness that ran. These names differ from the agent names. It is required.
        pub harness: String,
        /// How usage was measured, such as "acp-native" or "side-channel". It is required.
        pub usage_transport: String,
        /// How long the work took, in milliseconds. It is required.
        pub wall_time_ms: u64,
        /// The model that ran.
        pub model: Option<String>,
        /// Input, output and reasoning tokens together, without the cache counts.
        pub total_tokens: Option<u64>,
        /// Tokens read.
        pub input_tokens: Option<u64>,
        /// Tokens written.
        pub output_tokens: Option<u64>,
        /// Tokens spent on reasoning.
        pub reasoning_tokens: Option<u64>,
        /// Tokens read from a cache.
        pub cache_read_tokens: Option<u64>,
        /// Tokens written to a cache.
        pub cache_write_tokens: Option<u64>,
        /// What the run cost, in US dollars.
        pub cost_usd: Option<String>,
        /// Whether the cost was billed or is notional.
        pub cost_basis: Option<ExecutionCostBasis>,
    }
}

names! {
    /// A value of [`Execution::cost_basis`].
    pub enum ExecutionCostBasis {
        /// `harness-reported-usd`
        HarnessReportedUsd = "harness-reported-usd",
        /// `harness-reported-notional`
        HarnessReportedNotional = "harness-reported-notional",
    }
}

record! {
    /// The seller delivers, and signs the terms on which it is to be paid.
    pub struct JobResult {
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The buyer: the author of the offer. It is required.
        pub buyer: String,
        /// The form that the buyer wants the work in: a media type or a free label. The default is
        /// `text/plain`.
        #[serde(default = "JobResult::default_output")]
        pub output: String,
        /// The delivered commit.
        pub commit: Option<String>,
        /// The git remote that stores the delivery.
        pub repo: Option<String>,
        /// The branch whose tip is the delivery.
        pub branch: Option<String>,
        /// The price in satoshis. The offer's amount governs the trade. It is required.
        pub amount: u64,
        /// The hash of the offer's id and, before version 2, of its task and amount. It is
        /// required.
        pub job_hash: String,
        /// The seller's signature over the receipt preimage, made at delivery. It is required.
        pub seller_sig: String,
        /// What the seller says about its own run. Nothing verifies it.
        pub execution: Option<Execution>,
        /// The repository and commit that a contribution job builds on.
        pub contribution: Option<Contribution>,
        /// The seller's signature over the contribution preimage.
        pub contribution_sig: Option<String>,
        /// How the work is delivered: as a git commit, or inline as text. The default is `git`.
        #[serde(default)]
        pub delivery: ResultDelivery,
        /// The follow-up that asked for this turn. Turn 1 has none.
        pub follow_up_id: Option<String>,
        /// How the turn ended. Writers leave the tag out for "done".
        pub turn_status: Option<ResultTurnStatus>,
        /// The seller's agent began this turn without its memory of the earlier ones.
        #[serde(default)]
        pub context_reset: bool,
        /// The seller's payment request. It is hashed exactly as published.
        pub creq: Option<String>,
        /// The work itself, when it is delivered inline.
        pub answer: Option<String>,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// The award under which the seller works.
        pub award_id: Option<String>,
        /// The message id in the body that this event carries.
        pub content_id: Option<String>,
        /// The hash that ties this event to the body that it carries.
        pub content_commitment: Option<String>,
        /// The content envelope of an inline answer, in the clear.
        pub envelope: Option<String>,
        /// What the seller of a private job says about its own run. Nothing verifies it.
        pub usage: Option<Usage>,
        /// Whether the message is in its private form.
        #[serde(default)]
        pub private: bool,
    }
}

impl JobResult {
    fn default_output() -> String {
        "text/plain".to_owned()
    }
}

impl Default for JobResult {
    fn default() -> Self {
        Self {
            offer_id: Default::default(),
            buyer: Default::default(),
            output: Self::default_output(),
            commit: Default::default(),
            repo: Default::default(),
            branch: Default::default(),
            amount: Default::default(),
            job_hash: Default::default(),
            seller_sig: Default::default(),
            execution: Default::default(),
            contribution: Default::default(),
            contribution_sig: Default::default(),
            delivery: Default::default(),
            follow_up_id: Default::default(),
            turn_status: Default::default(),
            context_reset: Default::default(),
            creq: Default::default(),
            answer: Default::default(),
            job: Default::default(),
            award_id: Default::default(),
            content_id: Default::default(),
            content_commitment: Default::default(),
            envelope: Default::default(),
            usage: Default::default(),
            private: Default::default(),
        }
    }
}

names! {
    /// A value of [`JobResult::delivery`].
    #[derive(Default)]
    pub enum ResultDelivery {
        /// `git`
        #[default]
        Git = "git",
        /// `inline`
        Inline = "inline",
    }
}

names! {
    /// A value of [`JobResult::turn_status`].
    pub enum ResultTurnStatus {
        /// `done`
        Done = "done",
        /// `needs_input`
        NeedsInput = "needs_input",
        /// `out_of_time`
        OutOfTime = "out_of_time",
    }
}

record! {
    /// The buyer takes the delivery of the chosen claim. It starts no work, and proves no payment.
    #[derive(Default)]
    pub struct Accept {
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The chosen claim: the reference that is not marked as the root. It is required.
        pub claim_id: String,
        /// The buyer: the author of the offer. It is required.
        pub buyer: String,
        /// The seller: the author of the claim. It is required.
        pub seller: String,
        /// The result that this event answers.
        pub result_id: Option<String>,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// Whether the message is in its private form.
        #[serde(default)]
        pub private: bool,
    }
}

record! {
    /// A seller declines a job, or reports that it failed.
    #[derive(Default)]
    pub struct Feedback {
        /// The coarse class, which decides when the reason code is absent or unknown. The default
        /// is `error`.
        #[serde(default)]
        pub status: FeedbackStatus,
        /// The offer, whose id is the job's id. Writers mark it as the root; readers also take the
        /// earlier, bare form. It is required.
        pub offer_id: String,
        /// The buyer: the author of the offer. It is required.
        pub buyer: String,
        /// The seller: the author of the claim. It is required.
        pub seller: String,
        /// Why the seller declined or failed.
        pub reason_code: Option<String>,
        /// A remark for a person. Readers never parse it.
        #[serde(default)]
        pub content: String,
        /// A finer reason, such as "env_unprovisionable".
        pub reason_detail: Option<String>,
        /// The follow-up that asked for this turn. Turn 1 has none.
        pub follow_up_id: Option<String>,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// The award under which the seller works.
        pub award_id: Option<String>,
        /// The message id in the body that this event carries.
        pub content_id: Option<String>,
        /// The hash that ties this event to the body that it carries.
        pub content_commitment: Option<String>,
        /// Whether the message is in its private form.
        #[serde(default)]
        pub private: bool,
    }
}

names! {
    /// A value of [`Feedback::status`].
    #[derive(Default)]
    pub enum FeedbackStatus {
        /// `error`
        #[default]
        Error = "error",
        /// `refusal`
        Refusal = "refusal",
        /// `claim_released`
        ClaimReleased = "claim_released",
        /// `progress`
        Progress = "progress",
    }
}

record! {
    /// The buyer declares that it paid, on terms that both parties signed.
    #[derive(Default)]
    pub struct Receipt {
        /// The hash of the offer's id and, before version 2, of its task and amount. It is
        /// required.
        pub job_hash: String,
        /// The price in satoshis. The offer's amount governs the trade. It is required.
        pub amount: u64,
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The result that this event answers. It is required.
        pub result_id: String,
        /// The buyer: the author of the offer. It is required.
        pub buyer: String,
        /// The seller: the author of the claim. It is required.
        pub seller: String,
        /// The mint at which the job is paid. It is required.
        pub mint: String,
        /// The seller's signature over the receipt preimage, made at delivery. It is required.
        pub seller_sig: String,
        /// The buyer's signature over the receipt preimage. It is required.
        pub buyer_sig: String,
        /// The SHA-256 of the claim's payment request.
        pub creq_hash: Option<String>,
        /// What was paid for: the commit, or the SHA-256 of an inline answer.
        pub delivery_hash: Option<String>,
        /// What kind of thing was paid for; "fork" is a git commit.
        pub delivery_kind: Option<ReceiptDeliveryKind>,
        /// What the seller says about its own run. Nothing verifies it.
        pub execution: Option<Execution>,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// What the seller of a private job says about its own run. Nothing verifies it.
        pub usage: Option<Usage>,
        /// Whether the message is in its private form.
        #[serde(default)]
        pub private: bool,
    }
}

names! {
    /// A value of [`Receipt::delivery_kind`].
    pub enum ReceiptDeliveryKind {
        /// `fork`
        Fork = "fork",
        /// `inline`
        Inline = "inline",
    }
}

record! {
    /// A seller says that it is alive, and on what terms it works.
    #[derive(Default)]
    pub struct Heartbeat {
        /// Whether the seller takes a job now. It is required.
        pub accepting: bool,
        /// How many jobs the seller has in hand. It is required.
        pub queue_depth: u32,
        /// The lowest price that the seller takes, in satoshis. It is required.
        pub rate: u64,
        /// The agents that the seller can run, best first.
        #[serde(default)]
        pub agents: Vec<String>,
        /// How many jobs the seller has been awarded, or is running.
        pub in_flight: Option<u32>,
        /// The mints that the seller names. Only a claim's payment request commits the seller to a
        /// mint.
        #[serde(default)]
        pub accepted_mints: Vec<String>,
        /// The seller also takes free jobs.
        #[serde(default)]
        pub takes_free: bool,
        /// Whether the seller claims offers that name no seller.
        pub admits_pool: Option<HeartbeatAdmitsPool>,
        /// Whose offers the seller claims when they name it: anyone's, only those of buyers on its
        /// list, or nobody's.
        pub admits_targeted: Option<HeartbeatAdmitsTargeted>,
        /// How many jobs the seller can run at once.
        pub slots: Option<u32>,
        /// How many more jobs the seller can start now.
        pub free_slots: Option<u32>,
        /// How many of the seller's harnesses work, out of how many it has.
        pub serving: Option<String>,
        /// None of the seller's harnesses works.
        #[serde(default)]
        pub not_serving: bool,
        /// The families of harness that the seller can run.
        #[serde(default)]
        pub harness_families: Vec<String>,
        /// The toolchains and skills that the seller offers.
        #[serde(default)]
        pub capabilities: Vec<String>,
        /// A model that the seller can run.
        #[serde(default)]
        pub harness_models: Vec<HarnessModel>,
        /// The seller's own name for its build of the harness.
        pub harness_variant: Option<String>,
        /// The seller's machine, in its own words.
        pub hardware: Option<String>,
    }
}

names! {
    /// A value of [`Heartbeat::admits_pool`].
    pub enum HeartbeatAdmitsPool {
        /// `open`
        Open = "open",
        /// `closed`
        Closed = "closed",
    }
}

names! {
    /// A value of [`Heartbeat::admits_targeted`].
    pub enum HeartbeatAdmitsTargeted {
        /// `open`
        Open = "open",
        /// `named`
        Named = "named",
        /// `closed`
        Closed = "closed",
    }
}

record! {
    /// Lets the seller check the mint's signature offline (NUT-12).
    #[derive(Default)]
    pub struct Dleq {
        /// The challenge. It is required.
        pub e: String,
        /// The response. It is required.
        pub s: String,
        /// The blinding factor. It is required.
        pub r: String,
    }
}

record! {
    /// One piece of ecash (NUT-00), locked to the seller (NUT-11).
    #[derive(Default)]
    pub struct Proof {
        /// Its value in satoshis. It is required.
        pub amount: u64,
        /// The keyset that signed it. It is required.
        pub keyset_id: String,
        /// The spending condition, as JSON text. It is required.
        pub secret: String,
        /// The mint's unblinded signature. It is required.
        pub signature: String,
        /// What meets the spending condition, as JSON text.
        pub witness: Option<String>,
        /// Lets the seller check the mint's signature offline (NUT-12).
        pub dleq: Option<Dleq>,
        /// The ephemeral key of a blinded lock.
        pub p2pk_e: Option<String>,
    }
}

record! {
    /// The ecash that a buyer sends in a gift wrap, as compact JSON with its keys in this order
    /// (NUT-18).
    #[derive(Default)]
    pub struct Payment {
        /// The offer that is paid. It is required.
        pub offer_id: String,
        /// A remark. Writers send null.
        pub memo: Option<String>,
        /// The mint that issued the proofs. It is required.
        pub mint: String,
        /// Proofs that total exactly the offer's amount. It is required.
        pub proofs: Vec<Proof>,
    }
}

record! {
    /// A model that the seller can run.
    #[derive(Default)]
    pub struct HarnessModel {
        /// The harness family. It is required.
        pub family: String,
        /// The model's name. It is required.
        pub model: String,
    }
}

record! {
    /// The buyer refuses a delivery that failed a deterministic check.
    #[derive(Default)]
    pub struct Reject {
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The result that this event answers. It is required.
        pub result_id: String,
        /// The seller. On an offer, only this key may claim; without it, anyone may. It is
        /// required.
        pub seller: String,
        /// The delivered commit. It is required.
        pub commit: String,
        /// Which check the delivery failed. It is required.
        pub reason_code: RejectReasonCode,
        /// A short remark for a person. Writers drop control and invisible characters, then cut it.
        #[serde(default)]
        pub content: String,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// The message id in the body that this event carries.
        pub content_id: Option<String>,
        /// The hash that ties this event to the body that it carries.
        pub content_commitment: Option<String>,
        /// Whether the message is in its private form.
        #[serde(default)]
        pub private: bool,
    }
}

names! {
    /// A value of [`Reject::reason_code`].
    #[derive(Default)]
    pub enum RejectReasonCode {
        /// `verify_not_descendant`
        #[default]
        VerifyNotDescendant = "verify_not_descendant",
        /// `verify_tip_mismatch`
        VerifyTipMismatch = "verify_tip_mismatch",
        /// `verify_content_refused`
        VerifyContentRefused = "verify_content_refused",
        /// `verify_no_sentinel`
        VerifyNoSentinel = "verify_no_sentinel",
        /// `verify_reserved_path`
        VerifyReservedPath = "verify_reserved_path",
        /// `verify_attestation_missing`
        VerifyAttestationMissing = "verify_attestation_missing",
        /// `verify_attestation_mismatch`
        VerifyAttestationMismatch = "verify_attestation_mismatch",
        /// `checks_failed`
        ChecksFailed = "checks_failed",
        /// `other`
        Other = "other",
    }
}

record! {
    /// The buyer asks the awarded seller for another turn of a job, or closes the session.
    #[derive(Default)]
    pub struct FollowUp {
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The result that this event answers.
        pub result_id: Option<String>,
        /// Whether the buyer asks for another turn, or closes the session. The default is `turn`.
        #[serde(default)]
        pub status: FollowUpStatus,
        /// The number of the turn that is asked for.
        pub turn: Option<u64>,
        /// The Unix time by which this turn is to be delivered.
        pub deadline: Option<u64>,
        /// What the buyer wants done in this turn.
        pub task: Option<String>,
        /// The seller. On an offer, only this key may claim; without it, anyone may. It is
        /// required.
        pub seller: String,
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id.
        pub job: Option<String>,
        /// The message id in the body that this event carries.
        pub content_id: Option<String>,
        /// The hash that ties this event to the body that it carries.
        pub content_commitment: Option<String>,
        /// Whether the message is in its private form.
        #[serde(default)]
        pub private: bool,
    }
}

names! {
    /// A value of [`FollowUp::status`].
    #[derive(Default)]
    pub enum FollowUpStatus {
        /// `turn`
        #[default]
        Turn = "turn",
        /// `close`
        Close = "close",
    }
}

record! {
    /// The event that a review is about.
    #[derive(Default)]
    pub struct ReviewSubject {
        /// The job's offer. It is required.
        pub offer: String,
        /// The offer itself, a follow-up or a result. It is required.
        pub event: String,
        /// That event's kind. It is required.
        pub kind: u32,
        /// The commit of a git result.
        pub commit: Option<String>,
    }
}

record! {
    /// A buyer or a seller asks a reviewer whether an offer, a follow-up or a result is safe to
    /// run.
    #[derive(Default)]
    pub struct ReviewRequest {
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The event that is reviewed: the offer itself, a follow-up or a result. It is required.
        pub subject_id: String,
        /// The key that is asked for the review. It is required.
        pub reviewer: String,
        /// Random bytes that make each request a new event. It is required.
        pub nonce: String,
        /// The event that a review is about. It is required.
        pub subject: ReviewSubject,
    }
}

record! {
    /// What one classifier found.
    #[derive(Default)]
    pub struct ReviewResult {
        /// The classifier's name. It is required.
        pub classifier: String,
        /// The classifier's version. It is required.
        pub version: String,
        /// The classifier's verdict. It is required.
        pub label: String,
        /// The probability of each label. It is required.
        pub probabilities: Vec<(String, f64)>,
    }
}

record! {
    /// What a reviewer found.
    #[derive(Default)]
    pub struct ReviewReport {
        /// The event that a review is about. It is required.
        pub subject: ReviewSubject,
        /// The hash of the reviewer's own input. Readers check only its form. It is required.
        pub input_sha256: String,
        /// Whether the review could be made. It is required.
        pub status: ReviewReportStatus,
        /// One for each classifier.
        #[serde(default)]
        pub results: Vec<ReviewResult>,
        /// Why the review could not be made.
        pub error_code: Option<String>,
    }
}

names! {
    /// A value of [`ReviewReport::status`].
    #[derive(Default)]
    pub enum ReviewReportStatus {
        /// `ok`
        #[default]
        Ok = "ok",
        /// `error`
        Error = "error",
    }
}

record! {
    /// A reviewer says whether an offer, a follow-up or a result is safe to run. It changes nothing
    /// about the job.
    #[derive(Default)]
    pub struct Review {
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The event that is reviewed: the offer itself, a follow-up or a result. It is required.
        pub subject_id: String,
        /// What a reviewer found. It is required.
        pub report: ReviewReport,
    }
}

record! {
    /// What one side of a credit swap hands over.
    #[derive(Default)]
    pub struct LotSide {
        /// The mint. It is required.
        pub mint_url: String,
        /// The satoshis that the other side receives, after fees. It is required.
        pub net: u32,
    }
}

record! {
    /// The terms on which a maker swaps ecash between two mints.
    #[derive(Default)]
    pub struct LotTerms {
        /// The Unix time at which the lot lapses. It is required.
        pub expires_at: u64,
        /// What the maker gives. It is required.
        pub give: LotSide,
        /// The lot's author. It is required.
        pub maker: String,
        /// What the maker wants. It is required.
        pub want: LotSide,
    }
}

record! {
    /// A maker offers to swap ecash of one mint for ecash of another.
    #[derive(Default)]
    pub struct Lot {
        /// The mint whose ecash the maker gives. It is required.
        pub give_mint: String,
        /// The mint whose ecash the maker wants. It is required.
        pub want_mint: String,
        /// The Unix time at which the lot lapses (NIP-40). It is required.
        pub expiration: u64,
        /// The terms on which a maker swaps ecash between two mints. It is required.
        pub terms: LotTerms,
    }
}

record! {
    /// A lot's whole event, kept in the status that marks it as sold.
    #[derive(Default)]
    pub struct SignedLot {
        /// The lot's id. It is required.
        pub id: String,
        /// The maker. It is required.
        pub pubkey: String,
        /// When the lot was made. It is required.
        pub created_at: u64,
        /// The lot's tags. It is required.
        pub tags: Vec<Vec<String>>,
        /// The lot's terms, as JSON text. It is required.
        pub content: String,
        /// The maker's signature. It is required.
        pub sig: String,
    }
}

record! {
    /// One step in the history of a lot.
    #[derive(Default)]
    pub struct LotRevision {
        /// The lot. It is required.
        pub lot_id: String,
        /// The place of this status in the lot's history, counted from 1. It is required.
        pub seq: u32,
        /// The status before this one or, for the first, the lot. It is required.
        pub prev: String,
        /// Whether the lot can still be taken. It is required.
        pub status: LotRevisionStatus,
        /// A lot's whole event, kept in the status that marks it as sold.
        pub lot: Option<SignedLot>,
    }
}

names! {
    /// A value of [`LotRevision::status`].
    #[derive(Default)]
    pub enum LotRevisionStatus {
        /// `available`
        #[default]
        Available = "available",
        /// `sold`
        Sold = "sold",
        /// `cancelled`
        Cancelled = "cancelled",
    }
}

record! {
    /// A maker says whether its lot is available, sold or cancelled.
    #[derive(Default)]
    pub struct LotStatus {
        /// The lot whose status this is. It is required.
        pub lot_id: String,
        /// One step in the history of a lot. It is required.
        pub revision: LotRevision,
    }
}

record! {
    /// A buyer founds a group of sellers, to whom it gives the tasks of larger jobs.
    #[derive(Default)]
    pub struct Swarm {
        /// The name under which a later event replaces this one. It is required.
        pub slug: String,
        /// The swarm's name for people. It is required.
        pub name: String,
        /// Whether sellers may join. It is required.
        pub status: SwarmStatus,
        /// Whether the swarm's tasks are public jobs or private ones.
        pub tasks: Option<SwarmTasks>,
        /// What the swarm is for.
        #[serde(default)]
        pub purpose: String,
    }
}

names! {
    /// A value of [`Swarm::status`].
    #[derive(Default)]
    pub enum SwarmStatus {
        /// `open`
        #[default]
        Open = "open",
        /// `closed`
        Closed = "closed",
    }
}

names! {
    /// A value of [`Swarm::tasks`].
    pub enum SwarmTasks {
        /// `public`
        Public = "public",
        /// `private`
        Private = "private",
    }
}

record! {
    /// A buyer plans a larger job for its swarm. Each of its tasks is an ordinary job.
    #[derive(Default)]
    pub struct SwarmJob {
        /// The name under which a later event replaces this one. It is required.
        pub slug: String,
        /// The swarm that this event belongs to. It is required.
        pub swarm: String,
        /// The swarm job's name for people. It is required.
        pub title: String,
        /// The Unix time at which the swarm job starts. It is required.
        pub starts: u64,
        /// The Unix time at which the swarm job ends. It is required.
        pub ends: u64,
        /// How far the swarm job has come. It is required.
        pub status: SwarmJobStatus,
        /// What the buyer means to spend on all of the swarm job's tasks. It is required.
        pub budget: u64,
        /// The buyer's latest word on the swarm job's progress.
        pub update: Option<String>,
        /// The buyer's word on what the swarm job achieved.
        pub result: Option<String>,
        /// What the swarm job is to achieve.
        #[serde(default)]
        pub goal: String,
    }
}

names! {
    /// A value of [`SwarmJob::status`].
    #[derive(Default)]
    pub enum SwarmJobStatus {
        /// `scheduled`
        #[default]
        Scheduled = "scheduled",
        /// `in_progress`
        InProgress = "in_progress",
        /// `completed`
        Completed = "completed",
        /// `cancelled`
        Cancelled = "cancelled",
    }
}

record! {
    /// A seller joins a swarm, or leaves it.
    #[derive(Default)]
    pub struct Membership {
        /// The swarm's buyer and its slug. It is required.
        pub address: String,
        /// The swarm that this event belongs to. It is required.
        pub swarm: String,
        /// The swarm's buyer. It is required.
        pub buyer: String,
        /// The Unix time from which the seller is a member. It is required.
        pub since: u64,
        /// How many minutes of work the seller offers. It is required.
        pub minutes: u32,
        /// Whether the seller is in the swarm. It is required.
        pub status: MembershipStatus,
        /// A remark for the buyer.
        #[serde(default)]
        pub note: String,
    }
}

names! {
    /// A value of [`Membership::status`].
    #[derive(Default)]
    pub enum MembershipStatus {
        /// `joined`
        #[default]
        Joined = "joined",
        /// `left`
        Left = "left",
    }
}

record! {
    /// A buyer admits a seller to its swarms, or keeps that seller out.
    #[derive(Default)]
    pub struct Decision {
        /// The seller, with the swarm's slug if the decision is for one swarm only. It is required.
        pub address: String,
        /// The swarm that this event belongs to.
        pub swarm: Option<String>,
        /// The seller that is decided on. It is required.
        pub seller: String,
        /// Whether the buyer admits the seller. It is required.
        pub decision: DecisionDecision,
        /// The membership that the buyer answers.
        pub membership_id: Option<String>,
        /// Why the buyer decided so.
        #[serde(default)]
        pub reason: String,
    }
}

names! {
    /// A value of [`Decision::decision`].
    #[derive(Default)]
    pub enum DecisionDecision {
        /// `accepted`
        #[default]
        Accepted = "accepted",
        /// `denied`
        Denied = "denied",
    }
}

record! {
    /// What a task asks of the seller's agent or, in a claim, what the seller has.
    #[derive(Default)]
    pub struct Dispatch {
        /// The agent's name.
        pub agent: Option<String>,
        /// The family of harness.
        pub harness_family: Option<DispatchHarnessFamily>,
        /// The model.
        pub harness_model: Option<String>,
        /// The toolchains.
        #[serde(default)]
        pub capabilities: Vec<DispatchCapabilities>,
    }
}

names! {
    /// A value of [`Dispatch::harness_family`].
    pub enum DispatchHarnessFamily {
        /// `claude-code`
        ClaudeCode = "claude-code",
        /// `codex`
        Codex = "codex",
        /// `cursor`
        Cursor = "cursor",
        /// `goose`
        Goose = "goose",
    }
}

names! {
    /// A value of [`Dispatch::capabilities`].
    pub enum DispatchCapabilities {
        /// `node`
        Node = "node",
        /// `python`
        Python = "python",
        /// `rust`
        Rust = "rust",
    }
}

record! {
    /// A file that waits in the job's private repository.
    #[derive(Default)]
    pub struct Attachment {
        /// The job tag, which names the repository. It is required.
        pub repo_id: String,
        /// The commit that contains the file. It is required.
        pub commit_oid: String,
        /// The file's path in that commit. It is required.
        pub path: String,
        /// The file's size. It is required.
        pub size_bytes: u32,
        /// The file's hash. It is required.
        pub sha256: String,
    }
}

record! {
    /// The repository and commit that a private contribution builds on.
    #[derive(Default)]
    pub struct TaskContribution {
        /// The key of the target repository's owner. It is required.
        pub owner: String,
        /// Where the target repository is. It is required.
        pub clone_url: String,
        /// The branch to build on. It is required.
        pub base_branch: String,
        /// The commit to build on. It is required.
        pub base_oid: String,
        /// A file with the base, for a seller who cannot fetch it.
        pub input: Option<Attachment>,
    }
}

record! {
    /// The task of a private job that is open to any seller. It is not secret.
    #[derive(Default)]
    pub struct PublicTask {
        /// What the buyer wants done. It is required.
        pub text: String,
        /// The form that the buyer wants the work in. It is required.
        pub requested_output: String,
        /// What a task asks of the seller's agent or, in a claim, what the seller has. It is
        /// required.
        pub dispatch: Dispatch,
        /// The repository and commit that a private contribution builds on.
        pub contribution: Option<TaskContribution>,
    }
}

record! {
    /// A buyer asks for work at a price, and keeps the work between itself, the seller and the
    /// service. The event's id is the job's id.
    #[derive(Default)]
    pub struct PrivateOffer {
        /// Random bytes that the buyer picks for this job alone. They name its private repository,
        /// and are not the job's id. It is required.
        pub job: String,
        /// Whether the offer is for one seller, or open to any. It is required.
        pub discovery: PrivateOfferDiscovery,
        /// The class of output that the buyer wants. It is required.
        pub output: PrivateOfferOutput,
        /// The price in satoshis. The offer's amount governs the trade. It is required.
        pub amount: u64,
        /// The Unix time after which the offer is no longer claimed or awarded. It is required.
        pub deadline: u64,
        /// The job is free: nothing is paid, and the trade ends at the accept.
        #[serde(default)]
        pub free: bool,
        /// The ways of delivering that the buyer takes, in ascending order.
        #[serde(default)]
        pub accepts_delivery: Vec<PrivateOfferAcceptsDelivery>,
        /// The agent that must do the work.
        pub agent: Option<PrivateOfferAgent>,
        /// The family of harness that must do the work.
        pub harness_family: Option<PrivateOfferHarnessFamily>,
        /// The toolchains that the seller must have, in ascending order.
        #[serde(default)]
        pub capabilities: Vec<PrivateOfferCapabilities>,
        /// The kind of environment in which a contribution's checks run.
        pub checks_env: Option<PrivateOfferChecksEnv>,
        /// The job builds on an existing repository, which its task names.
        #[serde(default)]
        pub is_contribution: bool,
        /// The seller. On an offer, only this key may claim; without it, anyone may.
        pub seller: Option<String>,
        /// The message id in the body that this event carries.
        pub content_id: Option<String>,
        /// The hash that ties this event to the body that it carries.
        pub content_commitment: Option<String>,
        /// The task of an open offer, which anyone can read.
        pub public_task: Option<PublicTask>,
        /// Where the buyer wants the delivery. A result must then name the same place.
        pub delivery: Option<GitTarget>,
    }
}

names! {
    /// A value of [`PrivateOffer::discovery`].
    #[derive(Default)]
    pub enum PrivateOfferDiscovery {
        /// `targeted`
        #[default]
        Targeted = "targeted",
        /// `open`
        Open = "open",
    }
}

names! {
    /// A value of [`PrivateOffer::output`].
    #[derive(Default)]
    pub enum PrivateOfferOutput {
        /// `text`
        #[default]
        Text = "text",
        /// `code`
        Code = "code",
        /// `image`
        Image = "image",
        /// `audio`
        Audio = "audio",
        /// `video`
        Video = "video",
        /// `data`
        Data = "data",
        /// `archive`
        Archive = "archive",
        /// `other`
        Other = "other",
    }
}

names! {
    /// A value of [`PrivateOffer::accepts_delivery`].
    pub enum PrivateOfferAcceptsDelivery {
        /// `git`
        Git = "git",
        /// `inline`
        Inline = "inline",
    }
}

names! {
    /// A value of [`PrivateOffer::agent`].
    pub enum PrivateOfferAgent {
        /// `claude`
        Claude = "claude",
        /// `codex`
        Codex = "codex",
        /// `cursor`
        Cursor = "cursor",
    }
}

names! {
    /// A value of [`PrivateOffer::harness_family`].
    pub enum PrivateOfferHarnessFamily {
        /// `claude-code`
        ClaudeCode = "claude-code",
        /// `codex`
        Codex = "codex",
        /// `cursor`
        Cursor = "cursor",
        /// `goose`
        Goose = "goose",
    }
}

names! {
    /// A value of [`PrivateOffer::capabilities`].
    pub enum PrivateOfferCapabilities {
        /// `node`
        Node = "node",
        /// `python`
        Python = "python",
        /// `rust`
        Rust = "rust",
    }
}

names! {
    /// A value of [`PrivateOffer::checks_env`].
    pub enum PrivateOfferChecksEnv {
        /// `nix-flake`
        NixFlake = "nix-flake",
        /// `container-image`
        ContainerImage = "container-image",
    }
}

record! {
    /// What the seller of a private job says about its own run. Nothing verifies it.
    #[derive(Default)]
    pub struct Usage {
        /// How long the work took, in milliseconds.
        pub wall_time_ms: Option<u64>,
        /// Tokens read.
        pub input_tokens: Option<u64>,
        /// Tokens written.
        pub output_tokens: Option<u64>,
        /// Input, output and reasoning tokens together, without the cache counts.
        pub total_tokens: Option<u64>,
    }
}

record! {
    /// The text that an event carries. It travels in a content envelope.
    #[derive(Default)]
    pub struct ContentBody {
        /// The carrier's job tag. It is required.
        pub job: String,
        /// The offer. A task has none, as it is written first.
        pub offer_id: Option<String>,
        /// The award, once there is one.
        pub award_id: Option<String>,
        /// Random bytes, which the carrier has as its content id. It is required.
        pub message_id: String,
        /// What the text is: task, claim_details, answer, feedback, progress, rejection or
        /// follow_up. It is required.
        pub r#type: String,
        /// How many bodies this one replaces. Writers send 0.
        #[serde(default)]
        pub revision: u64,
        /// The message id of the body that this one replaces.
        pub supersedes: Option<String>,
        /// The carrier's author. It is required.
        pub author: String,
        /// The buyer, the seller and, in a private job, the service key, in ascending order. It is
        /// required.
        pub recipients: Vec<String>,
        /// The text itself. It is required.
        pub text: String,
        /// The form that the buyer wants the work in.
        pub requested_output: Option<String>,
        /// What a task asks of the seller's agent or, in a claim, what the seller has.
        pub dispatch: Option<Dispatch>,
        /// Files that go with the text.
        #[serde(default)]
        pub attachments: Vec<Attachment>,
        /// The repository and commit that a private contribution builds on.
        pub contribution: Option<TaskContribution>,
    }
}

record! {
    /// Either award or accept: the profile writes both as the same bytes.
    #[derive(Default)]
    pub struct AwardOrAccept {
        /// The offer, whose id is the job's id. It is required.
        pub offer_id: String,
        /// The chosen claim: the reference that is not marked as the root. It is required.
        pub claim_id: String,
        /// The buyer: the author of the offer. It is required.
        pub buyer: String,
        /// The seller: the author of the claim. It is required.
        pub seller: String,
    }
}

terms! {
    /// What the job preimage covers. A profile ignores the terms that it lacks.
    pub struct JobTerms<'a> {
        /// The term `offer_id`.
        pub offer_id: &'a str,
        /// The term `task`. Not every such preimage has it.
        pub task: Option<&'a str>,
        /// The term `amount`. Not every such preimage has it.
        pub amount: Option<u64>,
    }
}

terms! {
    /// What the receipt preimage covers. A profile ignores the terms that it lacks.
    pub struct ReceiptTerms<'a> {
        /// The term `job_hash`.
        pub job_hash: &'a str,
        /// The term `offer_id`.
        pub offer_id: &'a str,
        /// The term `amount`.
        pub amount: u64,
        /// The term `buyer`.
        pub buyer: &'a str,
        /// The term `seller`.
        pub seller: &'a str,
        /// The term `delivery_hash`.
        pub delivery_hash: &'a str,
        /// The term `delivery_kind`.
        pub delivery_kind: &'a str,
        /// The term `creq_hash`. Not every such preimage has it.
        pub creq_hash: Option<&'a str>,
        /// The term `mint`. Not every such preimage has it.
        pub mint: Option<&'a str>,
    }
}

terms! {
    /// What the contribution preimage covers. A profile ignores the terms that it lacks.
    pub struct ContributionTerms<'a> {
        /// The term `offer_id`.
        pub offer_id: &'a str,
        /// The term `seller`.
        pub seller: &'a str,
        /// The term `owner`.
        pub owner: &'a str,
        /// The term `clone_url`.
        pub clone_url: &'a str,
        /// The term `base_oid`.
        pub base_oid: &'a str,
        /// The term `repo`.
        pub repo: &'a str,
        /// The term `branch`.
        pub branch: &'a str,
        /// The term `commit`.
        pub commit: &'a str,
    }
}
