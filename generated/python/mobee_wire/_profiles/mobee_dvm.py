# Written by `make generate` from schemas/. Do not edit.
"""The codecs of mobee-dvm. The earliest market, on the kinds of NIP-90. Sellers work on
claiming, so there is no award.
"""

from .. import _tags
from .._messages import (
    Accept,
    Claim,
    Feedback,
    Offer,
    Receipt,
    Result,
    new_accept,
    new_claim,
    new_feedback,
    new_offer,
    new_receipt,
    new_result,
)
from .._runtime import (
    Codec,
    Event,
    Faults,
    Named,
    RuleFault,
    Selector,
    Tag,
)
from .._skims import mobee_dvm as skims


def decode_offer(event: Event, named: Named, faults: Faults) -> Offer:
    task = _tags.read_task(named, faults)
    output = _tags.read_output(named, faults)
    amount = _tags.read_amount(named, faults)
    deadline = _tags.read_deadline(named, faults)
    mint = _tags.read_mint(named, faults)
    seller = _tags.read_optional_seller(named, faults)
    _tags.read_mobee_0_namespace(named, faults)
    _tags.read_maxplayer_1_version(named, faults)
    delivery = _tags.read_git_target_group(named, faults)
    contribution = _tags.read_contribution_group(named, faults)
    return new_offer(
        task=task,
        output=output,
        amount=amount,
        deadline=deadline,
        mint=mint,
        seller=seller,
        delivery=delivery,
        contribution=contribution,
    )


def encode_offer(message: Offer) -> tuple[list[Tag], str]:
    tags = [
        ["i", message.task],
        ["output", message.output],
        ["amount", str(message.amount), "sat"],
        ["param", "deadline", str(message.deadline)],
    ]
    if message.mint is not None:
        tags.append(["mint", message.mint])
    if message.seller is not None:
        tags.append(["p", message.seller])
    tags.append(["t", "mobee"])
    tags.append(["v", "1"])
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


def decode_claim(event: Event, named: Named, faults: Faults) -> Claim:
    _tags.read_status_processing(named, faults)
    offer_id = _tags.read_offer_bare(named, faults)
    seller, buyer = _tags.read_parties(named, faults, event.pubkey)
    _tags.read_mobee_0_namespace(named, faults)
    _tags.read_maxplayer_1_version(named, faults)
    return new_claim(offer_id=offer_id, seller=seller, buyer=buyer)


def encode_claim(message: Claim) -> tuple[list[Tag], str]:
    tags = [
        ["status", "processing"],
        ["e", message.offer_id],
        ["p", message.buyer],
        ["p", message.seller],
        ["t", "mobee"],
        ["v", "1"],
    ]
    return tags, ""


def decode_result(event: Event, named: Named, faults: Faults) -> Result:
    offer_id = _tags.read_offer_root(named, faults)
    buyer = _tags.read_buyer(named, faults)
    _tags.read_delivery_git(named, faults)
    output = _tags.read_output(named, faults)
    commit = _tags.read_commit(named, faults)
    repo = _tags.read_repo(named, faults)
    branch = _tags.read_branch(named, faults)
    amount = _tags.read_amount(named, faults)
    job_hash = _tags.read_job_hash(named, faults)
    seller_sig = _tags.read_sig_seller(named, faults)
    execution = _tags.read_execution_group(named, faults)
    _tags.read_mobee_0_namespace(named, faults)
    _tags.read_maxplayer_1_version(named, faults)
    contribution = _tags.read_contribution_group(named, faults)
    contribution_sig = _tags.read_sig_contribution(named, faults)
    if "job-class" in named and not any(
        len(tag) >= 2 and tag[1] == "seller-contribution" for tag in named.get("sig", ())
    ):
        faults.append(
            RuleFault(
                "A result that echoes a contribution signs it, and no other result does.",
                Selector(
                    '["sig", "seller-contribution"]', ((0, "sig"), (1, "seller-contribution")), 2
                ),
                wanted=True,
                when=Selector('["job-class"]', ((0, "job-class"),), 1),
            )
        )
    if "job-class" not in named and any(
        len(tag) >= 2 and tag[1] == "seller-contribution" for tag in named.get("sig", ())
    ):
        faults.append(
            RuleFault(
                "A result that echoes a contribution signs it, and no other result does.",
                Selector(
                    '["sig", "seller-contribution"]', ((0, "sig"), (1, "seller-contribution")), 2
                ),
                wanted=False,
                when=Selector('["job-class"]', ((0, "job-class"),), 1),
            )
        )
    return new_result(
        offer_id=offer_id,
        buyer=buyer,
        output=output,
        commit=commit,
        repo=repo,
        branch=branch,
        amount=amount,
        job_hash=job_hash,
        seller_sig=seller_sig,
        execution=execution,
        contribution=contribution,
        contribution_sig=contribution_sig,
    )


