// Written by `make generate` from schemas/. Do not edit.

/** A form of the wire. */
export type ProfileName =
  | "mobee-0"
  | "maxplayer-1"
  | "maxplayer-2"
  | "mobee-0-legacy"
  | "mobee-dvm";

/** The specification's name for a message, in all its forms. */
export type MessageName =
  | "offer"
  | "claim"
  | "award"
  | "result"
  | "accept"
  | "feedback"
  | "receipt"
  | "heartbeat"
  | "reject"
  | "follow-up"
  | "review-request"
  | "review"
  | "lot"
  | "lot-status"
  | "swarm"
  | "swarm-job"
  | "membership"
  | "decision"
  | "award-or-accept";

/** A list of kinds that a party follows. */
export type SubscriptionName =
  | "tagged"
  | "untagged"
  | "seller-offers"
  | "seller-decisions"
  | "seller-payments"
  | "buyer-updates"
  | "seller-turns"
  | "reviews"
  | "credit"
  | "swarms";

/** What a feedback means for its job. */
export type FeedbackClass =
  | "failure"
  | "refusal"
  | "progress";

/** A rule that a finding can cite. */
export type RuleId =
  | "event.json"
  | "event.shape"
  | "event.id"
  | "event.signature"
  | "event.too-large"
  | "profile.missing"
  | "profile.unsupported"
  | "kind.unchecked"
  | "tag.missing"
  | "tag.repeated"
  | "tag.value"
  | "tag.conflict"
  | "tag.author"
  | "canonical.form"
  | "offer.deadline"
  | "execution.total"
  | "creq.format"
  | "creq.offer"
  | "creq.terms"
  | "creq.transport"
  | "payment.shape"
  | "receipt.cosignature"
  | "receipt.unverifiable"
  | "contribution.signature"
  | "tag.unknown"
  | "tag.order"
  | "creq.exact"
  | "content.shape"
  | "content.binding"
  | "content.commitment"
  | "review.results";

/** Any message. Its `type` tells which. */
export type Message =
  | Offer
  | Claim
  | Award
  | Result
  | Accept
  | Feedback
  | Receipt
  | Heartbeat
  | Reject
  | FollowUp
  | ReviewRequest
  | Review
  | Lot
  | LotStatus
  | Swarm
  | SwarmJob
  | Membership
  | Decision
  | PrivateOffer
  | AwardOrAccept;

/** Any message, as a writer gives it. */
export type MessageInit =
  | OfferInit
  | ClaimInit
  | AwardInit
  | ResultInit
  | AcceptInit
  | FeedbackInit
  | ReceiptInit
  | HeartbeatInit
  | RejectInit
  | FollowUpInit
  | ReviewRequestInit
  | ReviewInit
  | LotInit
  | LotStatusInit
  | SwarmInit
  | SwarmJobInit
  | MembershipInit
  | DecisionInit
  | PrivateOfferInit
  | AwardOrAcceptInit;

/**
 * Where the buyer would like the delivery. Deployed sellers push to their own remote instead.
 * This is the form that a writer gives.
 */
export interface GitTargetInit {
  /** The git remote that stores the delivery. */
  readonly repo: string;
  /** The branch whose tip is the delivery. */
  readonly branch: string;
}

/** Where the buyer would like the delivery. Deployed sellers push to their own remote instead. */
export type GitTarget = GitTargetInit;

/**
 * The repository and commit that a contribution job builds on. This is the form that a writer
 * gives.
 */
export interface ContributionInit {
  /** The key of the target repository's owner. */
  readonly owner: string;
  /** Where the target repository is. */
  readonly cloneUrl: string;
  /** The branch to build on. */
  readonly baseBranch: string;
  /** The commit to build on. */
  readonly baseOid: string;
  /** The forms of contribution that the buyer takes. "fork" must be one of them. */
  readonly accepts: readonly string[];
}

/** The repository and commit that a contribution job builds on. */
export type Contribution = ContributionInit;

/**
 * A buyer asks for work at a price. The event's id is the job's id. This is the form that a
 * writer gives.
 */
export interface OfferInit {
  readonly type: "offer";
  /** What the buyer wants done. It is sent untrimmed and hashed as sent. */
  readonly task: string;
  /**
   * The form that the buyer wants the work in: a media type or a free label. The default is
   * "text/plain".
   */
  readonly output?: string | undefined;
  /** The price in satoshis. The offer's amount governs the trade. */
  readonly amount: bigint | number;
  /** The Unix time after which the offer is no longer claimed or awarded. */
  readonly deadline: bigint | number;
  /** The agent that must do the work. */
  readonly agent?: string | undefined;
  /** The seller. On an offer, only this key may claim; without it, anyone may. */
  readonly seller?: string | undefined;
  /** Where the buyer would like the delivery. Deployed sellers push to their own remote instead. */
  readonly delivery?: GitTargetInit | undefined;
  /** The repository and commit that a contribution job builds on. */
  readonly contribution?: ContributionInit | undefined;
  /** The family of harness that must do the work. */
  readonly harnessFamily?: string | undefined;
  /** The model that must do the work. */
  readonly harnessModel?: string | undefined;
  /** The toolchains that the seller must have. */
  readonly capabilities?: readonly string[] | undefined;
  /** The kind of environment in which a contribution's checks run. */
  readonly checksEnv?: string | undefined;
  /** The ways of delivering that the buyer takes besides git, such as "inline". */
  readonly acceptsDelivery?: readonly string[] | undefined;
  /** The job is free: nothing is paid, and the trade ends at the accept. */
  readonly free?: boolean | undefined;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** The mint at which the job is paid. */
  readonly mint?: string | undefined;
}

