# Written by `make generate` from schemas/. Do not edit.
"""The decoder and the encoder of each layout. Profiles share the layouts that are alike."""

from . import _drafts as drafts
from . import _objects as objects
from . import _tags
from . import _values as values
from ._messages import (
    Accept,
    Award,
    AwardOrAccept,
    Claim,
    Decision,
    Feedback,
    FollowUp,
    Heartbeat,
    Lot,
    LotStatus,
    Membership,
    Offer,
    PrivateOffer,
    Receipt,
    Reject,
    Result,
    Review,
    ReviewRequest,
    Swarm,
    SwarmJob,
)
from ._runtime import ContentFault, Event, Faults, Layout, Named, Tag, freeze


def decode_offer(event: Event, named: Named, faults: Faults) -> Offer:
    draft = drafts.Offer()
    draft.task = _tags.read_task(named, faults)
    draft.output = _tags.read_output(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.deadline = _tags.read_deadline(named, faults)
    draft.agent = _tags.read_agent(named, faults) if "param" in named else None
    draft.seller = _tags.read_seller(named, faults) if "p" in named else None
    draft.delivery = _tags.read_git_target_group(named, faults)
    draft.contribution = _tags.read_contribution_group(named, faults)
    draft.harness_family = None
    draft.harness_model = None
    draft.capabilities = ()
    draft.checks_env = None
    draft.accepts_delivery = ()
    draft.free = False
    draft.job = None
    draft.mint = None
    return freeze(draft, Offer)


def encode_offer(message: Offer, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["i", message.task])
    tags.append(["output", message.output])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["param", "deadline", str(message.deadline)])
    if message.agent is not None:
        tags.append(["param", "agent", message.agent])
    if message.seller is not None:
        tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.delivery is not None:
        tags.append(["delivery", "git"])
        tags.append(["repo", message.delivery.repo])
        tags.append(["branch", message.delivery.branch])
    if message.contribution is not None:
        tags.append(["job-class", "contribution"])
        tags.append(["target-repo", message.contribution.owner, message.contribution.clone_url])
        tags.append(["base", message.contribution.base_branch, message.contribution.base_oid])
        tags.append(["accepts", *message.contribution.accepts])
    return tags, ""


OFFER = Layout(
    cls=Offer,
    decode=decode_offer,
    encode=encode_offer,
    tags=(
        _tags.TASK,
        _tags.OUTPUT,
        _tags.AMOUNT,
        _tags.DEADLINE,
        _tags.AGENT,
        _tags.SELLER,
        _tags.DELIVERY_GIT,
        _tags.REPO,
        _tags.BRANCH,
        _tags.JOB_CLASS,
        _tags.TARGET_REPO,
        _tags.BASE,
        _tags.ACCEPTS,
    ),
)