def encode_result(message: Result) -> tuple[list[Tag], str]:
    tags = [
        ["e", message.offer_id, "", "root"],
        ["p", message.buyer],
        ["delivery", "git"],
        ["output", message.output],
    ]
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
    tags.append(["t", "mobee"])
    tags.append(["v", "1"])
    if message.contribution is not None:
        tags.append(["job-class", "contribution"])
        tags.append(["target-repo", message.contribution.owner, message.contribution.clone_url])
        tags.append(["base", message.contribution.base_branch, message.contribution.base_oid])
        tags.append(["accepts", *message.contribution.accepts])
    if message.contribution_sig is not None:
        tags.append(["sig", "seller-contribution", message.contribution_sig])
    if message.commit is not None:
        return tags, f"delivery commit {message.commit}"
    return tags, ""


def decode_accept(event: Event, named: Named, faults: Faults) -> Accept:
    _tags.read_status_accepted(named, faults)
    offer_id = _tags.read_offer_root(named, faults)
    claim_id = _tags.read_claim(named, faults)
    buyer, seller = _tags.read_parties(named, faults, event.pubkey)
    _tags.read_mobee_0_namespace(named, faults)
    _tags.read_maxplayer_1_version(named, faults)
    return new_accept(offer_id=offer_id, claim_id=claim_id, buyer=buyer, seller=seller)


def encode_accept(message: Accept) -> tuple[list[Tag], str]:
    tags = [
        ["status", "accepted"],
        ["e", message.offer_id, "", "root"],
        ["e", message.claim_id],
        ["p", message.buyer],
        ["p", message.seller],
        ["t", "mobee"],
        ["v", "1"],
    ]
    return tags, ""


def decode_feedback(event: Event, named: Named, faults: Faults) -> Feedback:
    _tags.read_status_error(named, faults)
    offer_id = _tags.read_offer_bare(named, faults)
    seller, buyer = _tags.read_parties(named, faults, event.pubkey)
    _tags.read_mobee_0_namespace(named, faults)
    _tags.read_maxplayer_1_version(named, faults)
    return new_feedback(offer_id=offer_id, seller=seller, buyer=buyer, content=event.content)


def encode_feedback(message: Feedback) -> tuple[list[Tag], str]:
    tags = [
        ["status", "error"],
        ["e", message.offer_id],
        ["p", message.buyer],
        ["p", message.seller],
        ["t", "mobee"],
        ["v", "1"],
    ]
    return tags, message.content


def decode_receipt(event: Event, named: Named, faults: Faults) -> Receipt:
    job_hash = _tags.read_job_hash(named, faults)
    amount = _tags.read_amount(named, faults)
    offer_id = _tags.read_offer_root(named, faults)
    result_id = _tags.read_result(named, faults)
    buyer, seller = _tags.read_parties(named, faults, event.pubkey)
    mint = _tags.read_mint(named, faults)
    seller_sig = _tags.read_sig_seller(named, faults)
    buyer_sig = _tags.read_sig_buyer(named, faults)
    delivery_hash, delivery_kind = _tags.read_paid_commit_group(named, faults)
    execution = _tags.read_execution_group(named, faults)
    _tags.read_mobee_0_namespace(named, faults)
    _tags.read_maxplayer_1_version(named, faults)
    return new_receipt(
        job_hash=job_hash,
        amount=amount,
        offer_id=offer_id,
        result_id=result_id,
        buyer=buyer,
        seller=seller,
        mint=mint,
        seller_sig=seller_sig,
        buyer_sig=buyer_sig,
        delivery_hash=delivery_hash,
        delivery_kind=delivery_kind,
        execution=execution,
    )