/** A buyer asks for work at a price. The event's id is the job's id. */
export interface Offer extends OfferInit {
  readonly output: string;
  readonly amount: bigint;
  readonly deadline: bigint;
  readonly delivery?: GitTarget | undefined;
  readonly contribution?: Contribution | undefined;
  readonly capabilities: readonly string[];
  readonly acceptsDelivery: readonly string[];
  readonly free: boolean;
}

/** A seller asks for the job. It does no work yet. This is the form that a writer gives. */
export interface ClaimInit {
  readonly type: "claim";
  /**
   * The offer, whose id is the job's id. Writers mark it as the root; readers also take the
   * earlier, bare form.
   */
  readonly offerId: string;
  /** The buyer: the author of the offer. */
  readonly buyer: string;
  /** The seller: the author of the claim. */
  readonly seller: string;
  /** The seller's payment request. It is hashed exactly as published. */
  readonly creq?: string | undefined;
  /** The agents that the seller can run, best first. */
  readonly agents?: readonly string[] | undefined;
  /** The seller asks for no payment. */
  readonly free?: boolean | undefined;
  /** The families of harness that the seller can run. */
  readonly harnessFamilies?: readonly string[] | undefined;
  /** The toolchains and skills that the seller offers. */
  readonly capabilities?: readonly string[] | undefined;
  /** A model that the seller can run. */
  readonly harnessModels?: readonly HarnessModelInit[] | undefined;
  /** The seller takes further turns of this job. */
  readonly session?: boolean | undefined;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** The message id in the body that this event carries. */
  readonly contentId?: string | undefined;
  /** The hash that ties this event to the body that it carries. */
  readonly contentCommitment?: string | undefined;
  /** Whether the message is in its private form. */
  readonly private?: boolean | undefined;
}

/** A seller asks for the job. It does no work yet. */
export interface Claim extends ClaimInit {
  readonly agents: readonly string[];
  readonly free: boolean;
  readonly harnessFamilies: readonly string[];
  readonly capabilities: readonly string[];
  readonly harnessModels: readonly HarnessModel[];
  readonly session: boolean;
  readonly private: boolean;
}

/**
 * The buyer chooses one claim, and so starts the work. An offer is awarded once, ever. This is
 * the form that a writer gives.
 */
export interface AwardInit {
  readonly type: "award";
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The chosen claim: the reference that is not marked as the root. */
  readonly claimId: string;
  /** The buyer: the author of the offer. */
  readonly buyer: string;
  /** The seller: the author of the claim. */
  readonly seller: string;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** Whether the message is in its private form. */
  readonly private?: boolean | undefined;
}

/** The buyer chooses one claim, and so starts the work. An offer is awarded once, ever. */
export interface Award extends AwardInit {
  readonly private: boolean;
}

/**
 * What the seller says about its own run. Nothing verifies it. This is the form that a writer
 * gives.
 */
export interface ExecutionInit {
  /** The harness that ran. These names differ from the agent names. */
  readonly harness: string;
  /** How usage was measured, such as "acp-native" or "side-channel". */
  readonly usageTransport: string;
  /** How long the work took, in milliseconds. */
  readonly wallTimeMs: bigint | number;
  /** The model that ran. */
  readonly model?: string | undefined;
  /** Input, output and reasoning tokens together, without the cache counts. */
  readonly totalTokens?: bigint | number | undefined;
  /** Tokens read. */
  readonly inputTokens?: bigint | number | undefined;
  /** Tokens written. */
  readonly outputTokens?: bigint | number | undefined;
  /** Tokens spent on reasoning. */
  readonly reasoningTokens?: bigint | number | undefined;
  /** Tokens read from a cache. */
  readonly cacheReadTokens?: bigint | number | undefined;
  /** Tokens written to a cache. */
  readonly cacheWriteTokens?: bigint | number | undefined;
  /** What the run cost, in US dollars. */
  readonly costUsd?: string | undefined;
  /** Whether the cost was billed or is notional. */
  readonly costBasis?: "harness-reported-usd" | "harness-reported-notional" | undefined;
}

/** What the seller says about its own run. Nothing verifies it. */
export interface Execution extends ExecutionInit {
  readonly wallTimeMs: bigint;
  readonly totalTokens?: bigint | undefined;
  readonly inputTokens?: bigint | undefined;
  readonly outputTokens?: bigint | undefined;
  readonly reasoningTokens?: bigint | undefined;
  readonly cacheReadTokens?: bigint | undefined;
  readonly cacheWriteTokens?: bigint | undefined;
}

/**
 * The seller delivers, and signs the terms on which it is to be paid. This is the form that a
 * writer gives.
 */