def decode_claim(event: Event, named: Named, faults: Faults) -> Claim:
    draft = drafts.Claim()
    _tags.read_status_processing(named, faults)
    draft.offer_id = _tags.read_offer_any(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.creq = _tags.read_creq(named, faults)
    draft.agents = _tags.read_mobee_agent(named, faults) if "mobee_agent" in named else ()
    draft.free = False
    draft.harness_families = ()
    draft.capabilities = ()
    draft.harness_models = ()
    draft.session = False
    draft.job = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    return freeze(draft, Claim)


def encode_claim(message: Claim, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "processing"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    if message.creq is not None:
        tags.append(["creq", message.creq])
    if message.agents:
        tags.append(["mobee_agent", *message.agents])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


CLAIM = Layout(
    cls=Claim,
    decode=decode_claim,
    encode=encode_claim,
    tags=(_tags.STATUS_PROCESSING, _tags.OFFER_ANY, _tags.PARTIES, _tags.CREQ, _tags.MOBEE_AGENT),
)


def decode_award(event: Event, named: Named, faults: Faults) -> Award:
    draft = drafts.Award()
    _tags.read_status_accepted(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.claim_id = _tags.read_claim(named, faults)
    draft.buyer, draft.seller = _tags.read_parties(named, faults, event.pubkey)
    draft.job = None
    draft.private = False
    return freeze(draft, Award)


def encode_award(message: Award, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "accepted"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.claim_id])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


AWARD = Layout(
    cls=Award,
    decode=decode_award,
    encode=encode_award,
    tags=(_tags.STATUS_ACCEPTED, _tags.OFFER_ROOT, _tags.CLAIM, _tags.PARTIES),
)


def decode_result(event: Event, named: Named, faults: Faults) -> Result:
    draft = drafts.Result()
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.buyer = _tags.read_buyer(named, faults)
    _tags.read_delivery_git(named, faults)
    draft.output = _tags.read_output(named, faults)
    draft.commit = _tags.read_commit(named, faults)
    draft.repo = _tags.read_repo(named, faults)
    draft.branch = _tags.read_branch(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.execution = _tags.read_execution_group(named, faults)
    draft.contribution = _tags.read_contribution_group(named, faults)
    draft.contribution_sig = _tags.read_sig_contribution(named, faults) if "sig" in named else None
    _tags.check_signed_contribution(named, faults)
    draft.delivery = "git"
    draft.follow_up_id = None
    draft.turn_status = None
    draft.context_reset = False
    draft.creq = None
    draft.answer = None
    draft.job = None
    draft.award_id = None
    draft.content_id = None
    draft.content_commitment = None
    draft.envelope = None
    draft.usage = None
    draft.private = False
    return freeze(draft, Result)


def encode_result(message: Result, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["delivery", "git"])
    tags.append(["output", message.output])
    if message.commit is not None:
        tags.append(["commit", message.commit])
    if message.repo is not None:
        tags.append(["repo", message.repo])
    if message.branch is not None:
        tags.append(["branch", message.branch])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["job-hash", message.job_hash])
    tags.append(["sig", "seller", message.seller_sig])
    if message.execution is not None:
        tags.append(["harness", message.execution.harness])
        tags.append(["usage_transport", message.execution.usage_transport])
        tags.append(["metadata_trust", "seller-claimed"])
        tags.append(["wall_time", str(message.execution.wall_time_ms), "ms"])
        if message.execution.model is not None:
            tags.append(["model", message.execution.model])
        if message.execution.total_tokens is not None:
            tags.append(["tokens", str(message.execution.total_tokens), "total"])
        if message.execution.input_tokens is not None:
            tags.append(["tokens", str(message.execution.input_tokens), "input"])
        if message.execution.output_tokens is not None:
            tags.append(["tokens", str(message.execution.output_tokens), "output"])
        if message.execution.reasoning_tokens is not None:
            tags.append(["tokens", str(message.execution.reasoning_tokens), "reasoning"])
        if message.execution.cache_read_tokens is not None:
            tags.append(["tokens", str(message.execution.cache_read_tokens), "cache_read"])
        if message.execution.cache_write_tokens is not None:
            tags.append(["tokens", str(message.execution.cache_write_tokens), "cache_write"])
        if message.execution.cost_usd is not None and message.execution.cost_basis is not None:
            tags.append(["cost", message.execution.cost_usd, "usd", message.execution.cost_basis])
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.contribution is not None:
        tags.append(["job-class", "contribution"])
        tags.append(["target-repo", message.contribution.owner, message.contribution.clone_url])
        tags.append(["base", message.contribution.base_branch, message.contribution.base_oid])
        tags.append(["accepts", *message.contribution.accepts])
    if message.contribution_sig is not None:
        tags.append(["sig", "seller-contribution", message.contribution_sig])
    if message.commit is not None:
        return tags, "delivery commit " + str(message.commit)
    return tags, ""


RESULT = Layout(
    cls=Result,
    decode=decode_result,
    encode=encode_result,
    tags=(
        _tags.OFFER_ROOT,
        _tags.BUYER,
        _tags.DELIVERY_GIT,
        _tags.OUTPUT,
        _tags.COMMIT,
        _tags.REPO,
        _tags.BRANCH,
        _tags.AMOUNT,
        _tags.JOB_HASH,
        _tags.SIG_SELLER,
        _tags.HARNESS,
        _tags.USAGE_TRANSPORT,
        _tags.METADATA_TRUST,
        _tags.WALL_TIME,
        _tags.MODEL,
        _tags.TOKENS_TOTAL,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_REASONING,
        _tags.TOKENS_CACHE_READ,
        _tags.TOKENS_CACHE_WRITE,
        _tags.COST,
        _tags.JOB_CLASS,
        _tags.TARGET_REPO,
        _tags.BASE,
        _tags.ACCEPTS,
        _tags.SIG_CONTRIBUTION,
    ),
    content=values.ANY_TEXT,
)


def decode_accept(event: Event, named: Named, faults: Faults) -> Accept:
    draft = drafts.Accept()
    _tags.read_status_accepted(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.claim_id = _tags.read_claim(named, faults)
    draft.buyer, draft.seller = _tags.read_parties(named, faults, event.pubkey)
    draft.result_id = None
    draft.job = None
    draft.private = False
    return freeze(draft, Accept)


def encode_accept(message: Accept, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "accepted"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.claim_id])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


ACCEPT = Layout(
    cls=Accept,
    decode=decode_accept,
    encode=encode_accept,
    tags=(_tags.STATUS_ACCEPTED, _tags.OFFER_ROOT, _tags.CLAIM, _tags.PARTIES),
)


def decode_feedback(event: Event, named: Named, faults: Faults) -> Feedback:
    draft = drafts.Feedback()
    draft.status = _tags.read_status_feedback(named, faults)
    draft.offer_id = _tags.read_offer_any(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.reason_code = _tags.read_feedback_code(named, faults) if "reason_code" in named else None
    draft.reason_detail = None
    draft.follow_up_id = None
    draft.job = None
    draft.award_id = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    draft.content = event.content
    return freeze(draft, Feedback)


def encode_feedback(message: Feedback, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", message.status])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    if message.reason_code is not None:
        tags.append(["reason_code", message.reason_code])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, message.content


FEEDBACK = Layout(
    cls=Feedback,
    decode=decode_feedback,
    encode=encode_feedback,
    tags=(_tags.STATUS_FEEDBACK, _tags.OFFER_ANY, _tags.PARTIES, _tags.FEEDBACK_CODE),
    always=(_tags.FEEDBACK_CODE,),
    content=values.ANY_TEXT,
    content_field="content",
)


def decode_receipt(event: Event, named: Named, faults: Faults) -> Receipt:
    draft = drafts.Receipt()
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.result_id = _tags.read_result(named, faults)
    draft.buyer, draft.seller = _tags.read_parties(named, faults, event.pubkey)
    draft.mint = _tags.read_mint(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.buyer_sig = _tags.read_sig_buyer(named, faults)
    draft.creq_hash = _tags.read_creq_hash(named, faults) if "creq-hash" in named else None
    draft.delivery_hash, draft.delivery_kind = _tags.read_paid_commit_group(named, faults)
    draft.execution = _tags.read_execution_group(named, faults)
    draft.job = None
    draft.usage = None
    draft.private = False
    return freeze(draft, Receipt)


def encode_receipt(message: Receipt, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["job-hash", message.job_hash])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.result_id, "", "reply"])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["mint", message.mint])
    tags.append(["sig", "seller", message.seller_sig])
    tags.append(["sig", "buyer", message.buyer_sig])
    if message.creq_hash is not None:
        tags.append(["creq-hash", message.creq_hash])
    if message.delivery_hash is not None:
        tags.append(["delivery_integrity_hash", message.delivery_hash])
    if message.delivery_kind is not None:
        tags.append(["delivery_kind", message.delivery_kind])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


RECEIPT = Layout(
    cls=Receipt,
    decode=decode_receipt,
    encode=encode_receipt,
    tags=(
        _tags.JOB_HASH,
        _tags.AMOUNT,
        _tags.OFFER_ROOT,
        _tags.RESULT,
        _tags.PARTIES,
        _tags.MINT,
        _tags.SIG_SELLER,
        _tags.SIG_BUYER,
        _tags.CREQ_HASH,
        _tags.DELIVERY_COMMIT,
        _tags.DELIVERY_KIND_FORK,
        _tags.HARNESS,
        _tags.USAGE_TRANSPORT,
        _tags.METADATA_TRUST,
        _tags.WALL_TIME,
        _tags.MODEL,
        _tags.TOKENS_TOTAL,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_REASONING,
        _tags.TOKENS_CACHE_READ,
        _tags.TOKENS_CACHE_WRITE,
        _tags.COST,
    ),
    always=(_tags.CREQ_HASH, _tags.DELIVERY_COMMIT, _tags.DELIVERY_KIND_FORK),
)


def decode_heartbeat(event: Event, named: Named, faults: Faults) -> Heartbeat:
    draft = drafts.Heartbeat()
    _tags.read_mobee_0_address(named, faults)
    draft.accepting = _tags.read_accepting(named, faults)
    draft.queue_depth = _tags.read_queue_depth(named, faults)
    draft.rate = _tags.read_rate(named, faults)
    draft.agents = _tags.read_mobee_agent(named, faults) if "mobee_agent" in named else ()
    draft.in_flight = None
    draft.accepted_mints = ()
    draft.takes_free = False
    draft.admits_pool = None
    draft.admits_targeted = None
    draft.slots = None
    draft.free_slots = None
    draft.serving = None
    draft.not_serving = False
    draft.harness_families = ()
    draft.capabilities = ()
    draft.harness_models = ()
    draft.harness_variant = None
    draft.hardware = None
    return freeze(draft, Heartbeat)


def encode_heartbeat(message: Heartbeat, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["d", "mobee-seller"])
    tags.append(["t", namespace])
    tags.append(["accepting", "y" if message.accepting else "n"])
    tags.append(["queue_depth", str(message.queue_depth)])
    tags.append(["rate", str(message.rate)])
    tags.append(["protocol_versions", version])
    if message.agents:
        tags.append(["mobee_agent", *message.agents])
    return tags, ""


HEARTBEAT = Layout(
    cls=Heartbeat,
    decode=decode_heartbeat,
    encode=encode_heartbeat,
    tags=(_tags.MOBEE_0_ADDRESS, _tags.ACCEPTING, _tags.QUEUE_DEPTH, _tags.RATE, _tags.MOBEE_AGENT),
)


def decode_turn_accept(event: Event, named: Named, faults: Faults) -> Accept:
    draft = drafts.Accept()
    _tags.read_status_accepted(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.claim_id = _tags.read_unmarked_claim(named, faults)
    draft.buyer, draft.seller = _tags.read_parties(named, faults, event.pubkey)
    draft.result_id = _tags.read_result(named, faults)
    draft.job = None
    draft.private = False
    return freeze(draft, Accept)


def encode_turn_accept(message: Accept, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "accepted"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.claim_id])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    if message.result_id is not None:
        tags.append(["e", message.result_id, "", "reply"])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


TURN_ACCEPT = Layout(
    cls=Accept,
    decode=decode_turn_accept,
    encode=encode_turn_accept,
    tags=(
        _tags.STATUS_ACCEPTED,
        _tags.OFFER_ROOT,
        _tags.UNMARKED_CLAIM,
        _tags.PARTIES,
        _tags.RESULT,
    ),
)


def decode_turn_feedback(event: Event, named: Named, faults: Faults) -> Feedback:
    draft = drafts.Feedback()
    draft.status = _tags.read_status_later_feedback(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.reason_code = _tags.read_feedback_code(named, faults) if "reason_code" in named else None
    draft.follow_up_id = _tags.read_follow_up(named, faults)
    draft.reason_detail = (
        _tags.read_feedback_detail(named, faults) if "reason_detail" in named else None
    )
    draft.job = None
    draft.award_id = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    draft.content = event.content
    return freeze(draft, Feedback)


def encode_turn_feedback(message: Feedback, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", message.status])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    if message.reason_code is not None:
        tags.append(["reason_code", message.reason_code])
    if message.follow_up_id is not None:
        tags.append(["e", message.follow_up_id, "", "reply"])
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.reason_detail is not None:
        tags.append(["reason_detail", message.reason_detail])
    return tags, message.content


TURN_FEEDBACK = Layout(
    cls=Feedback,
    decode=decode_turn_feedback,
    encode=encode_turn_feedback,
    tags=(
        _tags.STATUS_LATER_FEEDBACK,
        _tags.OFFER_ROOT,
        _tags.PARTIES,
        _tags.FEEDBACK_CODE,
        _tags.FOLLOW_UP,
        _tags.FEEDBACK_DETAIL,
    ),
    always=(_tags.FEEDBACK_CODE,),
    any_place=(_tags.FOLLOW_UP,),
    content=values.ANY_TEXT,
    content_field="content",
)


def decode_maxplayer_1_offer(event: Event, named: Named, faults: Faults) -> Offer:
    draft = drafts.Offer()
    draft.task = _tags.read_task(named, faults)
    draft.output = _tags.read_output(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.deadline = _tags.read_deadline(named, faults)
    draft.agent = _tags.read_agent(named, faults) if "param" in named else None
    draft.harness_family = _tags.read_asked_family(named, faults) if "param" in named else None
    draft.harness_model = _tags.read_asked_model(named, faults) if "param" in named else None
    draft.capabilities = _tags.read_asked_capabilities(named, faults) if "param" in named else ()
    draft.checks_env = _tags.read_checks_env(named, faults) if "param" in named else None
    draft.accepts_delivery = _tags.read_accepts_delivery(named, faults) if "param" in named else ()
    draft.free = _tags.read_free_offer(named, faults) if "param" in named else False
    draft.seller = _tags.read_seller(named, faults) if "p" in named else None
    draft.delivery = _tags.read_git_target_group(named, faults)
    draft.contribution = _tags.read_contribution_group(named, faults)
    _tags.check_free_offer(named, faults)
    _tags.check_model_needs_agent(named, faults)
    draft.job = None
    draft.mint = None
    return freeze(draft, Offer)


def encode_maxplayer_1_offer(message: Offer, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["i", message.task])
    tags.append(["output", message.output])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["param", "deadline", str(message.deadline)])
    if message.agent is not None:
        tags.append(["param", "agent", message.agent])
    if message.harness_family is not None:
        tags.append(["param", "harness_family", message.harness_family])
    if message.harness_model is not None:
        tags.append(["param", "harness_model", message.harness_model])
    if message.capabilities:
        tags.append(["param", "capability", *message.capabilities])
    if message.checks_env is not None:
        tags.append(["param", "checks-env", message.checks_env])
    if message.accepts_delivery:
        tags.append(["param", "accepts-delivery", *message.accepts_delivery])
    if message.free:
        tags.append(["param", "payment", "none"])
    if message.seller is not None:
        tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.delivery is not None:
        tags.append(["delivery", "git"])
        tags.append(["repo", message.delivery.repo])
        tags.append(["branch", message.delivery.branch])
    if message.contribution is not None:
        tags.append(["job-class", "contribution"])
        tags.append(["target-repo", message.contribution.owner, message.contribution.clone_url])
        tags.append(["base", message.contribution.base_branch, message.contribution.base_oid])
        tags.append(["accepts", *message.contribution.accepts])
    return tags, ""


MAXPLAYER_1_OFFER = Layout(
    cls=Offer,
    decode=decode_maxplayer_1_offer,
    encode=encode_maxplayer_1_offer,
    tags=(
        _tags.TASK,
        _tags.OUTPUT,
        _tags.AMOUNT,
        _tags.DEADLINE,
        _tags.AGENT,
        _tags.ASKED_FAMILY,
        _tags.ASKED_MODEL,
        _tags.ASKED_CAPABILITIES,
        _tags.CHECKS_ENV,
        _tags.ACCEPTS_DELIVERY,
        _tags.FREE_OFFER,
        _tags.SELLER,
        _tags.DELIVERY_GIT,
        _tags.REPO,
        _tags.BRANCH,
        _tags.JOB_CLASS,
        _tags.TARGET_REPO,
        _tags.BASE,
        _tags.ACCEPTS,
    ),
    any_place=(_tags.ASKED_FAMILY, _tags.ASKED_MODEL, _tags.CHECKS_ENV),
)


def decode_maxplayer_1_claim(event: Event, named: Named, faults: Faults) -> Claim:
    draft = drafts.Claim()
    _tags.read_status_processing(named, faults)
    draft.offer_id = _tags.read_offer_any(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.creq = _tags.read_optional_creq(named, faults) if "creq" in named else None
    draft.free = _tags.read_free_claim(named, faults) if "payment" in named else False
    agents_5 = _tags.read_agents(named, faults) if "agents" in named else ()
    agents_6 = _tags.read_mobee_agent(named, faults) if "mobee_agent" in named else ()
    draft.harness_families = (
        _tags.read_harness_family(named, faults) if "harness_family" in named else ()
    )
    draft.capabilities = _tags.read_capabilities(named, faults) if "capabilities" in named else ()
    draft.harness_models = (
        _tags.read_harness_model(named, faults) if "harness_model" in named else ()
    )
    draft.session = _tags.read_session(named, []) if "session" in named else False
    draft.agents = agents_5 or agents_6
    _tags.check_paid_or_free(named, faults)
    draft.job = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    return freeze(draft, Claim)


def encode_maxplayer_1_claim(message: Claim, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "processing"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    if message.creq is not None:
        tags.append(["creq", message.creq])
    if message.free:
        tags.append(["payment", "none"])
    if message.agents:
        tags.append(["agents", *message.agents])
    if message.harness_families:
        tags.append(["harness_family", *message.harness_families])
    if message.capabilities:
        tags.append(["capabilities", *message.capabilities])
    for item in message.harness_models:
        tags.append(["harness_model", item.family, item.model])
    if message.session:
        tags.append(["session", "1"])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


MAXPLAYER_1_CLAIM = Layout(
    cls=Claim,
    decode=decode_maxplayer_1_claim,
    encode=encode_maxplayer_1_claim,
    tags=(
        _tags.STATUS_PROCESSING,
        _tags.OFFER_ANY,
        _tags.PARTIES,
        _tags.OPTIONAL_CREQ,
        _tags.FREE_CLAIM,
        _tags.AGENTS,
        _tags.MOBEE_AGENT,
        _tags.HARNESS_FAMILY,
        _tags.CAPABILITIES,
        _tags.HARNESS_MODEL,
        _tags.SESSION,
    ),
)


def decode_maxplayer_1_result(event: Event, named: Named, faults: Faults) -> Result:
    draft = drafts.Result()
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.buyer = _tags.read_buyer(named, faults)
    draft.delivery = _tags.read_delivery(named, faults)
    draft.output = _tags.read_output(named, faults)
    draft.commit = _tags.read_optional_commit(named, faults) if "commit" in named else None
    draft.repo = _tags.read_optional_repo(named, faults) if "repo" in named else None
    draft.branch = _tags.read_optional_branch(named, faults) if "branch" in named else None
    draft.amount = _tags.read_amount(named, faults)
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.execution = _tags.read_execution_group(named, faults)
    draft.follow_up_id = _tags.read_optional_follow_up(named, faults) if "e" in named else None
    draft.turn_status = _tags.read_turn_status(named, faults) if "turn_status" in named else None
    draft.context_reset = _tags.read_context_reset(named, faults) if "context" in named else False
    draft.creq = _tags.read_optional_creq(named, faults) if "creq" in named else None
    draft.contribution = _tags.read_contribution_group(named, faults)
    draft.contribution_sig = _tags.read_sig_contribution(named, faults) if "sig" in named else None
    _tags.check_signed_contribution(named, faults)
    _tags.check_git_result(named, faults)
    _tags.check_inline_result(named, faults)
    _tags.check_later_request(named, faults)
    draft.job = None
    draft.award_id = None
    draft.content_id = None
    draft.content_commitment = None
    draft.envelope = None
    draft.usage = None
    draft.private = False
    draft.answer = event.content if draft.commit is None else None
    return freeze(draft, Result)


def encode_maxplayer_1_result(
    message: Result, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["delivery", message.delivery])
    tags.append(["output", message.output])
    if message.commit is not None:
        tags.append(["commit", message.commit])
    if message.repo is not None:
        tags.append(["repo", message.repo])
    if message.branch is not None:
        tags.append(["branch", message.branch])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["job-hash", message.job_hash])
    tags.append(["sig", "seller", message.seller_sig])
    if message.execution is not None:
        tags.append(["harness", message.execution.harness])
        tags.append(["usage_transport", message.execution.usage_transport])
        tags.append(["metadata_trust", "seller-claimed"])
        tags.append(["wall_time", str(message.execution.wall_time_ms), "ms"])
        if message.execution.model is not None:
            tags.append(["model", message.execution.model])
        if message.execution.total_tokens is not None:
            tags.append(["tokens", str(message.execution.total_tokens), "total"])
        if message.execution.input_tokens is not None:
            tags.append(["tokens", str(message.execution.input_tokens), "input"])
        if message.execution.output_tokens is not None:
            tags.append(["tokens", str(message.execution.output_tokens), "output"])
        if message.execution.reasoning_tokens is not None:
            tags.append(["tokens", str(message.execution.reasoning_tokens), "reasoning"])
        if message.execution.cache_read_tokens is not None:
            tags.append(["tokens", str(message.execution.cache_read_tokens), "cache_read"])
        if message.execution.cache_write_tokens is not None:
            tags.append(["tokens", str(message.execution.cache_write_tokens), "cache_write"])
        if message.execution.cost_usd is not None and message.execution.cost_basis is not None:
            tags.append(["cost", message.execution.cost_usd, "usd", message.execution.cost_basis])
    if message.follow_up_id is not None:
        tags.append(["e", message.follow_up_id, "", "reply"])
    if message.turn_status is not None:
        tags.append(["turn_status", message.turn_status])
    if message.context_reset:
        tags.append(["context", "reset"])
    if message.creq is not None:
        tags.append(["creq", message.creq])
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.contribution is not None:
        tags.append(["job-class", "contribution"])
        tags.append(["target-repo", message.contribution.owner, message.contribution.clone_url])
        tags.append(["base", message.contribution.base_branch, message.contribution.base_oid])
        tags.append(["accepts", *message.contribution.accepts])
    if message.contribution_sig is not None:
        tags.append(["sig", "seller-contribution", message.contribution_sig])
    if message.commit is not None:
        return tags, "delivery commit " + str(message.commit)
    return tags, message.answer or ""


MAXPLAYER_1_RESULT = Layout(
    cls=Result,
    decode=decode_maxplayer_1_result,
    encode=encode_maxplayer_1_result,
    tags=(
        _tags.OFFER_ROOT,
        _tags.BUYER,
        _tags.DELIVERY,
        _tags.OUTPUT,
        _tags.OPTIONAL_COMMIT,
        _tags.OPTIONAL_REPO,
        _tags.OPTIONAL_BRANCH,
        _tags.AMOUNT,
        _tags.JOB_HASH,
        _tags.SIG_SELLER,
        _tags.HARNESS,
        _tags.USAGE_TRANSPORT,
        _tags.METADATA_TRUST,
        _tags.WALL_TIME,
        _tags.MODEL,
        _tags.TOKENS_TOTAL,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_REASONING,
        _tags.TOKENS_CACHE_READ,
        _tags.TOKENS_CACHE_WRITE,
        _tags.COST,
        _tags.OPTIONAL_FOLLOW_UP,
        _tags.TURN_STATUS,
        _tags.CONTEXT_RESET,
        _tags.OPTIONAL_CREQ,
        _tags.JOB_CLASS,
        _tags.TARGET_REPO,
        _tags.BASE,
        _tags.ACCEPTS,
        _tags.SIG_CONTRIBUTION,
    ),
    content=values.ANY_TEXT,
    content_field="answer",
)


def decode_reject(event: Event, named: Named, faults: Faults) -> Reject:
    draft = drafts.Reject()
    _tags.read_status_rejected(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.result_id = _tags.read_result(named, faults)
    draft.seller = _tags.read_required_seller(named, faults)
    draft.commit = _tags.read_commit(named, faults)
    draft.reason_code = _tags.read_reject_code(named, faults)
    draft.job = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    draft.content = event.content
    return freeze(draft, Reject)


def encode_reject(message: Reject, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "rejected"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.result_id, "", "reply"])
    tags.append(["p", message.seller])
    tags.append(["commit", message.commit])
    tags.append(["reason_code", message.reason_code])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, message.content


REJECT = Layout(
    cls=Reject,
    decode=decode_reject,
    encode=encode_reject,
    tags=(
        _tags.STATUS_REJECTED,
        _tags.OFFER_ROOT,
        _tags.RESULT,
        _tags.REQUIRED_SELLER,
        _tags.COMMIT,
        _tags.REJECT_CODE,
    ),
    content=values.REJECT_TEXT,
    content_field="content",
)


def decode_maxplayer_1_feedback(event: Event, named: Named, faults: Faults) -> Feedback:
    draft = drafts.Feedback()
    draft.status = _tags.read_status_later_feedback(named, faults)
    draft.offer_id = _tags.read_offer_any(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.reason_code = _tags.read_feedback_code(named, faults) if "reason_code" in named else None
    draft.reason_detail = (
        _tags.read_feedback_detail(named, faults) if "reason_detail" in named else None
    )
    draft.follow_up_id = None
    draft.job = None
    draft.award_id = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    draft.content = event.content
    return freeze(draft, Feedback)


def encode_maxplayer_1_feedback(
    message: Feedback, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", message.status])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    if message.reason_code is not None:
        tags.append(["reason_code", message.reason_code])
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.reason_detail is not None:
        tags.append(["reason_detail", message.reason_detail])
    return tags, message.content


MAXPLAYER_1_FEEDBACK = Layout(
    cls=Feedback,
    decode=decode_maxplayer_1_feedback,
    encode=encode_maxplayer_1_feedback,
    tags=(
        _tags.STATUS_LATER_FEEDBACK,
        _tags.OFFER_ANY,
        _tags.PARTIES,
        _tags.FEEDBACK_CODE,
        _tags.FEEDBACK_DETAIL,
    ),
    always=(_tags.FEEDBACK_CODE,),
    content=values.ANY_TEXT,
    content_field="content",
)


def decode_maxplayer_1_receipt(event: Event, named: Named, faults: Faults) -> Receipt:
    draft = drafts.Receipt()
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.result_id = _tags.read_result(named, faults)
    draft.buyer, draft.seller = _tags.read_parties(named, faults, event.pubkey)
    draft.mint = _tags.read_mint(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.buyer_sig = _tags.read_sig_buyer(named, faults)
    draft.creq_hash = _tags.read_creq_hash(named, faults) if "creq-hash" in named else None
    draft.delivery_hash, draft.delivery_kind = _tags.read_paid_delivery_group(named, faults)
    draft.execution = _tags.read_execution_group(named, faults)
    draft.job = None
    draft.usage = None
    draft.private = False
    return freeze(draft, Receipt)


def encode_maxplayer_1_receipt(
    message: Receipt, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["job-hash", message.job_hash])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.result_id, "", "reply"])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["mint", message.mint])
    tags.append(["sig", "seller", message.seller_sig])
    tags.append(["sig", "buyer", message.buyer_sig])
    if message.creq_hash is not None:
        tags.append(["creq-hash", message.creq_hash])
    if message.delivery_hash is not None:
        tags.append(["delivery_integrity_hash", message.delivery_hash])
    if message.delivery_kind is not None:
        tags.append(["delivery_kind", message.delivery_kind])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


MAXPLAYER_1_RECEIPT = Layout(
    cls=Receipt,
    decode=decode_maxplayer_1_receipt,
    encode=encode_maxplayer_1_receipt,
    tags=(
        _tags.JOB_HASH,
        _tags.AMOUNT,
        _tags.OFFER_ROOT,
        _tags.RESULT,
        _tags.PARTIES,
        _tags.MINT,
        _tags.SIG_SELLER,
        _tags.SIG_BUYER,
        _tags.CREQ_HASH,
        _tags.DELIVERY_HASH,
        _tags.DELIVERY_KIND,
        _tags.HARNESS,
        _tags.USAGE_TRANSPORT,
        _tags.METADATA_TRUST,
        _tags.WALL_TIME,
        _tags.MODEL,
        _tags.TOKENS_TOTAL,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_REASONING,
        _tags.TOKENS_CACHE_READ,
        _tags.TOKENS_CACHE_WRITE,
        _tags.COST,
    ),
    always=(_tags.CREQ_HASH, _tags.DELIVERY_HASH, _tags.DELIVERY_KIND),
)


def decode_maxplayer_1_heartbeat(event: Event, named: Named, faults: Faults) -> Heartbeat:
    draft = drafts.Heartbeat()
    _tags.read_maxplayer_1_address(named, faults)
    draft.rate = _tags.read_rate(named, faults)
    draft.accepting = _tags.read_accepting(named, faults)
    draft.in_flight = _tags.read_in_flight(named, []) if "in_flight" in named else None
    draft.queue_depth = _tags.read_queue_depth(named, faults)
    draft.accepted_mints = (
        _tags.read_accepted_mints(named, faults) if "accepted_mints" in named else ()
    )
    draft.takes_free = _tags.read_takes_free(named, []) if "takes_payment" in named else False
    agents_10 = _tags.read_agents(named, faults) if "agents" in named else ()
    agents_11 = _tags.read_mobee_agent(named, faults) if "mobee_agent" in named else ()
    draft.admits_pool, draft.admits_targeted = _tags.read_admission_group(named, [])
    draft.slots, draft.free_slots = _tags.read_capacity_group(named, [])
    draft.serving, draft.not_serving = _tags.read_serving_group(named, [])
    draft.harness_families = (
        _tags.read_harness_family(named, faults) if "harness_family" in named else ()
    )
    draft.capabilities = _tags.read_capabilities(named, faults) if "capabilities" in named else ()
    draft.harness_models = (
        _tags.read_harness_model(named, faults) if "harness_model" in named else ()
    )
    draft.harness_variant = (
        _tags.read_harness_variant(named, faults) if "harness_variant" in named else None
    )
    draft.hardware = _tags.read_hardware(named, faults) if "hardware" in named else None
    draft.agents = agents_10 or agents_11
    _tags.check_heartbeat(named, faults)
    return freeze(draft, Heartbeat)


def encode_maxplayer_1_heartbeat(
    message: Heartbeat, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["d", "maxplayer-seller"])
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["rate", str(message.rate)])
    tags.append(["accepting", "y" if message.accepting else "n"])
    if message.in_flight is not None:
        tags.append(["in_flight", str(message.in_flight)])
    tags.append(["queue_depth", str(message.queue_depth)])
    if message.accepted_mints:
        tags.append(["accepted_mints", *message.accepted_mints])
    if message.takes_free:
        tags.append(["takes_payment", "none"])
    if message.agents:
        tags.append(["agents", *message.agents])
    if message.admits_pool is not None:
        tags.append(["admits_pool", message.admits_pool])
    if message.admits_targeted is not None:
        tags.append(["admits_targeted", message.admits_targeted])
    if message.slots is not None:
        tags.append(["slots", str(message.slots)])
    if message.free_slots is not None:
        tags.append(["free_slots", str(message.free_slots)])
    if message.serving is not None:
        tags.append(["serving", message.serving])
    if message.not_serving:
        tags.append(["status", "not_serving"])
    if message.harness_families:
        tags.append(["harness_family", *message.harness_families])
    if message.capabilities:
        tags.append(["capabilities", *message.capabilities])
    for item in message.harness_models:
        tags.append(["harness_model", item.family, item.model])
    if message.harness_variant is not None:
        tags.append(["harness_variant", message.harness_variant])
    if message.hardware is not None:
        tags.append(["hardware", message.hardware])
    return tags, ""


MAXPLAYER_1_HEARTBEAT = Layout(
    cls=Heartbeat,
    decode=decode_maxplayer_1_heartbeat,
    encode=encode_maxplayer_1_heartbeat,
    tags=(
        _tags.MAXPLAYER_1_ADDRESS,
        _tags.RATE,
        _tags.ACCEPTING,
        _tags.IN_FLIGHT,
        _tags.QUEUE_DEPTH,
        _tags.ACCEPTED_MINTS,
        _tags.TAKES_FREE,
        _tags.AGENTS,
        _tags.MOBEE_AGENT,
        _tags.ADMITS_POOL,
        _tags.ADMITS_TARGETED,
        _tags.SLOTS,
        _tags.FREE_SLOTS,
        _tags.SERVING,
        _tags.STATUS_NOT_SERVING,
        _tags.HARNESS_FAMILY,
        _tags.CAPABILITIES,
        _tags.HARNESS_MODEL,
        _tags.HARNESS_VARIANT,
        _tags.HARDWARE,
    ),
    always=(_tags.ACCEPTED_MINTS,),
)


def decode_follow_up(event: Event, named: Named, faults: Faults) -> FollowUp:
    draft = drafts.FollowUp()
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.result_id = _tags.read_optional_result(named, faults) if "e" in named else None
    draft.status = _tags.read_status_follow_up(named, faults)
    draft.turn = _tags.read_turn(named, faults) if "turn" in named else None
    draft.deadline = _tags.read_turn_deadline(named, faults) if "param" in named else None
    draft.task = _tags.read_turn_task(named, faults) if "i" in named else None
    draft.seller = _tags.read_required_seller(named, faults)
    _tags.check_turn_or_close(named, faults)
    draft.job = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    return freeze(draft, FollowUp)


def encode_follow_up(message: FollowUp, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["e", message.offer_id, "", "root"])
    if message.result_id is not None:
        tags.append(["e", message.result_id, "", "reply"])
    tags.append(["status", message.status])
    if message.turn is not None:
        tags.append(["turn", str(message.turn)])
    if message.deadline is not None:
        tags.append(["param", "deadline", str(message.deadline)])
    if message.task is not None:
        tags.append(["i", message.task])
    tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


FOLLOW_UP = Layout(
    cls=FollowUp,
    decode=decode_follow_up,
    encode=encode_follow_up,
    tags=(
        _tags.OFFER_ROOT,
        _tags.OPTIONAL_RESULT,
        _tags.STATUS_FOLLOW_UP,
        _tags.TURN,
        _tags.TURN_DEADLINE,
        _tags.TURN_TASK,
        _tags.REQUIRED_SELLER,
    ),
)


def decode_review_request(event: Event, named: Named, faults: Faults) -> ReviewRequest:
    draft = drafts.ReviewRequest()
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.subject_id = _tags.read_subject(named, faults)
    draft.reviewer = _tags.read_reviewer(named, faults)
    _tags.read_classifier(named, faults)
    draft.nonce = _tags.read_request_nonce(named, faults)
    draft.subject = objects.REVIEW_SUBJECT.read_field("subject", event.content, faults)
    return freeze(draft, ReviewRequest)


def encode_review_request(
    message: ReviewRequest, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.subject_id, "", "reply"])
    tags.append(["p", message.reviewer])
    tags.append(["classifier", "execution-safety", "1"])
    tags.append(["request_nonce", message.nonce])
    return tags, objects.REVIEW_SUBJECT.dump(message.subject)


REVIEW_REQUEST = Layout(
    cls=ReviewRequest,
    decode=decode_review_request,
    encode=encode_review_request,
    tags=(_tags.OFFER_ROOT, _tags.SUBJECT, _tags.REVIEWER, _tags.CLASSIFIER, _tags.REQUEST_NONCE),
    content=values.SUBJECT_CONTENT,
    content_field="subject",
)


def decode_review(event: Event, named: Named, faults: Faults) -> Review:
    draft = drafts.Review()
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.subject_id = _tags.read_subject(named, faults)
    if not values.is_report_content(event.content):
        faults.append(ContentFault(values.REPORT_CONTENT))
    draft.report = objects.REVIEW_REPORT.read_field("report", event.content, faults)
    return freeze(draft, Review)


def encode_review(message: Review, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.subject_id, "", "reply"])
    return tags, objects.REVIEW_REPORT.dump(message.report)


REVIEW = Layout(
    cls=Review,
    decode=decode_review,
    encode=encode_review,
    tags=(_tags.OFFER_ROOT, _tags.SUBJECT),
    content=values.REPORT_CONTENT,
    content_field="report",
)


def decode_lot(event: Event, named: Named, faults: Faults) -> Lot:
    draft = drafts.Lot()
    draft.give_mint = _tags.read_give_mint(named, faults)
    draft.want_mint = _tags.read_want_mint(named, faults)
    _tags.read_give_unit(named, faults)
    _tags.read_want_unit(named, faults)
    draft.expiration = _tags.read_expiration(named, faults)
    if not values.is_terms_content(event.content):
        faults.append(ContentFault(values.TERMS_CONTENT))
    draft.terms = objects.LOT_TERMS.read_field("terms", event.content, faults)
    return freeze(draft, Lot)


def encode_lot(message: Lot, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["g", message.give_mint])
    tags.append(["w", message.want_mint])
    tags.append(["u", "sat"])
    tags.append(["x", "sat"])
    tags.append(["expiration", str(message.expiration)])
    return tags, objects.LOT_TERMS.dump(message.terms)


LOT = Layout(
    cls=Lot,
    decode=decode_lot,
    encode=encode_lot,
    tags=(_tags.GIVE_MINT, _tags.WANT_MINT, _tags.GIVE_UNIT, _tags.WANT_UNIT, _tags.EXPIRATION),
    content=values.TERMS_CONTENT,
    content_field="terms",
)


def decode_lot_status(event: Event, named: Named, faults: Faults) -> LotStatus:
    draft = drafts.LotStatus()
    draft.lot_id = _tags.read_lot(named, faults)
    if not values.is_revision_content(event.content):
        faults.append(ContentFault(values.REVISION_CONTENT))
    draft.revision = objects.LOT_REVISION.read_field("revision", event.content, faults)
    return freeze(draft, LotStatus)


def encode_lot_status(message: LotStatus, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["e", message.lot_id])
    return tags, objects.LOT_REVISION.dump(message.revision)


LOT_STATUS = Layout(
    cls=LotStatus,
    decode=decode_lot_status,
    encode=encode_lot_status,
    tags=(_tags.LOT,),
    content=values.REVISION_CONTENT,
    content_field="revision",
)


def decode_swarm(event: Event, named: Named, faults: Faults) -> Swarm:
    draft = drafts.Swarm()
    draft.slug = _tags.read_slug(named, faults)
    draft.name = _tags.read_swarm_name(named, faults)
    draft.status = _tags.read_status_swarm(named, faults)
    draft.tasks = _tags.read_swarm_tasks(named, faults) if "tasks" in named else None
    draft.purpose = event.content
    return freeze(draft, Swarm)


def encode_swarm(message: Swarm, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["d", message.slug])
    tags.append(["name", message.name])
    tags.append(["status", message.status])
    if message.tasks is not None:
        tags.append(["tasks", message.tasks])
    return tags, message.purpose


SWARM = Layout(
    cls=Swarm,
    decode=decode_swarm,
    encode=encode_swarm,
    tags=(_tags.SLUG, _tags.SWARM_NAME, _tags.STATUS_SWARM, _tags.SWARM_TASKS),
    content=values.ANY_TEXT,
    content_field="purpose",
)


def decode_swarm_job(event: Event, named: Named, faults: Faults) -> SwarmJob:
    draft = drafts.SwarmJob()
    draft.slug = _tags.read_slug(named, faults)
    draft.swarm = _tags.read_swarm(named, faults)
    draft.title = _tags.read_title(named, faults)
    draft.starts = _tags.read_starts(named, faults)
    draft.ends = _tags.read_ends(named, faults)
    draft.status = _tags.read_status_swarm_job(named, faults)
    draft.budget = _tags.read_budget(named, faults)
    draft.update = _tags.read_update(named, faults) if "update" in named else None
    draft.result = _tags.read_outcome(named, faults) if "result" in named else None
    draft.goal = event.content
    return freeze(draft, SwarmJob)


def encode_swarm_job(message: SwarmJob, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["d", message.slug])
    tags.append(["a", message.swarm])
    tags.append(["title", message.title])
    tags.append(["starts", str(message.starts)])
    tags.append(["ends", str(message.ends)])
    tags.append(["status", message.status])
    tags.append(["budget", str(message.budget), "sat"])
    if message.update is not None:
        tags.append(["update", message.update])
    if message.result is not None:
        tags.append(["result", message.result])
    return tags, message.goal


SWARM_JOB = Layout(
    cls=SwarmJob,
    decode=decode_swarm_job,
    encode=encode_swarm_job,
    tags=(
        _tags.SLUG,
        _tags.SWARM,
        _tags.TITLE,
        _tags.STARTS,
        _tags.ENDS,
        _tags.STATUS_SWARM_JOB,
        _tags.BUDGET,
        _tags.UPDATE,
        _tags.OUTCOME,
    ),
    content=values.ANY_TEXT,
    content_field="goal",
)


def decode_membership(event: Event, named: Named, faults: Faults) -> Membership:
    draft = drafts.Membership()
    draft.address = _tags.read_membership_address(named, faults)
    draft.swarm = _tags.read_swarm(named, faults)
    draft.buyer = _tags.read_swarm_buyer(named, faults)
    draft.since = _tags.read_since(named, faults)
    draft.minutes = _tags.read_minutes(named, faults)
    draft.status = _tags.read_status_membership(named, faults)
    draft.note = event.content
    return freeze(draft, Membership)


def encode_membership(message: Membership, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["d", message.address])
    tags.append(["a", message.swarm])
    tags.append(["p", message.buyer])
    tags.append(["since", str(message.since)])
    tags.append(["minutes", str(message.minutes)])
    tags.append(["status", message.status])
    return tags, message.note


MEMBERSHIP = Layout(
    cls=Membership,
    decode=decode_membership,
    encode=encode_membership,
    tags=(
        _tags.MEMBERSHIP_ADDRESS,
        _tags.SWARM,
        _tags.SWARM_BUYER,
        _tags.SINCE,
        _tags.MINUTES,
        _tags.STATUS_MEMBERSHIP,
    ),
    content=values.ANY_TEXT,
    content_field="note",
)


def decode_decision(event: Event, named: Named, faults: Faults) -> Decision:
    draft = drafts.Decision()
    draft.address = _tags.read_decision_address(named, faults)
    draft.swarm = _tags.read_optional_swarm(named, faults) if "a" in named else None
    draft.seller = _tags.read_swarm_seller(named, faults)
    draft.decision = _tags.read_decision(named, faults)
    draft.membership_id = _tags.read_membership(named, faults) if "e" in named else None
    draft.reason = event.content
    return freeze(draft, Decision)


def encode_decision(message: Decision, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["d", message.address])
    if message.swarm is not None:
        tags.append(["a", message.swarm])
    tags.append(["p", message.seller])
    tags.append(["decision", message.decision])
    if message.membership_id is not None:
        tags.append(["e", message.membership_id])
    return tags, message.reason


DECISION = Layout(
    cls=Decision,
    decode=decode_decision,
    encode=encode_decision,
    tags=(
        _tags.DECISION_ADDRESS,
        _tags.OPTIONAL_SWARM,
        _tags.SWARM_SELLER,
        _tags.DECISION,
        _tags.MEMBERSHIP,
    ),
    content=values.ANY_TEXT,
    content_field="reason",
)


def decode_private_offer(event: Event, named: Named, faults: Faults) -> PrivateOffer:
    draft = drafts.PrivateOffer()
    draft.job = _tags.read_job(named, faults)
    _tags.read_visibility_private(named, faults)
    draft.discovery = _tags.read_discovery(named, faults)
    draft.output = _tags.read_private_output(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.deadline = _tags.read_deadline(named, faults)
    draft.free = _tags.read_free_offer(named, faults) if "param" in named else False
    draft.accepts_delivery = (
        _tags.read_private_accepts_delivery(named, faults) if "param" in named else ()
    )
    draft.agent = _tags.read_private_agent(named, faults) if "param" in named else None
    draft.harness_family = _tags.read_private_family(named, faults) if "param" in named else None
    draft.capabilities = (
        _tags.read_private_asked_capabilities(named, faults) if "param" in named else ()
    )
    draft.checks_env = _tags.read_private_checks_env(named, faults) if "param" in named else None
    draft.is_contribution = (
        _tags.read_private_job_class(named, faults) if "job-class" in named else False
    )
    draft.seller = _tags.read_seller(named, faults) if "p" in named else None
    draft.content_id, draft.content_commitment = _tags.read_carried_group(named, faults)
    draft.public_task = _tags.read_public_task(named, faults) if "i" in named else None
    draft.delivery = _tags.read_private_git_target_group(named, faults)
    _tags.check_free_offer(named, faults)
    _tags.check_targeted_or_open(named, faults)
    _tags.check_checks_need_contribution(named, faults)
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, PrivateOffer)


def encode_private_offer(
    message: PrivateOffer, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["job", message.job])
    tags.append(["visibility", "private"])
    tags.append(["discovery", message.discovery])
    tags.append(["output", message.output])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["param", "deadline", str(message.deadline)])
    if message.free:
        tags.append(["param", "payment", "none"])
    if message.accepts_delivery:
        tags.append(["param", "accepts-delivery", *message.accepts_delivery])
    if message.agent is not None:
        tags.append(["param", "agent", message.agent])
    if message.harness_family is not None:
        tags.append(["param", "harness_family", message.harness_family])
    if message.capabilities:
        tags.append(["param", "capability", *message.capabilities])
    if message.checks_env is not None:
        tags.append(["param", "checks-env", message.checks_env])
    if message.is_contribution:
        tags.append(["job-class", "contribution"])
    if message.seller is not None:
        tags.append(["p", message.seller])
    if message.content_id is not None:
        tags.append(["content-id", message.content_id])
    if message.content_commitment is not None:
        tags.append(["content-commitment", message.content_commitment])
    if message.public_task is not None:
        tags.append(["i", objects.PUBLIC_TASK.dump(message.public_task)])
    return tags, ""


PRIVATE_OFFER = Layout(
    cls=PrivateOffer,
    decode=decode_private_offer,
    encode=encode_private_offer,
    tags=(
        _tags.JOB,
        _tags.VISIBILITY_PRIVATE,
        _tags.DISCOVERY,
        _tags.PRIVATE_OUTPUT,
        _tags.AMOUNT,
        _tags.DEADLINE,
        _tags.FREE_OFFER,
        _tags.PRIVATE_ACCEPTS_DELIVERY,
        _tags.PRIVATE_AGENT,
        _tags.PRIVATE_FAMILY,
        _tags.PRIVATE_ASKED_CAPABILITIES,
        _tags.PRIVATE_CHECKS_ENV,
        _tags.PRIVATE_JOB_CLASS,
        _tags.SELLER,
        _tags.CONTENT_ID,
        _tags.CONTENT_COMMITMENT,
        _tags.PUBLIC_TASK,
        _tags.DELIVERY_GIT,
        _tags.PRIVATE_REPO,
        _tags.PRIVATE_BRANCH,
    ),
    any_place=(_tags.PRIVATE_CHECKS_ENV,),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_private_claim(event: Event, named: Named, faults: Faults) -> Claim:
    draft = drafts.Claim()
    draft.job = _tags.read_job(named, faults)
    _tags.read_status_processing(named, faults)
    draft.offer_id = _tags.read_private_root(named, faults)
    draft.seller, draft.buyer = _tags.read_private_parties(named, faults, event.pubkey)
    draft.creq = _tags.read_private_creq(named, faults) if "creq" in named else None
    draft.free = _tags.read_free_claim(named, faults) if "payment" in named else False
    draft.agents = _tags.read_private_agents(named, faults) if "agents" in named else ()
    draft.harness_families = (
        _tags.read_private_families(named, faults) if "harness_family" in named else ()
    )
    draft.capabilities = (
        _tags.read_private_capabilities(named, faults) if "capabilities" in named else ()
    )
    draft.session = _tags.read_session(named, faults) if "session" in named else False
    draft.content_id, draft.content_commitment = _tags.read_carried_group(named, faults)
    _tags.check_paid_or_free(named, faults)
    draft.private = True
    draft.harness_models = ()
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, Claim)


def encode_private_claim(message: Claim, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.job is not None:
        tags.append(["job", message.job])
    tags.append(["status", "processing"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    if message.creq is not None:
        tags.append(["creq", message.creq])
    if message.free:
        tags.append(["payment", "none"])
    if message.agents:
        tags.append(["agents", *message.agents])
    if message.harness_families:
        tags.append(["harness_family", *message.harness_families])
    if message.capabilities:
        tags.append(["capabilities", *message.capabilities])
    if message.session:
        tags.append(["session", "1"])
    if message.content_id is not None:
        tags.append(["content-id", message.content_id])
    if message.content_commitment is not None:
        tags.append(["content-commitment", message.content_commitment])
    return tags, ""


PRIVATE_CLAIM = Layout(
    cls=Claim,
    decode=decode_private_claim,
    encode=encode_private_claim,
    tags=(
        _tags.JOB,
        _tags.STATUS_PROCESSING,
        _tags.PRIVATE_ROOT,
        _tags.PRIVATE_PARTIES,
        _tags.PRIVATE_CREQ,
        _tags.FREE_CLAIM,
        _tags.PRIVATE_AGENTS,
        _tags.PRIVATE_FAMILIES,
        _tags.PRIVATE_CAPABILITIES,
        _tags.SESSION,
        _tags.CONTENT_ID,
        _tags.CONTENT_COMMITMENT,
    ),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_private_award(event: Event, named: Named, faults: Faults) -> Award:
    draft = drafts.Award()
    draft.job = _tags.read_job(named, faults)
    _tags.read_status_accepted(named, faults)
    draft.offer_id = _tags.read_private_root(named, faults)
    draft.claim_id = _tags.read_claim(named, faults)
    draft.buyer, draft.seller = _tags.read_distinct_parties(named, faults, event.pubkey)
    draft.private = True
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, Award)


def encode_private_award(message: Award, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.job is not None:
        tags.append(["job", message.job])
    tags.append(["status", "accepted"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.claim_id])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    return tags, ""


PRIVATE_AWARD = Layout(
    cls=Award,
    decode=decode_private_award,
    encode=encode_private_award,
    tags=(
        _tags.JOB,
        _tags.STATUS_ACCEPTED,
        _tags.PRIVATE_ROOT,
        _tags.CLAIM,
        _tags.DISTINCT_PARTIES,
    ),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_private_result(event: Event, named: Named, faults: Faults) -> Result:
    draft = drafts.Result()
    draft.job = _tags.read_job(named, faults)
    draft.offer_id = _tags.read_private_root(named, faults)
    draft.buyer = _tags.read_buyer(named, faults)
    draft.delivery = _tags.read_delivery(named, faults)
    draft.commit = _tags.read_private_commit(named, faults) if "commit" in named else None
    draft.repo = _tags.read_optional_private_repo(named, faults) if "repo" in named else None
    draft.branch = _tags.read_optional_private_branch(named, faults) if "branch" in named else None
    draft.amount = _tags.read_amount(named, faults)
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.follow_up_id = _tags.read_private_follow_up(named, faults) if "e" in named else None
    draft.turn_status = _tags.read_turn_status(named, faults) if "turn_status" in named else None
    draft.context_reset = _tags.read_context_reset(named, faults) if "context" in named else False
    draft.creq = _tags.read_private_creq(named, faults) if "creq" in named else None
    draft.contribution_sig = _tags.read_sig_contribution(named, faults) if "sig" in named else None
    draft.output = _tags.read_private_output(named, faults)
    draft.award_id = _tags.read_award(named, faults)
    draft.content_id, draft.content_commitment = _tags.read_carried_group(named, faults)
    draft.usage = _tags.read_usage_group(named, faults)
    _tags.check_git_result(named, faults)
    _tags.check_inline_result(named, faults)
    _tags.check_later_request(named, faults)
    _tags.check_private_answer(named, faults)
    draft.private = True
    draft.execution = None
    draft.contribution = None
    draft.answer = None
    draft.envelope = None
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, Result)


def encode_private_result(message: Result, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.job is not None:
        tags.append(["job", message.job])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["delivery", message.delivery])
    if message.commit is not None:
        tags.append(["commit", message.commit])
    if message.repo is not None:
        tags.append(["repo", message.repo])
    if message.branch is not None:
        tags.append(["branch", message.branch])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["job-hash", message.job_hash])
    tags.append(["sig", "seller", message.seller_sig])
    if message.follow_up_id is not None:
        tags.append(["e", message.follow_up_id, "", "reply"])
    if message.turn_status is not None:
        tags.append(["turn_status", message.turn_status])
    if message.context_reset:
        tags.append(["context", "reset"])
    if message.creq is not None:
        tags.append(["creq", message.creq])
    if message.contribution_sig is not None:
        tags.append(["sig", "seller-contribution", message.contribution_sig])
    tags.append(["output", message.output])
    if message.award_id is not None:
        tags.append(["award", message.award_id])
    if message.content_id is not None:
        tags.append(["content-id", message.content_id])
    if message.content_commitment is not None:
        tags.append(["content-commitment", message.content_commitment])
    return tags, ""


PRIVATE_RESULT = Layout(
    cls=Result,
    decode=decode_private_result,
    encode=encode_private_result,
    tags=(
        _tags.JOB,
        _tags.PRIVATE_ROOT,
        _tags.BUYER,
        _tags.DELIVERY,
        _tags.PRIVATE_COMMIT,
        _tags.OPTIONAL_PRIVATE_REPO,
        _tags.OPTIONAL_PRIVATE_BRANCH,
        _tags.AMOUNT,
        _tags.JOB_HASH,
        _tags.SIG_SELLER,
        _tags.PRIVATE_FOLLOW_UP,
        _tags.TURN_STATUS,
        _tags.CONTEXT_RESET,
        _tags.PRIVATE_CREQ,
        _tags.SIG_CONTRIBUTION,
        _tags.PRIVATE_OUTPUT,
        _tags.AWARD,
        _tags.CONTENT_ID,
        _tags.CONTENT_COMMITMENT,
        _tags.METADATA_TRUST,
        _tags.OPTIONAL_WALL_TIME,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_TOTAL,
    ),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_private_accept(event: Event, named: Named, faults: Faults) -> Accept:
    draft = drafts.Accept()
    draft.job = _tags.read_job(named, faults)
    _tags.read_status_accepted(named, faults)
    draft.offer_id = _tags.read_private_root(named, faults)
    draft.claim_id = _tags.read_unmarked_claim(named, faults)
    draft.buyer, draft.seller = _tags.read_private_parties(named, faults, event.pubkey)
    draft.result_id = _tags.read_private_result(named, faults) if "e" in named else None
    draft.private = True
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, Accept)


def encode_private_accept(message: Accept, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.job is not None:
        tags.append(["job", message.job])
    tags.append(["status", "accepted"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.claim_id])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    if message.result_id is not None:
        tags.append(["e", message.result_id, "", "reply"])
    return tags, ""


PRIVATE_ACCEPT = Layout(
    cls=Accept,
    decode=decode_private_accept,
    encode=encode_private_accept,
    tags=(
        _tags.JOB,
        _tags.STATUS_ACCEPTED,
        _tags.PRIVATE_ROOT,
        _tags.UNMARKED_CLAIM,
        _tags.PRIVATE_PARTIES,
        _tags.PRIVATE_RESULT,
    ),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_private_reject(event: Event, named: Named, faults: Faults) -> Reject:
    draft = drafts.Reject()
    draft.job = _tags.read_job(named, faults)
    _tags.read_status_rejected(named, faults)
    draft.offer_id = _tags.read_private_root(named, faults)
    draft.result_id = _tags.read_required_private_result(named, faults)
    draft.seller = _tags.read_private_seller(named, faults, event.pubkey)
    draft.commit = _tags.read_required_private_commit(named, faults)
    draft.reason_code = _tags.read_private_reject_code(named, faults)
    draft.content_id, draft.content_commitment = _tags.read_carried_group(named, faults)
    draft.private = True
    draft.content = ""
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, Reject)


def encode_private_reject(message: Reject, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.job is not None:
        tags.append(["job", message.job])
    tags.append(["status", "rejected"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.result_id, "", "reply"])
    tags.append(["p", message.seller])
    tags.append(["commit", message.commit])
    tags.append(["reason_code", message.reason_code])
    if message.content_id is not None:
        tags.append(["content-id", message.content_id])
    if message.content_commitment is not None:
        tags.append(["content-commitment", message.content_commitment])
    return tags, ""


PRIVATE_REJECT = Layout(
    cls=Reject,
    decode=decode_private_reject,
    encode=encode_private_reject,
    tags=(
        _tags.JOB,
        _tags.STATUS_REJECTED,
        _tags.PRIVATE_ROOT,
        _tags.REQUIRED_PRIVATE_RESULT,
        _tags.PRIVATE_SELLER,
        _tags.REQUIRED_PRIVATE_COMMIT,
        _tags.PRIVATE_REJECT_CODE,
        _tags.CONTENT_ID,
        _tags.CONTENT_COMMITMENT,
    ),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_private_feedback(event: Event, named: Named, faults: Faults) -> Feedback:
    draft = drafts.Feedback()
    draft.job = _tags.read_job(named, faults)
    draft.status = _tags.read_private_status(named, faults)
    draft.offer_id = _tags.read_private_root(named, faults)
    draft.seller, draft.buyer = _tags.read_private_parties(named, faults, event.pubkey)
    draft.reason_code = _tags.read_private_feedback_code(named, faults)
    draft.follow_up_id = _tags.read_private_follow_up(named, faults) if "e" in named else None
    draft.award_id = _tags.read_optional_award(named, faults) if "award" in named else None
    draft.content_id, draft.content_commitment = _tags.read_carried_group(named, faults)
    _tags.check_progress_needs_award(named, faults)
    draft.private = True
    draft.content = ""
    draft.reason_detail = None
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, Feedback)


def encode_private_feedback(
    message: Feedback, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.job is not None:
        tags.append(["job", message.job])
    tags.append(["status", message.status])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    if message.reason_code is not None:
        tags.append(["reason_code", message.reason_code])
    if message.follow_up_id is not None:
        tags.append(["e", message.follow_up_id, "", "reply"])
    if message.award_id is not None:
        tags.append(["award", message.award_id])
    if message.content_id is not None:
        tags.append(["content-id", message.content_id])
    if message.content_commitment is not None:
        tags.append(["content-commitment", message.content_commitment])
    return tags, ""


PRIVATE_FEEDBACK = Layout(
    cls=Feedback,
    decode=decode_private_feedback,
    encode=encode_private_feedback,
    tags=(
        _tags.JOB,
        _tags.PRIVATE_STATUS,
        _tags.PRIVATE_ROOT,
        _tags.PRIVATE_PARTIES,
        _tags.PRIVATE_FEEDBACK_CODE,
        _tags.PRIVATE_FOLLOW_UP,
        _tags.OPTIONAL_AWARD,
        _tags.CONTENT_ID,
        _tags.CONTENT_COMMITMENT,
    ),
    any_place=(_tags.PRIVATE_FOLLOW_UP,),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_private_receipt(event: Event, named: Named, faults: Faults) -> Receipt:
    draft = drafts.Receipt()
    draft.job = _tags.read_job(named, faults)
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.offer_id = _tags.read_private_root(named, faults)
    draft.result_id = _tags.read_required_private_result(named, faults)
    draft.buyer, draft.seller = _tags.read_private_parties(named, faults, event.pubkey)
    draft.mint = _tags.read_private_mint(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.buyer_sig = _tags.read_sig_buyer(named, faults)
    draft.creq_hash = _tags.read_required_creq_hash(named, faults)
    draft.delivery_hash = _tags.read_delivery_hash(named, faults)
    draft.delivery_kind = _tags.read_delivery_kind(named, faults)
    draft.usage = _tags.read_usage_group(named, faults)
    draft.private = True
    draft.execution = None
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, Receipt)


def encode_private_receipt(message: Receipt, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.job is not None:
        tags.append(["job", message.job])
    tags.append(["job-hash", message.job_hash])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.result_id, "", "reply"])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    tags.append(["mint", message.mint])
    tags.append(["sig", "seller", message.seller_sig])
    tags.append(["sig", "buyer", message.buyer_sig])
    if message.creq_hash is not None:
        tags.append(["creq-hash", message.creq_hash])
    if message.delivery_hash is not None:
        tags.append(["delivery_integrity_hash", message.delivery_hash])
    if message.delivery_kind is not None:
        tags.append(["delivery_kind", message.delivery_kind])
    return tags, ""


PRIVATE_RECEIPT = Layout(
    cls=Receipt,
    decode=decode_private_receipt,
    encode=encode_private_receipt,
    tags=(
        _tags.JOB,
        _tags.JOB_HASH,
        _tags.AMOUNT,
        _tags.PRIVATE_ROOT,
        _tags.REQUIRED_PRIVATE_RESULT,
        _tags.PRIVATE_PARTIES,
        _tags.PRIVATE_MINT,
        _tags.SIG_SELLER,
        _tags.SIG_BUYER,
        _tags.REQUIRED_CREQ_HASH,
        _tags.DELIVERY_HASH,
        _tags.DELIVERY_KIND,
        _tags.METADATA_TRUST,
        _tags.OPTIONAL_WALL_TIME,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_TOTAL,
    ),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_private_follow_up(event: Event, named: Named, faults: Faults) -> FollowUp:
    draft = drafts.FollowUp()
    draft.job = _tags.read_job(named, faults)
    draft.offer_id = _tags.read_private_root(named, faults)
    draft.result_id = _tags.read_private_result(named, faults) if "e" in named else None
    draft.status = _tags.read_status_follow_up(named, faults)
    draft.turn = _tags.read_private_turn(named, faults) if "turn" in named else None
    draft.deadline = _tags.read_turn_deadline(named, faults) if "param" in named else None
    draft.seller = _tags.read_required_seller(named, faults)
    draft.content_id, draft.content_commitment = _tags.read_carried_group(named, faults)
    _tags.check_private_turn_or_close(named, faults)
    draft.private = True
    draft.task = None
    if not values.is_empty_content(event.content):
        faults.append(ContentFault(values.EMPTY_CONTENT))
    return freeze(draft, FollowUp)


def encode_private_follow_up(
    message: FollowUp, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.job is not None:
        tags.append(["job", message.job])
    tags.append(["e", message.offer_id, "", "root"])
    if message.result_id is not None:
        tags.append(["e", message.result_id, "", "reply"])
    tags.append(["status", message.status])
    if message.turn is not None:
        tags.append(["turn", str(message.turn)])
    if message.deadline is not None:
        tags.append(["param", "deadline", str(message.deadline)])
    tags.append(["p", message.seller])
    if message.content_id is not None:
        tags.append(["content-id", message.content_id])
    if message.content_commitment is not None:
        tags.append(["content-commitment", message.content_commitment])
    return tags, ""


PRIVATE_FOLLOW_UP = Layout(
    cls=FollowUp,
    decode=decode_private_follow_up,
    encode=encode_private_follow_up,
    tags=(
        _tags.JOB,
        _tags.PRIVATE_ROOT,
        _tags.PRIVATE_RESULT,
        _tags.STATUS_FOLLOW_UP,
        _tags.PRIVATE_TURN,
        _tags.TURN_DEADLINE,
        _tags.REQUIRED_SELLER,
        _tags.CONTENT_ID,
        _tags.CONTENT_COMMITMENT,
    ),
    content=values.EMPTY_CONTENT,
    closed=True,
)


def decode_maxplayer_2_offer(event: Event, named: Named, faults: Faults) -> Offer:
    draft = drafts.Offer()
    draft.task = _tags.read_task(named, faults)
    draft.output = _tags.read_output(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.deadline = _tags.read_deadline(named, faults)
    draft.agent = _tags.read_agent(named, faults) if "param" in named else None
    draft.harness_family = _tags.read_asked_family(named, faults) if "param" in named else None
    draft.harness_model = _tags.read_asked_model(named, faults) if "param" in named else None
    draft.capabilities = _tags.read_asked_capabilities(named, faults) if "param" in named else ()
    draft.checks_env = _tags.read_checks_env(named, faults) if "param" in named else None
    draft.accepts_delivery = _tags.read_accepts_delivery(named, faults) if "param" in named else ()
    draft.free = _tags.read_free_offer(named, faults) if "param" in named else False
    draft.seller = _tags.read_seller(named, faults) if "p" in named else None
    draft.delivery = _tags.read_git_target_group(named, faults)
    draft.contribution = _tags.read_contribution_group(named, faults)
    _tags.read_visibility_public(named, faults)
    draft.job = _tags.read_job(named, faults)
    _tags.check_free_offer(named, faults)
    _tags.check_model_needs_agent(named, faults)
    draft.mint = None
    return freeze(draft, Offer)


def encode_maxplayer_2_offer(message: Offer, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["i", message.task])
    tags.append(["output", message.output])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["param", "deadline", str(message.deadline)])
    if message.agent is not None:
        tags.append(["param", "agent", message.agent])
    if message.harness_family is not None:
        tags.append(["param", "harness_family", message.harness_family])
    if message.harness_model is not None:
        tags.append(["param", "harness_model", message.harness_model])
    if message.capabilities:
        tags.append(["param", "capability", *message.capabilities])
    if message.checks_env is not None:
        tags.append(["param", "checks-env", message.checks_env])
    if message.accepts_delivery:
        tags.append(["param", "accepts-delivery", *message.accepts_delivery])
    if message.free:
        tags.append(["param", "payment", "none"])
    if message.seller is not None:
        tags.append(["p", message.seller])
    tags.append(["t", namespace])
    if message.delivery is not None:
        tags.append(["delivery", "git"])
        tags.append(["repo", message.delivery.repo])
        tags.append(["branch", message.delivery.branch])
    if message.contribution is not None:
        tags.append(["job-class", "contribution"])
        tags.append(["target-repo", message.contribution.owner, message.contribution.clone_url])
        tags.append(["base", message.contribution.base_branch, message.contribution.base_oid])
        tags.append(["accepts", *message.contribution.accepts])
    tags.append(["v", version])
    tags.append(["visibility", "public"])
    if message.job is not None:
        tags.append(["job", message.job])
    return tags, ""


MAXPLAYER_2_OFFER = Layout(
    cls=Offer,
    decode=decode_maxplayer_2_offer,
    encode=encode_maxplayer_2_offer,
    tags=(
        _tags.TASK,
        _tags.OUTPUT,
        _tags.AMOUNT,
        _tags.DEADLINE,
        _tags.AGENT,
        _tags.ASKED_FAMILY,
        _tags.ASKED_MODEL,
        _tags.ASKED_CAPABILITIES,
        _tags.CHECKS_ENV,
        _tags.ACCEPTS_DELIVERY,
        _tags.FREE_OFFER,
        _tags.SELLER,
        _tags.DELIVERY_GIT,
        _tags.REPO,
        _tags.BRANCH,
        _tags.JOB_CLASS,
        _tags.TARGET_REPO,
        _tags.BASE,
        _tags.ACCEPTS,
        _tags.VISIBILITY_PUBLIC,
        _tags.JOB,
    ),
    any_place=(_tags.ASKED_FAMILY, _tags.ASKED_MODEL, _tags.CHECKS_ENV),
)


def decode_maxplayer_2_claim(event: Event, named: Named, faults: Faults) -> Claim:
    draft = drafts.Claim()
    _tags.read_status_processing(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.seller, draft.buyer = _tags.read_distinct_parties(named, faults, event.pubkey)
    draft.creq = _tags.read_optional_creq(named, faults) if "creq" in named else None
    draft.free = _tags.read_free_claim(named, faults) if "payment" in named else False
    draft.agents = _tags.read_agents(named, faults) if "agents" in named else ()
    draft.harness_families = (
        _tags.read_harness_family(named, faults) if "harness_family" in named else ()
    )
    draft.capabilities = _tags.read_capabilities(named, faults) if "capabilities" in named else ()
    draft.harness_models = (
        _tags.read_harness_model(named, faults) if "harness_model" in named else ()
    )
    draft.session = _tags.read_session(named, []) if "session" in named else False
    _tags.read_visibility_public(named, faults)
    draft.job = _tags.read_job(named, faults)
    _tags.check_paid_or_free(named, faults)
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    return freeze(draft, Claim)


def encode_maxplayer_2_claim(message: Claim, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "processing"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    if message.creq is not None:
        tags.append(["creq", message.creq])
    if message.free:
        tags.append(["payment", "none"])
    if message.agents:
        tags.append(["agents", *message.agents])
    if message.harness_families:
        tags.append(["harness_family", *message.harness_families])
    if message.capabilities:
        tags.append(["capabilities", *message.capabilities])
    for item in message.harness_models:
        tags.append(["harness_model", item.family, item.model])
    if message.session:
        tags.append(["session", "1"])
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["visibility", "public"])
    if message.job is not None:
        tags.append(["job", message.job])
    return tags, ""


MAXPLAYER_2_CLAIM = Layout(
    cls=Claim,
    decode=decode_maxplayer_2_claim,
    encode=encode_maxplayer_2_claim,
    tags=(
        _tags.STATUS_PROCESSING,
        _tags.OFFER_ROOT,
        _tags.DISTINCT_PARTIES,
        _tags.OPTIONAL_CREQ,
        _tags.FREE_CLAIM,
        _tags.AGENTS,
        _tags.HARNESS_FAMILY,
        _tags.CAPABILITIES,
        _tags.HARNESS_MODEL,
        _tags.SESSION,
        _tags.VISIBILITY_PUBLIC,
        _tags.JOB,
    ),
)


def decode_maxplayer_2_award(event: Event, named: Named, faults: Faults) -> Award:
    draft = drafts.Award()
    _tags.read_status_accepted(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.claim_id = _tags.read_claim(named, faults)
    draft.buyer, draft.seller = _tags.read_distinct_parties(named, faults, event.pubkey)
    _tags.read_visibility_public(named, faults)
    draft.job = _tags.read_job(named, faults)
    draft.private = False
    return freeze(draft, Award)


def encode_maxplayer_2_award(message: Award, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "accepted"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.claim_id])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["visibility", "public"])
    if message.job is not None:
        tags.append(["job", message.job])
    return tags, ""


MAXPLAYER_2_AWARD = Layout(
    cls=Award,
    decode=decode_maxplayer_2_award,
    encode=encode_maxplayer_2_award,
    tags=(
        _tags.STATUS_ACCEPTED,
        _tags.OFFER_ROOT,
        _tags.CLAIM,
        _tags.DISTINCT_PARTIES,
        _tags.VISIBILITY_PUBLIC,
        _tags.JOB,
    ),
)


def decode_maxplayer_2_result(event: Event, named: Named, faults: Faults) -> Result:
    draft = drafts.Result()
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.buyer = _tags.read_buyer(named, faults)
    draft.delivery = _tags.read_delivery(named, faults)
    draft.output = _tags.read_output(named, faults)
    draft.commit = _tags.read_optional_commit(named, faults) if "commit" in named else None
    draft.repo = _tags.read_optional_repo(named, faults) if "repo" in named else None
    draft.branch = _tags.read_optional_branch(named, faults) if "branch" in named else None
    draft.amount = _tags.read_amount(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.execution = _tags.read_execution_group(named, faults)
    draft.follow_up_id = _tags.read_optional_follow_up(named, faults) if "e" in named else None
    draft.turn_status = _tags.read_turn_status(named, faults) if "turn_status" in named else None
    draft.context_reset = _tags.read_context_reset(named, faults) if "context" in named else False
    draft.creq = _tags.read_optional_creq(named, faults) if "creq" in named else None
    draft.contribution = _tags.read_contribution_group(named, faults)
    draft.contribution_sig = _tags.read_sig_contribution(named, faults) if "sig" in named else None
    _tags.read_visibility_public(named, faults)
    draft.job = _tags.read_job(named, faults)
    draft.award_id = _tags.read_award(named, faults)
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.content_id, draft.content_commitment = _tags.read_carried_group(named, faults)
    _tags.check_signed_contribution(named, faults)
    _tags.check_git_result(named, faults)
    _tags.check_inline_result(named, faults)
    _tags.check_later_request(named, faults)
    _tags.check_public_answer(named, faults)
    draft.answer = None
    draft.usage = None
    draft.private = False
    draft.envelope = event.content if draft.commit is None else None
    return freeze(draft, Result)


def encode_maxplayer_2_result(
    message: Result, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    tags.append(["delivery", message.delivery])
    tags.append(["output", message.output])
    if message.commit is not None:
        tags.append(["commit", message.commit])
    if message.repo is not None:
        tags.append(["repo", message.repo])
    if message.branch is not None:
        tags.append(["branch", message.branch])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["sig", "seller", message.seller_sig])
    if message.execution is not None:
        tags.append(["harness", message.execution.harness])
        tags.append(["usage_transport", message.execution.usage_transport])
        tags.append(["metadata_trust", "seller-claimed"])
        tags.append(["wall_time", str(message.execution.wall_time_ms), "ms"])
        if message.execution.model is not None:
            tags.append(["model", message.execution.model])
        if message.execution.total_tokens is not None:
            tags.append(["tokens", str(message.execution.total_tokens), "total"])
        if message.execution.input_tokens is not None:
            tags.append(["tokens", str(message.execution.input_tokens), "input"])
        if message.execution.output_tokens is not None:
            tags.append(["tokens", str(message.execution.output_tokens), "output"])
        if message.execution.reasoning_tokens is not None:
            tags.append(["tokens", str(message.execution.reasoning_tokens), "reasoning"])
        if message.execution.cache_read_tokens is not None:
            tags.append(["tokens", str(message.execution.cache_read_tokens), "cache_read"])
        if message.execution.cache_write_tokens is not None:
            tags.append(["tokens", str(message.execution.cache_write_tokens), "cache_write"])
        if message.execution.cost_usd is not None and message.execution.cost_basis is not None:
            tags.append(["cost", message.execution.cost_usd, "usd", message.execution.cost_basis])
    if message.follow_up_id is not None:
        tags.append(["e", message.follow_up_id, "", "reply"])
    if message.turn_status is not None:
        tags.append(["turn_status", message.turn_status])
    if message.context_reset:
        tags.append(["context", "reset"])
    if message.creq is not None:
        tags.append(["creq", message.creq])
    tags.append(["t", namespace])
    if message.contribution is not None:
        tags.append(["job-class", "contribution"])
        tags.append(["target-repo", message.contribution.owner, message.contribution.clone_url])
        tags.append(["base", message.contribution.base_branch, message.contribution.base_oid])
        tags.append(["accepts", *message.contribution.accepts])
    if message.contribution_sig is not None:
        tags.append(["sig", "seller-contribution", message.contribution_sig])
    tags.append(["v", version])
    tags.append(["visibility", "public"])
    if message.job is not None:
        tags.append(["job", message.job])
    if message.award_id is not None:
        tags.append(["award", message.award_id])
    tags.append(["job-hash", message.job_hash])
    if message.content_id is not None:
        tags.append(["content-id", message.content_id])
    if message.content_commitment is not None:
        tags.append(["content-commitment", message.content_commitment])
    if message.commit is not None:
        return tags, "delivery commit " + str(message.commit)
    return tags, message.envelope or ""


MAXPLAYER_2_RESULT = Layout(
    cls=Result,
    decode=decode_maxplayer_2_result,
    encode=encode_maxplayer_2_result,
    tags=(
        _tags.OFFER_ROOT,
        _tags.BUYER,
        _tags.DELIVERY,
        _tags.OUTPUT,
        _tags.OPTIONAL_COMMIT,
        _tags.OPTIONAL_REPO,
        _tags.OPTIONAL_BRANCH,
        _tags.AMOUNT,
        _tags.SIG_SELLER,
        _tags.HARNESS,
        _tags.USAGE_TRANSPORT,
        _tags.METADATA_TRUST,
        _tags.WALL_TIME,
        _tags.MODEL,
        _tags.TOKENS_TOTAL,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_REASONING,
        _tags.TOKENS_CACHE_READ,
        _tags.TOKENS_CACHE_WRITE,
        _tags.COST,
        _tags.OPTIONAL_FOLLOW_UP,
        _tags.TURN_STATUS,
        _tags.CONTEXT_RESET,
        _tags.OPTIONAL_CREQ,
        _tags.JOB_CLASS,
        _tags.TARGET_REPO,
        _tags.BASE,
        _tags.ACCEPTS,
        _tags.SIG_CONTRIBUTION,
        _tags.VISIBILITY_PUBLIC,
        _tags.JOB,
        _tags.AWARD,
        _tags.JOB_HASH,
        _tags.CONTENT_ID,
        _tags.CONTENT_COMMITMENT,
    ),
    content=values.ANY_TEXT,
    content_field="envelope",
)


def decode_maxplayer_2_accept(event: Event, named: Named, faults: Faults) -> Accept:
    draft = drafts.Accept()
    _tags.read_status_accepted(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.claim_id = _tags.read_unmarked_claim(named, faults)
    draft.buyer, draft.seller = _tags.read_distinct_parties(named, faults, event.pubkey)
    draft.result_id = _tags.read_optional_result(named, faults) if "e" in named else None
    _tags.read_visibility_public(named, faults)
    draft.job = _tags.read_job(named, faults)
    draft.private = False
    return freeze(draft, Accept)


def encode_maxplayer_2_accept(
    message: Accept, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "accepted"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.claim_id])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    if message.result_id is not None:
        tags.append(["e", message.result_id, "", "reply"])
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["visibility", "public"])
    if message.job is not None:
        tags.append(["job", message.job])
    return tags, ""


MAXPLAYER_2_ACCEPT = Layout(
    cls=Accept,
    decode=decode_maxplayer_2_accept,
    encode=encode_maxplayer_2_accept,
    tags=(
        _tags.STATUS_ACCEPTED,
        _tags.OFFER_ROOT,
        _tags.UNMARKED_CLAIM,
        _tags.DISTINCT_PARTIES,
        _tags.OPTIONAL_RESULT,
        _tags.VISIBILITY_PUBLIC,
        _tags.JOB,
    ),
)


def decode_maxplayer_2_reject(event: Event, named: Named, faults: Faults) -> Reject:
    draft = drafts.Reject()
    _tags.read_status_rejected(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.result_id = _tags.read_result(named, faults)
    draft.seller = _tags.read_required_seller(named, faults)
    draft.commit = _tags.read_commit(named, faults)
    draft.reason_code = _tags.read_reject_code(named, faults)
    _tags.read_visibility_public(named, faults)
    draft.job = _tags.read_job(named, faults)
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    draft.content = event.content
    return freeze(draft, Reject)


def encode_maxplayer_2_reject(
    message: Reject, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "rejected"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.result_id, "", "reply"])
    tags.append(["p", message.seller])
    tags.append(["commit", message.commit])
    tags.append(["reason_code", message.reason_code])
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["visibility", "public"])
    if message.job is not None:
        tags.append(["job", message.job])
    return tags, message.content


MAXPLAYER_2_REJECT = Layout(
    cls=Reject,
    decode=decode_maxplayer_2_reject,
    encode=encode_maxplayer_2_reject,
    tags=(
        _tags.STATUS_REJECTED,
        _tags.OFFER_ROOT,
        _tags.RESULT,
        _tags.REQUIRED_SELLER,
        _tags.COMMIT,
        _tags.REJECT_CODE,
        _tags.VISIBILITY_PUBLIC,
        _tags.JOB,
    ),
    content=values.REJECT_TEXT,
    content_field="content",
)


def decode_maxplayer_2_feedback(event: Event, named: Named, faults: Faults) -> Feedback:
    draft = drafts.Feedback()
    draft.status = _tags.read_status_later_feedback(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.seller, draft.buyer = _tags.read_distinct_parties(named, faults, event.pubkey)
    draft.reason_code = _tags.read_feedback_code(named, faults) if "reason_code" in named else None
    draft.follow_up_id = _tags.read_optional_follow_up(named, faults) if "e" in named else None
    draft.reason_detail = (
        _tags.read_feedback_detail(named, faults) if "reason_detail" in named else None
    )
    _tags.read_visibility_public(named, faults)
    draft.job = _tags.read_job(named, faults)
    draft.award_id = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    draft.content = event.content
    return freeze(draft, Feedback)


def encode_maxplayer_2_feedback(
    message: Feedback, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", message.status])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    if message.reason_code is not None:
        tags.append(["reason_code", message.reason_code])
    if message.follow_up_id is not None:
        tags.append(["e", message.follow_up_id, "", "reply"])
    tags.append(["t", namespace])
    if message.reason_detail is not None:
        tags.append(["reason_detail", message.reason_detail])
    tags.append(["v", version])
    tags.append(["visibility", "public"])
    if message.job is not None:
        tags.append(["job", message.job])
    return tags, message.content


MAXPLAYER_2_FEEDBACK = Layout(
    cls=Feedback,
    decode=decode_maxplayer_2_feedback,
    encode=encode_maxplayer_2_feedback,
    tags=(
        _tags.STATUS_LATER_FEEDBACK,
        _tags.OFFER_ROOT,
        _tags.DISTINCT_PARTIES,
        _tags.FEEDBACK_CODE,
        _tags.OPTIONAL_FOLLOW_UP,
        _tags.FEEDBACK_DETAIL,
        _tags.VISIBILITY_PUBLIC,
        _tags.JOB,
    ),
    always=(_tags.FEEDBACK_CODE,),
    any_place=(_tags.OPTIONAL_FOLLOW_UP,),
    content=values.ANY_TEXT,
    content_field="content",
)


def decode_maxplayer_2_receipt(event: Event, named: Named, faults: Faults) -> Receipt:
    draft = drafts.Receipt()
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.result_id = _tags.read_result(named, faults)
    draft.buyer, draft.seller = _tags.read_distinct_parties(named, faults, event.pubkey)
    draft.mint = _tags.read_mint(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.buyer_sig = _tags.read_sig_buyer(named, faults)
    draft.creq_hash = _tags.read_creq_hash(named, faults) if "creq-hash" in named else None
    draft.delivery_hash, draft.delivery_kind = _tags.read_paid_delivery_group(named, faults)
    draft.execution = _tags.read_execution_group(named, faults)
    _tags.read_visibility_public(named, faults)
    draft.job = _tags.read_job(named, faults)
    draft.usage = None
    draft.private = False
    return freeze(draft, Receipt)


def encode_maxplayer_2_receipt(
    message: Receipt, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["job-hash", message.job_hash])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.result_id, "", "reply"])
    tags.append(["p", message.buyer])
    if message.buyer != message.seller:
        tags.append(["p", message.seller])
    tags.append(["mint", message.mint])
    tags.append(["sig", "seller", message.seller_sig])
    tags.append(["sig", "buyer", message.buyer_sig])
    if message.creq_hash is not None:
        tags.append(["creq-hash", message.creq_hash])
    if message.delivery_hash is not None:
        tags.append(["delivery_integrity_hash", message.delivery_hash])
    if message.delivery_kind is not None:
        tags.append(["delivery_kind", message.delivery_kind])
    tags.append(["t", namespace])
    tags.append(["v", version])
    tags.append(["visibility", "public"])
    if message.job is not None:
        tags.append(["job", message.job])
    return tags, ""


MAXPLAYER_2_RECEIPT = Layout(
    cls=Receipt,
    decode=decode_maxplayer_2_receipt,
    encode=encode_maxplayer_2_receipt,
    tags=(
        _tags.JOB_HASH,
        _tags.AMOUNT,
        _tags.OFFER_ROOT,
        _tags.RESULT,
        _tags.DISTINCT_PARTIES,
        _tags.MINT,
        _tags.SIG_SELLER,
        _tags.SIG_BUYER,
        _tags.CREQ_HASH,
        _tags.DELIVERY_HASH,
        _tags.DELIVERY_KIND,
        _tags.HARNESS,
        _tags.USAGE_TRANSPORT,
        _tags.METADATA_TRUST,
        _tags.WALL_TIME,
        _tags.MODEL,
        _tags.TOKENS_TOTAL,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_REASONING,
        _tags.TOKENS_CACHE_READ,
        _tags.TOKENS_CACHE_WRITE,
        _tags.COST,
        _tags.VISIBILITY_PUBLIC,
        _tags.JOB,
    ),
    always=(_tags.CREQ_HASH, _tags.DELIVERY_HASH, _tags.DELIVERY_KIND),
)


def decode_mobee_0_legacy_claim(event: Event, named: Named, faults: Faults) -> Claim:
    draft = drafts.Claim()
    _tags.read_status_processing(named, faults)
    draft.offer_id = _tags.read_offer_bare(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.creq = _tags.read_creq(named, faults)
    draft.agents = _tags.read_mobee_agent(named, faults) if "mobee_agent" in named else ()
    draft.free = False
    draft.harness_families = ()
    draft.capabilities = ()
    draft.harness_models = ()
    draft.session = False
    draft.job = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    return freeze(draft, Claim)


def encode_mobee_0_legacy_claim(
    message: Claim, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "processing"])
    tags.append(["e", message.offer_id])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    if message.creq is not None:
        tags.append(["creq", message.creq])
    if message.agents:
        tags.append(["mobee_agent", *message.agents])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


MOBEE_0_LEGACY_CLAIM = Layout(
    cls=Claim,
    decode=decode_mobee_0_legacy_claim,
    encode=encode_mobee_0_legacy_claim,
    tags=(_tags.STATUS_PROCESSING, _tags.OFFER_BARE, _tags.PARTIES, _tags.CREQ, _tags.MOBEE_AGENT),
)


def decode_award_or_accept(event: Event, named: Named, faults: Faults) -> AwardOrAccept:
    draft = drafts.AwardOrAccept()
    _tags.read_status_accepted(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.claim_id = _tags.read_claim(named, faults)
    draft.buyer, draft.seller = _tags.read_parties(named, faults, event.pubkey)
    return freeze(draft, AwardOrAccept)


def encode_award_or_accept(
    message: AwardOrAccept, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "accepted"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.claim_id])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


AWARD_OR_ACCEPT = Layout(
    cls=AwardOrAccept,
    decode=decode_award_or_accept,
    encode=encode_award_or_accept,
    tags=(_tags.STATUS_ACCEPTED, _tags.OFFER_ROOT, _tags.CLAIM, _tags.PARTIES),
)


def decode_mobee_0_legacy_feedback(event: Event, named: Named, faults: Faults) -> Feedback:
    draft = drafts.Feedback()
    draft.status = _tags.read_status_feedback(named, faults)
    draft.offer_id = _tags.read_offer_bare(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.reason_code = _tags.read_feedback_code(named, faults) if "reason_code" in named else None
    draft.reason_detail = None
    draft.follow_up_id = None
    draft.job = None
    draft.award_id = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    draft.content = event.content
    return freeze(draft, Feedback)


def encode_mobee_0_legacy_feedback(
    message: Feedback, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", message.status])
    tags.append(["e", message.offer_id])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, message.content


MOBEE_0_LEGACY_FEEDBACK = Layout(
    cls=Feedback,
    decode=decode_mobee_0_legacy_feedback,
    encode=encode_mobee_0_legacy_feedback,
    tags=(_tags.STATUS_FEEDBACK, _tags.OFFER_BARE, _tags.PARTIES, _tags.FEEDBACK_CODE),
    content=values.ANY_TEXT,
    content_field="content",
)


def decode_mobee_dvm_offer(event: Event, named: Named, faults: Faults) -> Offer:
    draft = drafts.Offer()
    draft.task = _tags.read_task(named, faults)
    draft.output = _tags.read_output(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.deadline = _tags.read_deadline(named, faults)
    draft.mint = _tags.read_mint(named, faults)
    draft.seller = _tags.read_seller(named, faults) if "p" in named else None
    draft.delivery = _tags.read_git_target_group(named, faults)
    draft.contribution = _tags.read_contribution_group(named, faults)
    draft.agent = None
    draft.harness_family = None
    draft.harness_model = None
    draft.capabilities = ()
    draft.checks_env = None
    draft.accepts_delivery = ()
    draft.free = False
    draft.job = None
    return freeze(draft, Offer)


def encode_mobee_dvm_offer(message: Offer, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["i", message.task])
    tags.append(["output", message.output])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["param", "deadline", str(message.deadline)])
    if message.mint is not None:
        tags.append(["mint", message.mint])
    if message.seller is not None:
        tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    if message.delivery is not None:
        tags.append(["delivery", "git"])
        tags.append(["repo", message.delivery.repo])
        tags.append(["branch", message.delivery.branch])
    if message.contribution is not None:
        tags.append(["job-class", "contribution"])
        tags.append(["target-repo", message.contribution.owner, message.contribution.clone_url])
        tags.append(["base", message.contribution.base_branch, message.contribution.base_oid])
        tags.append(["accepts", *message.contribution.accepts])
    return tags, ""


MOBEE_DVM_OFFER = Layout(
    cls=Offer,
    decode=decode_mobee_dvm_offer,
    encode=encode_mobee_dvm_offer,
    tags=(
        _tags.TASK,
        _tags.OUTPUT,
        _tags.AMOUNT,
        _tags.DEADLINE,
        _tags.MINT,
        _tags.SELLER,
        _tags.DELIVERY_GIT,
        _tags.REPO,
        _tags.BRANCH,
        _tags.JOB_CLASS,
        _tags.TARGET_REPO,
        _tags.BASE,
        _tags.ACCEPTS,
    ),
)


def decode_mobee_dvm_claim(event: Event, named: Named, faults: Faults) -> Claim:
    draft = drafts.Claim()
    _tags.read_status_processing(named, faults)
    draft.offer_id = _tags.read_offer_bare(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.creq = None
    draft.agents = ()
    draft.free = False
    draft.harness_families = ()
    draft.capabilities = ()
    draft.harness_models = ()
    draft.session = False
    draft.job = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    return freeze(draft, Claim)


def encode_mobee_dvm_claim(message: Claim, namespace: str, version: str) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "processing"])
    tags.append(["e", message.offer_id])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


MOBEE_DVM_CLAIM = Layout(
    cls=Claim,
    decode=decode_mobee_dvm_claim,
    encode=encode_mobee_dvm_claim,
    tags=(_tags.STATUS_PROCESSING, _tags.OFFER_BARE, _tags.PARTIES),
)


def decode_mobee_dvm_feedback(event: Event, named: Named, faults: Faults) -> Feedback:
    draft = drafts.Feedback()
    _tags.read_status_error(named, faults)
    draft.offer_id = _tags.read_offer_bare(named, faults)
    draft.seller, draft.buyer = _tags.read_parties(named, faults, event.pubkey)
    draft.status = "error"
    draft.reason_code = None
    draft.reason_detail = None
    draft.follow_up_id = None
    draft.job = None
    draft.award_id = None
    draft.content_id = None
    draft.content_commitment = None
    draft.private = False
    draft.content = event.content
    return freeze(draft, Feedback)


def encode_mobee_dvm_feedback(
    message: Feedback, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["status", "error"])
    tags.append(["e", message.offer_id])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, message.content


MOBEE_DVM_FEEDBACK = Layout(
    cls=Feedback,
    decode=decode_mobee_dvm_feedback,
    encode=encode_mobee_dvm_feedback,
    tags=(_tags.STATUS_ERROR, _tags.OFFER_BARE, _tags.PARTIES),
    content=values.ANY_TEXT,
    content_field="content",
)


def decode_mobee_dvm_receipt(event: Event, named: Named, faults: Faults) -> Receipt:
    draft = drafts.Receipt()
    draft.job_hash = _tags.read_job_hash(named, faults)
    draft.amount = _tags.read_amount(named, faults)
    draft.offer_id = _tags.read_offer_root(named, faults)
    draft.result_id = _tags.read_result(named, faults)
    draft.buyer, draft.seller = _tags.read_parties(named, faults, event.pubkey)
    draft.mint = _tags.read_mint(named, faults)
    draft.seller_sig = _tags.read_sig_seller(named, faults)
    draft.buyer_sig = _tags.read_sig_buyer(named, faults)
    draft.delivery_hash, draft.delivery_kind = _tags.read_paid_commit_group(named, faults)
    draft.execution = _tags.read_execution_group(named, faults)
    draft.creq_hash = None
    draft.job = None
    draft.usage = None
    draft.private = False
    return freeze(draft, Receipt)


def encode_mobee_dvm_receipt(
    message: Receipt, namespace: str, version: str
) -> tuple[list[Tag], str]:
    tags: list[Tag] = []
    tags.append(["job-hash", message.job_hash])
    tags.append(["amount", str(message.amount), "sat"])
    tags.append(["e", message.offer_id, "", "root"])
    tags.append(["e", message.result_id, "", "reply"])
    tags.append(["p", message.buyer])
    tags.append(["p", message.seller])
    tags.append(["mint", message.mint])
    tags.append(["sig", "seller", message.seller_sig])
    tags.append(["sig", "buyer", message.buyer_sig])
    if message.delivery_hash is not None:
        tags.append(["delivery_integrity_hash", message.delivery_hash])
    if message.delivery_kind is not None:
        tags.append(["delivery_kind", message.delivery_kind])
    tags.append(["t", namespace])
    tags.append(["v", version])
    return tags, ""


MOBEE_DVM_RECEIPT = Layout(
    cls=Receipt,
    decode=decode_mobee_dvm_receipt,
    encode=encode_mobee_dvm_receipt,
    tags=(
        _tags.JOB_HASH,
        _tags.AMOUNT,
        _tags.OFFER_ROOT,
        _tags.RESULT,
        _tags.PARTIES,
        _tags.MINT,
        _tags.SIG_SELLER,
        _tags.SIG_BUYER,
        _tags.DELIVERY_COMMIT,
        _tags.DELIVERY_KIND_FORK,
        _tags.HARNESS,
        _tags.USAGE_TRANSPORT,
        _tags.METADATA_TRUST,
        _tags.WALL_TIME,
        _tags.MODEL,
        _tags.TOKENS_TOTAL,
        _tags.TOKENS_INPUT,
        _tags.TOKENS_OUTPUT,
        _tags.TOKENS_REASONING,
        _tags.TOKENS_CACHE_READ,
        _tags.TOKENS_CACHE_WRITE,
        _tags.COST,
    ),
    always=(_tags.DELIVERY_COMMIT, _tags.DELIVERY_KIND_FORK),
)