def encode_receipt(message: Receipt) -> tuple[list[Tag], str]:
    tags = [
        ["job-hash", message.job_hash],
        ["amount", str(message.amount), "sat"],
        ["e", message.offer_id, "", "root"],
        ["e", message.result_id, "", "reply"],
        ["p", message.buyer],
        ["p", message.seller],
        ["mint", message.mint],
        ["sig", "seller", message.seller_sig],
        ["sig", "buyer", message.buyer_sig],
    ]
    if message.delivery_hash is not None:
        tags.append(["delivery_integrity_hash", message.delivery_hash])
    if message.delivery_kind is not None:
        tags.append(["delivery_kind", message.delivery_kind])
    tags.append(["t", "mobee"])
    tags.append(["v", "1"])
    return tags, ""


CODECS = (
    Codec(
        name="offer",
        profile="mobee-dvm",
        kind=5109,
        author="buyer",
        cls=Offer,
        decode=decode_offer,
        skim=skims.skim_offer,
        encode=encode_offer,
        layout=(
            _tags.TASK,
            _tags.OUTPUT,
            _tags.AMOUNT,
            _tags.DEADLINE,
            _tags.MINT,
            _tags.OPTIONAL_SELLER,
            _tags.MOBEE_0_NAMESPACE,
            _tags.MAXPLAYER_1_VERSION,
            _tags.DELIVERY_GIT,
            _tags.REPO,
            _tags.BRANCH,
            _tags.JOB_CLASS,
            _tags.TARGET_REPO,
            _tags.BASE,
            _tags.ACCEPTS,
        ),
        shared_with="NIP-90",
    ),
    Codec(
        name="claim",
        profile="mobee-dvm",
        kind=7000,
        author="seller",
        cls=Claim,
        decode=decode_claim,
        skim=skims.skim_claim,
        encode=encode_claim,
        layout=(
            _tags.STATUS_PROCESSING,
            _tags.OFFER_BARE,
            _tags.PARTIES,
            _tags.MOBEE_0_NAMESPACE,
            _tags.MAXPLAYER_1_VERSION,
        ),
        marker=Selector('["status", "processing"]', ((0, "status"), (1, "processing")), 2),
        shared_with="NIP-90",
    ),
    Codec(
        name="result",
        profile="mobee-dvm",
        kind=6109,
        author="seller",
        cls=Result,
        decode=decode_result,
        skim=skims.skim_result,
        encode=encode_result,
        layout=(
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
            _tags.MOBEE_0_NAMESPACE,
            _tags.MAXPLAYER_1_VERSION,
            _tags.JOB_CLASS,
            _tags.TARGET_REPO,
            _tags.BASE,
            _tags.ACCEPTS,
            _tags.SIG_CONTRIBUTION,
        ),
        shared_with="NIP-90",
    ),
    Codec(
        name="accept",
        profile="mobee-dvm",
        kind=7000,
        author="buyer",
        cls=Accept,
        decode=decode_accept,
        skim=skims.skim_accept,
        encode=encode_accept,
        layout=(
            _tags.STATUS_ACCEPTED,
            _tags.OFFER_ROOT,
            _tags.CLAIM,
            _tags.PARTIES,
            _tags.MOBEE_0_NAMESPACE,
            _tags.MAXPLAYER_1_VERSION,
        ),
        marker=Selector('["status", "accepted"]', ((0, "status"), (1, "accepted")), 2),
        shared_with="NIP-90",
    ),
    Codec(
        name="feedback",
        profile="mobee-dvm",
        kind=7000,
        author="seller",
        cls=Feedback,
        decode=decode_feedback,
        skim=skims.skim_feedback,
        encode=encode_feedback,
        layout=(
            _tags.STATUS_ERROR,
            _tags.OFFER_BARE,
            _tags.PARTIES,
            _tags.MOBEE_0_NAMESPACE,
            _tags.MAXPLAYER_1_VERSION,
        ),
        marker=Selector('["status", "error"]', ((0, "status"), (1, "error")), 2),
        shared_with="NIP-90",
    ),
    Codec(
        name="receipt",
        profile="mobee-dvm",
        kind=3400,
        author="buyer",
        cls=Receipt,
        decode=decode_receipt,
        skim=skims.skim_receipt,
        encode=encode_receipt,
        layout=(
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
            _tags.MOBEE_0_NAMESPACE,
            _tags.MAXPLAYER_1_VERSION,
        ),
        always=(_tags.DELIVERY_COMMIT, _tags.DELIVERY_KIND_FORK),
    ),
)