export interface ResultInit {
  readonly type: "result";
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The buyer: the author of the offer. */
  readonly buyer: string;
  /**
   * The form that the buyer wants the work in: a media type or a free label. The default is
   * "text/plain".
   */
  readonly output?: string | undefined;
  /** The delivered commit. */
  readonly commit?: string | undefined;
  /** The git remote that stores the delivery. */
  readonly repo?: string | undefined;
  /** The branch whose tip is the delivery. */
  readonly branch?: string | undefined;
  /** The price in satoshis. The offer's amount governs the trade. */
  readonly amount: bigint | number;
  /** The hash of the offer's id and, before version 2, of its task and amount. */
  readonly jobHash: string;
  /** The seller's signature over the receipt preimage, made at delivery. */
  readonly sellerSig: string;
  /** What the seller says about its own run. Nothing verifies it. */
  readonly execution?: ExecutionInit | undefined;
  /** The repository and commit that a contribution job builds on. */
  readonly contribution?: ContributionInit | undefined;
  /** The seller's signature over the contribution preimage. */
  readonly contributionSig?: string | undefined;
  /** How the work is delivered: as a git commit, or inline as text. The default is "git". */
  readonly delivery?: "git" | "inline" | undefined;
  /** The follow-up that asked for this turn. Turn 1 has none. */
  readonly followUpId?: string | undefined;
  /** How the turn ended. Writers leave the tag out for "done". */
  readonly turnStatus?: "done" | "needs_input" | "out_of_time" | undefined;
  /** The seller's agent began this turn without its memory of the earlier ones. */
  readonly contextReset?: boolean | undefined;
  /** The seller's payment request. It is hashed exactly as published. */
  readonly creq?: string | undefined;
  /** The work itself, when it is delivered inline. */
  readonly answer?: string | undefined;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** The award under which the seller works. */
  readonly awardId?: string | undefined;
  /** The message id in the body that this event carries. */
  readonly contentId?: string | undefined;
  /** The hash that ties this event to the body that it carries. */
  readonly contentCommitment?: string | undefined;
  /** The content envelope of an inline answer, in the clear. */
  readonly envelope?: string | undefined;
  /** What the seller of a private job says about its own run. Nothing verifies it. */
  readonly usage?: UsageInit | undefined;
  /** Whether the message is in its private form. */
  readonly private?: boolean | undefined;
}

/** The seller delivers, and signs the terms on which it is to be paid. */
export interface Result extends ResultInit {
  readonly output: string;
  readonly amount: bigint;
  readonly execution?: Execution | undefined;
  readonly contribution?: Contribution | undefined;
  readonly delivery: "git" | "inline";
  readonly contextReset: boolean;
  readonly usage?: Usage | undefined;
  readonly private: boolean;
}

/**
 * The buyer takes the delivery of the chosen claim. It starts no work, and proves no payment.
 * This is the form that a writer gives.
 */
export interface AcceptInit {
  readonly type: "accept";
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The chosen claim: the reference that is not marked as the root. */
  readonly claimId: string;
  /** The buyer: the author of the offer. */
  readonly buyer: string;
  /** The seller: the author of the claim. */
  readonly seller: string;
  /** The result that this event answers. */
  readonly resultId?: string | undefined;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** Whether the message is in its private form. */
  readonly private?: boolean | undefined;
}

/** The buyer takes the delivery of the chosen claim. It starts no work, and proves no payment. */
export interface Accept extends AcceptInit {
  readonly private: boolean;
}

/** A seller declines a job, or reports that it failed. This is the form that a writer gives. */
export interface FeedbackInit {
  readonly type: "feedback";
  /**
   * The coarse class, which decides when the reason code is absent or unknown. The default is
   * "error".
   */
  readonly status?: "error" | "refusal" | "claim_released" | "progress" | undefined;
  /**
   * The offer, whose id is the job's id. Writers mark it as the root; readers also take the
   * earlier, bare form.
   */
  readonly offerId: string;
  /** The buyer: the author of the offer. */
  readonly buyer: string;
  /** The seller: the author of the claim. */
  readonly seller: string;
  /** Why the seller declined or failed. */
  readonly reasonCode?: string | undefined;
  /** A remark for a person. Readers never parse it. */
  readonly content?: string | undefined;
  /** A finer reason, such as "env_unprovisionable". */
  readonly reasonDetail?: string | undefined;
  /** The follow-up that asked for this turn. Turn 1 has none. */
  readonly followUpId?: string | undefined;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** The award under which the seller works. */
  readonly awardId?: string | undefined;
  /** The message id in the body that this event carries. */
  readonly contentId?: string | undefined;
  /** The hash that ties this event to the body that it carries. */
  readonly contentCommitment?: string | undefined;
  /** Whether the message is in its private form. */
  readonly private?: boolean | undefined;
}

/** A seller declines a job, or reports that it failed. */
export interface Feedback extends FeedbackInit {
  readonly status: "error" | "refusal" | "claim_released" | "progress";
  readonly content: string;
  readonly private: boolean;
}

/**
 * The buyer declares that it paid, on terms that both parties signed. This is the form that a
 * writer gives.
 */
export interface ReceiptInit {
  readonly type: "receipt";
  /** The hash of the offer's id and, before version 2, of its task and amount. */
  readonly jobHash: string;
  /** The price in satoshis. The offer's amount governs the trade. */
  readonly amount: bigint | number;
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The result that this event answers. */
  readonly resultId: string;
  /** The buyer: the author of the offer. */
  readonly buyer: string;
  /** The seller: the author of the claim. */
  readonly seller: string;
  /** The mint at which the job is paid. */
  readonly mint: string;
  /** The seller's signature over the receipt preimage, made at delivery. */
  readonly sellerSig: string;
  /** The buyer's signature over the receipt preimage. */
  readonly buyerSig: string;
  /** The SHA-256 of the claim's payment request. */
  readonly creqHash?: string | undefined;
  /** What was paid for: the commit, or the SHA-256 of an inline answer. */
  readonly deliveryHash?: string | undefined;
  /** What kind of thing was paid for; "fork" is a git commit. */
  readonly deliveryKind?: "fork" | "inline" | undefined;
  /** What the seller says about its own run. Nothing verifies it. */
  readonly execution?: ExecutionInit | undefined;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** What the seller of a private job says about its own run. Nothing verifies it. */
  readonly usage?: UsageInit | undefined;
  /** Whether the message is in its private form. */
  readonly private?: boolean | undefined;
}

/** The buyer declares that it paid, on terms that both parties signed. */
export interface Receipt extends ReceiptInit {
  readonly amount: bigint;
  readonly execution?: Execution | undefined;
  readonly usage?: Usage | undefined;
  readonly private: boolean;
}

/**
 * A seller says that it is alive, and on what terms it works. This is the form that a writer
 * gives.
 */
export interface HeartbeatInit {
  readonly type: "heartbeat";
  /** Whether the seller takes a job now. */
  readonly accepting: boolean;
  /** How many jobs the seller has in hand. */
  readonly queueDepth: number;
  /** The lowest price that the seller takes, in satoshis. */
  readonly rate: bigint | number;
  /** The agents that the seller can run, best first. */
  readonly agents?: readonly string[] | undefined;
  /** How many jobs the seller has been awarded, or is running. */
  readonly inFlight?: number | undefined;
  /**
   * The mints that the seller names. Only a claim's payment request commits the seller to a
   * mint.
   */
  readonly acceptedMints?: readonly string[] | undefined;
  /** The seller also takes free jobs. */
  readonly takesFree?: boolean | undefined;
  /** Whether the seller claims offers that name no seller. */
  readonly admitsPool?: "open" | "closed" | undefined;
  /**
   * Whose offers the seller claims when they name it: anyone's, only those of buyers on its
   * list, or nobody's.
   */
  readonly admitsTargeted?: "open" | "named" | "closed" | undefined;
  /** How many jobs the seller can run at once. */
  readonly slots?: number | undefined;
  /** How many more jobs the seller can start now. */
  readonly freeSlots?: number | undefined;
  /** How many of the seller's harnesses work, out of how many it has. */
  readonly serving?: string | undefined;
  /** None of the seller's harnesses works. */
  readonly notServing?: boolean | undefined;
  /** The families of harness that the seller can run. */
  readonly harnessFamilies?: readonly string[] | undefined;
  /** The toolchains and skills that the seller offers. */
  readonly capabilities?: readonly string[] | undefined;
  /** A model that the seller can run. */
  readonly harnessModels?: readonly HarnessModelInit[] | undefined;
  /** The seller's own name for its build of the harness. */
  readonly harnessVariant?: string | undefined;
  /** The seller's machine, in its own words. */
  readonly hardware?: string | undefined;
}

/** A seller says that it is alive, and on what terms it works. */
export interface Heartbeat extends HeartbeatInit {
  readonly rate: bigint;
  readonly agents: readonly string[];
  readonly acceptedMints: readonly string[];
  readonly takesFree: boolean;
  readonly notServing: boolean;
  readonly harnessFamilies: readonly string[];
  readonly capabilities: readonly string[];
  readonly harnessModels: readonly HarnessModel[];
}

/**
 * Lets the seller check the mint's signature offline (NUT-12). This is the form that a writer
 * gives.
 */
export interface DleqInit {
  /** The challenge. */
  readonly e: string;
  /** The response. */
  readonly s: string;
  /** The blinding factor. */
  readonly r: string;
}

/** Lets the seller check the mint's signature offline (NUT-12). */
export type Dleq = DleqInit;

/**
 * One piece of ecash (NUT-00), locked to the seller (NUT-11). This is the form that a writer
 * gives.
 */
export interface ProofInit {
  /** Its value in satoshis. */
  readonly amount: bigint | number;
  /** The keyset that signed it. */
  readonly keysetId: string;
  /** The spending condition, as JSON text. */
  readonly secret: string;
  /** The mint's unblinded signature. */
  readonly signature: string;
  /** What meets the spending condition, as JSON text. */
  readonly witness?: string | undefined;
  /** Lets the seller check the mint's signature offline (NUT-12). */
  readonly dleq?: DleqInit | undefined;
  /** The ephemeral key of a blinded lock. */
  readonly p2pkE?: string | undefined;
}

/** One piece of ecash (NUT-00), locked to the seller (NUT-11). */
export interface Proof extends ProofInit {
  readonly amount: bigint;
  readonly dleq?: Dleq | undefined;
}

/**
 * The ecash that a buyer sends in a gift wrap, as compact JSON with its keys in this order
 * (NUT-18). This is the form that a writer gives.
 */
export interface PaymentInit {
  /** The offer that is paid. */
  readonly offerId: string;
  /** A remark. Writers send null. */
  readonly memo?: string | undefined;
  /** The mint that issued the proofs. */
  readonly mint: string;
  /** Proofs that total exactly the offer's amount. */
  readonly proofs: readonly ProofInit[];
}

/**
 * The ecash that a buyer sends in a gift wrap, as compact JSON with its keys in this order
 * (NUT-18).
 */
export interface Payment extends PaymentInit {
  readonly proofs: readonly Proof[];
}

/** A model that the seller can run. This is the form that a writer gives. */
export interface HarnessModelInit {
  /** The harness family. */
  readonly family: string;
  /** The model's name. */
  readonly model: string;
}

/** A model that the seller can run. */
export type HarnessModel = HarnessModelInit;

/**
 * The buyer refuses a delivery that failed a deterministic check. This is the form that a
 * writer gives.
 */
export interface RejectInit {
  readonly type: "reject";
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The result that this event answers. */
  readonly resultId: string;
  /** The seller. On an offer, only this key may claim; without it, anyone may. */
  readonly seller: string;
  /** The delivered commit. */
  readonly commit: string;
  /** Which check the delivery failed. */
  readonly reasonCode: "verify_not_descendant" | "verify_tip_mismatch" | "verify_content_refused" | "verify_no_sentinel" | "verify_reserved_path" | "verify_attestation_missing" | "verify_attestation_mismatch" | "checks_failed" | "other";
  /** A short remark for a person. Writers drop control and invisible characters, then cut it. */
  readonly content?: string | undefined;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** The message id in the body that this event carries. */
  readonly contentId?: string | undefined;
  /** The hash that ties this event to the body that it carries. */
  readonly contentCommitment?: string | undefined;
  /** Whether the message is in its private form. */
  readonly private?: boolean | undefined;
}

/** The buyer refuses a delivery that failed a deterministic check. */
export interface Reject extends RejectInit {
  readonly content: string;
  readonly private: boolean;
}

/**
 * The buyer asks the awarded seller for another turn of a job, or closes the session. This is
 * the form that a writer gives.
 */
export interface FollowUpInit {
  readonly type: "follow-up";
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The result that this event answers. */
  readonly resultId?: string | undefined;
  /** Whether the buyer asks for another turn, or closes the session. The default is "turn". */
  readonly status?: "turn" | "close" | undefined;
  /** The number of the turn that is asked for. */
  readonly turn?: bigint | number | undefined;
  /** The Unix time by which this turn is to be delivered. */
  readonly deadline?: bigint | number | undefined;
  /** What the buyer wants done in this turn. */
  readonly task?: string | undefined;
  /** The seller. On an offer, only this key may claim; without it, anyone may. */
  readonly seller: string;
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job?: string | undefined;
  /** The message id in the body that this event carries. */
  readonly contentId?: string | undefined;
  /** The hash that ties this event to the body that it carries. */
  readonly contentCommitment?: string | undefined;
  /** Whether the message is in its private form. */
  readonly private?: boolean | undefined;
}

/** The buyer asks the awarded seller for another turn of a job, or closes the session. */
export interface FollowUp extends FollowUpInit {
  readonly status: "turn" | "close";
  readonly turn?: bigint | undefined;
  readonly deadline?: bigint | undefined;
  readonly private: boolean;
}

/** The event that a review is about. This is the form that a writer gives. */
export interface ReviewSubjectInit {
  /** The job's offer. */
  readonly offer: string;
  /** The offer itself, a follow-up or a result. */
  readonly event: string;
  /** That event's kind. */
  readonly kind: number;
  /** The commit of a git result. */
  readonly commit?: string | undefined;
}

/** The event that a review is about. */
export type ReviewSubject = ReviewSubjectInit;

/**
 * A buyer or a seller asks a reviewer whether an offer, a follow-up or a result is safe to run.
 * This is the form that a writer gives.
 */
export interface ReviewRequestInit {
  readonly type: "review-request";
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The event that is reviewed: the offer itself, a follow-up or a result. */
  readonly subjectId: string;
  /** The key that is asked for the review. */
  readonly reviewer: string;
  /** Random bytes that make each request a new event. */
  readonly nonce: string;
  /** The event that a review is about. */
  readonly subject: ReviewSubjectInit;
}

/** A buyer or a seller asks a reviewer whether an offer, a follow-up or a result is safe to run. */
export interface ReviewRequest extends ReviewRequestInit {
  readonly subject: ReviewSubject;
}

/** What one classifier found. This is the form that a writer gives. */
export interface ReviewResultInit {
  /** The classifier's name. */
  readonly classifier: string;
  /** The classifier's version. */
  readonly version: string;
  /** The classifier's verdict. */
  readonly label: string;
  /** The probability of each label. */
  readonly probabilities: ReadonlyMap<string, number>;
}

/** What one classifier found. */
export type ReviewResult = ReviewResultInit;

/** What a reviewer found. This is the form that a writer gives. */
export interface ReviewReportInit {
  /** The event that a review is about. */
  readonly subject: ReviewSubjectInit;
  /** The hash of the reviewer's own input. Readers check only its form. */
  readonly inputSha256: string;
  /** Whether the review could be made. */
  readonly status: "ok" | "error";
  /** One for each classifier. */
  readonly results?: readonly ReviewResultInit[] | undefined;
  /** Why the review could not be made. */
  readonly errorCode?: string | undefined;
}

/** What a reviewer found. */
export interface ReviewReport extends ReviewReportInit {
  readonly subject: ReviewSubject;
  readonly results: readonly ReviewResult[];
}

/**
 * A reviewer says whether an offer, a follow-up or a result is safe to run. It changes nothing
 * about the job. This is the form that a writer gives.
 */
export interface ReviewInit {
  readonly type: "review";
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The event that is reviewed: the offer itself, a follow-up or a result. */
  readonly subjectId: string;
  /** What a reviewer found. */
  readonly report: ReviewReportInit;
}

/**
 * A reviewer says whether an offer, a follow-up or a result is safe to run. It changes nothing
 * about the job.
 */
export interface Review extends ReviewInit {
  readonly report: ReviewReport;
}

/** What one side of a credit swap hands over. This is the form that a writer gives. */
export interface LotSideInit {
  /** The mint. */
  readonly mintUrl: string;
  /** The satoshis that the other side receives, after fees. */
  readonly net: number;
}

/** What one side of a credit swap hands over. */
export type LotSide = LotSideInit;

/**
 * The terms on which a maker swaps ecash between two mints. This is the form that a writer
 * gives.
 */
export interface LotTermsInit {
  /** The Unix time at which the lot lapses. */
  readonly expiresAt: bigint | number;
  /** What the maker gives. */
  readonly give: LotSideInit;
  /** The lot's author. */
  readonly maker: string;
  /** What the maker wants. */
  readonly want: LotSideInit;
}

/** The terms on which a maker swaps ecash between two mints. */
export interface LotTerms extends LotTermsInit {
  readonly expiresAt: bigint;
  readonly give: LotSide;
  readonly want: LotSide;
}

/**
 * A maker offers to swap ecash of one mint for ecash of another. This is the form that a writer
 * gives.
 */
export interface LotInit {
  readonly type: "lot";
  /** The mint whose ecash the maker gives. */
  readonly giveMint: string;
  /** The mint whose ecash the maker wants. */
  readonly wantMint: string;
  /** The Unix time at which the lot lapses (NIP-40). */
  readonly expiration: bigint | number;
  /** The terms on which a maker swaps ecash between two mints. */
  readonly terms: LotTermsInit;
}

/** A maker offers to swap ecash of one mint for ecash of another. */
export interface Lot extends LotInit {
  readonly expiration: bigint;
  readonly terms: LotTerms;
}

/**
 * A lot's whole event, kept in the status that marks it as sold. This is the form that a writer
 * gives.
 */
export interface SignedLotInit {
  /** The lot's id. */
  readonly id: string;
  /** The maker. */
  readonly pubkey: string;
  /** When the lot was made. */
  readonly createdAt: bigint | number;
  /** The lot's tags. */
  readonly tags: readonly (readonly string[])[];
  /** The lot's terms, as JSON text. */
  readonly content: string;
  /** The maker's signature. */
  readonly sig: string;
}

/** A lot's whole event, kept in the status that marks it as sold. */
export interface SignedLot extends SignedLotInit {
  readonly createdAt: bigint;
}

/** One step in the history of a lot. This is the form that a writer gives. */
export interface LotRevisionInit {
  /** The lot. */
  readonly lotId: string;
  /** The place of this status in the lot's history, counted from 1. */
  readonly seq: number;
  /** The status before this one or, for the first, the lot. */
  readonly prev: string;
  /** Whether the lot can still be taken. */
  readonly status: "available" | "sold" | "cancelled";
  /** A lot's whole event, kept in the status that marks it as sold. */
  readonly lot?: SignedLotInit | undefined;
}

/** One step in the history of a lot. */
export interface LotRevision extends LotRevisionInit {
  readonly lot?: SignedLot | undefined;
}

/**
 * A maker says whether its lot is available, sold or cancelled. This is the form that a writer
 * gives.
 */
export interface LotStatusInit {
  readonly type: "lot-status";
  /** The lot whose status this is. */
  readonly lotId: string;
  /** One step in the history of a lot. */
  readonly revision: LotRevisionInit;
}

/** A maker says whether its lot is available, sold or cancelled. */
export interface LotStatus extends LotStatusInit {
  readonly revision: LotRevision;
}

/**
 * A buyer founds a group of sellers, to whom it gives the tasks of larger jobs. This is the
 * form that a writer gives.
 */
export interface SwarmInit {
  readonly type: "swarm";
  /** The name under which a later event replaces this one. */
  readonly slug: string;
  /** The swarm's name for people. */
  readonly name: string;
  /** Whether sellers may join. */
  readonly status: "open" | "closed";
  /** Whether the swarm's tasks are public jobs or private ones. */
  readonly tasks?: "public" | "private" | undefined;
  /** What the swarm is for. */
  readonly purpose?: string | undefined;
}

/** A buyer founds a group of sellers, to whom it gives the tasks of larger jobs. */
export interface Swarm extends SwarmInit {
  readonly purpose: string;
}

/**
 * A buyer plans a larger job for its swarm. Each of its tasks is an ordinary job. This is the
 * form that a writer gives.
 */
export interface SwarmJobInit {
  readonly type: "swarm-job";
  /** The name under which a later event replaces this one. */
  readonly slug: string;
  /** The swarm that this event belongs to. */
  readonly swarm: string;
  /** The swarm job's name for people. */
  readonly title: string;
  /** The Unix time at which the swarm job starts. */
  readonly starts: bigint | number;
  /** The Unix time at which the swarm job ends. */
  readonly ends: bigint | number;
  /** How far the swarm job has come. */
  readonly status: "scheduled" | "in_progress" | "completed" | "cancelled";
  /** What the buyer means to spend on all of the swarm job's tasks. */
  readonly budget: bigint | number;
  /** The buyer's latest word on the swarm job's progress. */
  readonly update?: string | undefined;
  /** The buyer's word on what the swarm job achieved. */
  readonly result?: string | undefined;
  /** What the swarm job is to achieve. */
  readonly goal?: string | undefined;
}

/** A buyer plans a larger job for its swarm. Each of its tasks is an ordinary job. */
export interface SwarmJob extends SwarmJobInit {
  readonly starts: bigint;
  readonly ends: bigint;
  readonly budget: bigint;
  readonly goal: string;
}

/** A seller joins a swarm, or leaves it. This is the form that a writer gives. */
export interface MembershipInit {
  readonly type: "membership";
  /** The swarm's buyer and its slug. */
  readonly address: string;
  /** The swarm that this event belongs to. */
  readonly swarm: string;
  /** The swarm's buyer. */
  readonly buyer: string;
  /** The Unix time from which the seller is a member. */
  readonly since: bigint | number;
  /** How many minutes of work the seller offers. */
  readonly minutes: number;
  /** Whether the seller is in the swarm. */
  readonly status: "joined" | "left";
  /** A remark for the buyer. */
  readonly note?: string | undefined;
}

/** A seller joins a swarm, or leaves it. */
export interface Membership extends MembershipInit {
  readonly since: bigint;
  readonly note: string;
}

/**
 * A buyer admits a seller to its swarms, or keeps that seller out. This is the form that a
 * writer gives.
 */
export interface DecisionInit {
  readonly type: "decision";
  /** The seller, with the swarm's slug if the decision is for one swarm only. */
  readonly address: string;
  /** The swarm that this event belongs to. */
  readonly swarm?: string | undefined;
  /** The seller that is decided on. */
  readonly seller: string;
  /** Whether the buyer admits the seller. */
  readonly decision: "accepted" | "denied";
  /** The membership that the buyer answers. */
  readonly membershipId?: string | undefined;
  /** Why the buyer decided so. */
  readonly reason?: string | undefined;
}

/** A buyer admits a seller to its swarms, or keeps that seller out. */
export interface Decision extends DecisionInit {
  readonly reason: string;
}

/**
 * What a task asks of the seller's agent or, in a claim, what the seller has. This is the form
 * that a writer gives.
 */
export interface DispatchInit {
  /** The agent's name. */
  readonly agent?: string | undefined;
  /** The family of harness. */
  readonly harnessFamily?: "claude-code" | "codex" | "cursor" | "goose" | undefined;
  /** The model. */
  readonly harnessModel?: string | undefined;
  /** The toolchains. */
  readonly capabilities?: readonly ("node" | "python" | "rust")[] | undefined;
}

/** What a task asks of the seller's agent or, in a claim, what the seller has. */
export interface Dispatch extends DispatchInit {
  readonly capabilities: readonly ("node" | "python" | "rust")[];
}

/** A file that waits in the job's private repository. This is the form that a writer gives. */
export interface AttachmentInit {
  /** The job tag, which names the repository. */
  readonly repoId: string;
  /** The commit that contains the file. */
  readonly commitOid: string;
  /** The file's path in that commit. */
  readonly path: string;
  /** The file's size. */
  readonly sizeBytes: number;
  /** The file's hash. */
  readonly sha256: string;
}

/** A file that waits in the job's private repository. */
export type Attachment = AttachmentInit;

/**
 * The repository and commit that a private contribution builds on. This is the form that a
 * writer gives.
 */
export interface TaskContributionInit {
  /** The key of the target repository's owner. */
  readonly owner: string;
  /** Where the target repository is. */
  readonly cloneUrl: string;
  /** The branch to build on. */
  readonly baseBranch: string;
  /** The commit to build on. */
  readonly baseOid: string;
  /** A file with the base, for a seller who cannot fetch it. */
  readonly input?: AttachmentInit | undefined;
}

/** The repository and commit that a private contribution builds on. */
export interface TaskContribution extends TaskContributionInit {
  readonly input?: Attachment | undefined;
}

/**
 * The task of a private job that is open to any seller. It is not secret. This is the form that
 * a writer gives.
 */
export interface PublicTaskInit {
  /** What the buyer wants done. */
  readonly text: string;
  /** The form that the buyer wants the work in. */
  readonly requestedOutput: string;
  /** What a task asks of the seller's agent or, in a claim, what the seller has. */
  readonly dispatch: DispatchInit;
  /** The repository and commit that a private contribution builds on. */
  readonly contribution?: TaskContributionInit | undefined;
}

/** The task of a private job that is open to any seller. It is not secret. */
export interface PublicTask extends PublicTaskInit {
  readonly dispatch: Dispatch;
  readonly contribution?: TaskContribution | undefined;
}

/**
 * A buyer asks for work at a price, and keeps the work between itself, the seller and the
 * service. The event's id is the job's id. This is the form that a writer gives.
 */
export interface PrivateOfferInit {
  readonly type: "private-offer";
  /**
   * Random bytes that the buyer picks for this job alone. They name its private repository, and
   * are not the job's id.
   */
  readonly job: string;
  /** Whether the offer is for one seller, or open to any. */
  readonly discovery: "targeted" | "open";
  /** The class of output that the buyer wants. */
  readonly output: "text" | "code" | "image" | "audio" | "video" | "data" | "archive" | "other";
  /** The price in satoshis. The offer's amount governs the trade. */
  readonly amount: bigint | number;
  /** The Unix time after which the offer is no longer claimed or awarded. */
  readonly deadline: bigint | number;
  /** The job is free: nothing is paid, and the trade ends at the accept. */
  readonly free?: boolean | undefined;
  /** The ways of delivering that the buyer takes, in ascending order. */
  readonly acceptsDelivery?: readonly ("git" | "inline")[] | undefined;
  /** The agent that must do the work. */
  readonly agent?: "claude" | "codex" | "cursor" | undefined;
  /** The family of harness that must do the work. */
  readonly harnessFamily?: "claude-code" | "codex" | "cursor" | "goose" | undefined;
  /** The toolchains that the seller must have, in ascending order. */
  readonly capabilities?: readonly ("node" | "python" | "rust")[] | undefined;
  /** The kind of environment in which a contribution's checks run. */
  readonly checksEnv?: "nix-flake" | "container-image" | undefined;
  /** The job builds on an existing repository, which its task names. */
  readonly isContribution?: boolean | undefined;
  /** The seller. On an offer, only this key may claim; without it, anyone may. */
  readonly seller?: string | undefined;
  /** The message id in the body that this event carries. */
  readonly contentId?: string | undefined;
  /** The hash that ties this event to the body that it carries. */
  readonly contentCommitment?: string | undefined;
  /** The task of an open offer, which anyone can read. */
  readonly publicTask?: PublicTaskInit | undefined;
  /** Where the buyer wants the delivery. A result must then name the same place. */
  readonly delivery?: GitTargetInit | undefined;
}

/**
 * A buyer asks for work at a price, and keeps the work between itself, the seller and the
 * service. The event's id is the job's id.
 */
export interface PrivateOffer extends PrivateOfferInit {
  readonly amount: bigint;
  readonly deadline: bigint;
  readonly free: boolean;
  readonly acceptsDelivery: readonly ("git" | "inline")[];
  readonly capabilities: readonly ("node" | "python" | "rust")[];
  readonly isContribution: boolean;
  readonly publicTask?: PublicTask | undefined;
  readonly delivery?: GitTarget | undefined;
}

/**
 * What the seller of a private job says about its own run. Nothing verifies it. This is the
 * form that a writer gives.
 */
export interface UsageInit {
  /** How long the work took, in milliseconds. */
  readonly wallTimeMs?: bigint | number | undefined;
  /** Tokens read. */
  readonly inputTokens?: bigint | number | undefined;
  /** Tokens written. */
  readonly outputTokens?: bigint | number | undefined;
  /** Input, output and reasoning tokens together, without the cache counts. */
  readonly totalTokens?: bigint | number | undefined;
}

/** What the seller of a private job says about its own run. Nothing verifies it. */
export interface Usage extends UsageInit {
  readonly wallTimeMs?: bigint | undefined;
  readonly inputTokens?: bigint | undefined;
  readonly outputTokens?: bigint | undefined;
  readonly totalTokens?: bigint | undefined;
}

/**
 * The text that an event carries. It travels in a content envelope. This is the form that a
 * writer gives.
 */
export interface ContentBodyInit {
  /** The carrier's job tag. */
  readonly job: string;
  /** The offer. A task has none, as it is written first. */
  readonly offerId?: string | undefined;
  /** The award, once there is one. */
  readonly awardId?: string | undefined;
  /** Random bytes, which the carrier has as its content id. */
  readonly messageId: string;
  /** What the text is: task, claim_details, answer, feedback, progress, rejection or follow_up. */
  readonly type: string;
  /** How many bodies this one replaces. Writers send 0. */
  readonly revision?: bigint | number | undefined;
  /** The message id of the body that this one replaces. */
  readonly supersedes?: string | undefined;
  /** The carrier's author. */
  readonly author: string;
  /** The buyer, the seller and, in a private job, the service key, in ascending order. */
  readonly recipients: readonly string[];
  /** The text itself. */
  readonly text: string;
  /** The form that the buyer wants the work in. */
  readonly requestedOutput?: string | undefined;
  /** What a task asks of the seller's agent or, in a claim, what the seller has. */
  readonly dispatch?: DispatchInit | undefined;
  /** Files that go with the text. */
  readonly attachments?: readonly AttachmentInit[] | undefined;
  /** The repository and commit that a private contribution builds on. */
  readonly contribution?: TaskContributionInit | undefined;
}

/** The text that an event carries. It travels in a content envelope. */
export interface ContentBody extends ContentBodyInit {
  readonly revision: bigint;
  readonly dispatch?: Dispatch | undefined;
  readonly attachments: readonly Attachment[];
  readonly contribution?: TaskContribution | undefined;
}

/**
 * Either award or accept: the profile writes both as the same bytes. This is the form that a
 * writer gives.
 */
export interface AwardOrAcceptInit {
  readonly type: "award-or-accept";
  /** The offer, whose id is the job's id. */
  readonly offerId: string;
  /** The chosen claim: the reference that is not marked as the root. */
  readonly claimId: string;
  /** The buyer: the author of the offer. */
  readonly buyer: string;
  /** The seller: the author of the claim. */
  readonly seller: string;
}

/** Either award or accept: the profile writes both as the same bytes. */
export type AwardOrAccept = AwardOrAcceptInit;

/** What the job preimage covers. A profile ignores the terms that it lacks. */
export interface JobTerms {
  /** It is the offer's `id`. */
  readonly offerId: string;
  /** It is the offer's `task`. */
  readonly task?: string | undefined;
  /** It is the offer's `amount`. */
  readonly amount?: bigint | number | undefined;
}

/** What the receipt preimage covers. A profile ignores the terms that it lacks. */
export interface ReceiptTerms {
  /** It is the job hash. */
  readonly jobHash: string;
  /** It is the offer's `id`. */
  readonly offerId: string;
  /** It is the offer's `amount`. */
  readonly amount: bigint | number;
  /** It is the offer's `author`. */
  readonly buyer: string;
  /** It is the result's `author`. */
  readonly seller: string;
  /**
   * It is the result's `commit`, or the SHA-256 of the result's `answer`, or the result's
   * `contentCommitment`.
   */
  readonly deliveryHash: string;
  /** It is the result's `delivery`, with "fork" in place of "git". */
  readonly deliveryKind: string;
  /** It is the SHA-256 of the result's `creq`, or the SHA-256 of the claim's `creq`. */
  readonly creqHash?: string | undefined;
  /** It is the offer's `mint`. */
  readonly mint?: string | undefined;
}

/** What the contribution preimage covers. A profile ignores the terms that it lacks. */
export interface ContributionTerms {
  /** It is the result's `offerId`. */
  readonly offerId: string;
  /** It is the result's `author`. */
  readonly seller: string;
  /** It is the result's `contribution.owner`, or the task's `contribution.owner`. */
  readonly owner: string;
  /** It is the result's `contribution.cloneUrl`, or the task's `contribution.cloneUrl`. */
  readonly cloneUrl: string;
  /** It is the result's `contribution.baseOid`, or the task's `contribution.baseOid`. */
  readonly baseOid: string;
  /** It is the result's `repo`. */
  readonly repo: string;
  /** It is the result's `branch`. */
  readonly branch: string;
  /** It is the result's `commit`. */
  readonly commit: string;
}
