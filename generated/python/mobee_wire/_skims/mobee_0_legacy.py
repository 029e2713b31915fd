# Written by `make generate` from schemas/. Do not edit.
"""The messages of mobee-0-legacy, read in one pass if their tags stand as writers emit
them. None leaves the event to the decoder, which takes any order and explains faults.
"""

from typing import Literal, cast

from .. import _values as values
from .._messages import (
    AwardOrAccept,
    Claim,
    Contribution,
    Execution,
    Feedback,
    GitTarget,
    Heartbeat,
    Offer,
    Receipt,
    Result,
    new_award_or_accept,
    new_claim,
    new_contribution,
    new_execution,
    new_feedback,
    new_git_target,
    new_heartbeat,
    new_offer,
    new_receipt,
    new_result,
)
from .._runtime import Event


def skim_offer(event: Event) -> Offer | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 4]:
        case [
            ["i", task],
            ["output", output],
            ["amount", amount_text, "sat"],
            ["param", "deadline", deadline_text],
        ] if values.is_u64(amount_text) and values.is_u64(deadline_text):
            amount = int(amount_text)
            deadline = int(deadline_text)
            at += 4
        case _:
            return None
    agent: str | None
    match tags[at]:
        case ["param", "agent", agent]:
            at += 1
        case _:
            agent = None
    seller: str | None
    match tags[at]:
        case ["p", seller] if values.is_event_id(seller):
            at += 1
        case _:
            seller = None
    match tags[at : at + 2]:
        case [["t", "mobee"], ["v", "0"]]:
            at += 2
        case _:
            return None
    delivery: GitTarget | None
    match tags[at : at + 3]:
        case [["delivery", "git"], ["repo", repo], ["branch", branch]] if (
            repo != "" and values.is_branch(branch)
        ):
            at += 3
            delivery = new_git_target(repo=repo, branch=branch)
        case _:
            delivery = None
    contribution: Contribution | None
    match tags[at : at + 4]:
        case [
            ["job-class", "contribution"],
            ["target-repo", owner, clone_url],
            ["base", base_branch, base_oid],
            ["accepts", *accepts_list],
        ] if (
            accepts_list
            and "fork" in accepts_list
            and all(text != "" for text in accepts_list)
            and clone_url != ""
            and values.is_branch(base_branch)
            and len(owner) == 64
            and len(base_oid) == 40
            and values.is_hex(f"{owner}{base_oid}")
        ):
            accepts = tuple(accepts_list)
            at += 4
            contribution = new_contribution(
                owner=owner,
                clone_url=clone_url,
                base_branch=base_branch,
                base_oid=base_oid,
                accepts=accepts,
            )
        case _:
            contribution = None
    if at != len(event.tags):
        return None
    return new_offer(
        task=task,
        output=output,
        amount=amount,
        deadline=deadline,
        agent=agent,
        seller=seller,
        delivery=delivery,
        contribution=contribution,
    )


def skim_claim(event: Event) -> Claim | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 5]:
        case [
            ["status", "processing"],
            ["e", offer_id],
            ["p", buyer],
            ["p", seller],
            ["creq", creq],
        ] if (
            seller == event.pubkey
            and values.is_payment_request(creq)
            and len(offer_id) == 64
            and len(buyer) == 64
            and len(seller) == 64
            and values.is_hex(f"{offer_id}{buyer}{seller}")
        ):
            at += 5
        case _:
            return None
    agents: tuple[str, ...]
    match tags[at]:
        case ["mobee_agent", *agents_list] if agents_list and all(
            text != "" for text in agents_list
        ):
            agents = tuple(agents_list)
            at += 1
        case _:
            agents = ()
    match tags[at : at + 2]:
        case [["t", "mobee"], ["v", "0"]]:
            at += 2
        case _:
            return None
    if at != len(event.tags):
        return None
    return new_claim(offer_id=offer_id, seller=seller, buyer=buyer, creq=creq, agents=agents)


def skim_award_or_accept(event: Event) -> AwardOrAccept | None:
    match event.tags:
        case [
            ["status", "accepted"],
            ["e", offer_id, "", "root"],
            ["e", claim_id],
            ["p", buyer],
            ["p", seller],
            ["t", "mobee"],
            ["v", "0"],
        ] if (
            buyer == event.pubkey
            and len(offer_id) == 64
            and len(claim_id) == 64
            and len(buyer) == 64
            and len(seller) == 64
            and values.is_hex(f"{offer_id}{claim_id}{buyer}{seller}")
        ):
            return new_award_or_accept(
                offer_id=offer_id, claim_id=claim_id, buyer=buyer, seller=seller
            )
    return None


def skim_result(event: Event) -> Result | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 10]:
        case [
            ["e", offer_id, "", "root"],
            ["p", buyer],
            ["delivery", "git"],
            ["output", output],
            ["commit", commit],
            ["repo", repo],
            ["branch", branch],
            ["amount", amount_text, "sat"],
            ["job-hash", job_hash],
            ["sig", "seller", seller_sig],
        ] if (
            values.is_commit(commit)
            and repo != ""
            and values.is_branch(branch)
            and values.is_u64(amount_text)
            and len(offer_id) == 64
            and len(buyer) == 64
            and len(job_hash) == 64
            and len(seller_sig) == 128
            and values.is_hex(f"{offer_id}{buyer}{job_hash}{seller_sig}")
        ):
            amount = int(amount_text)
            at += 10
        case _:
            return None
    execution: Execution | None
    match tags[at : at + 4]:
        case [
            ["harness", harness],
            ["usage_transport", usage_transport],
            ["metadata_trust", "seller-claimed"],
            ["wall_time", wall_time_ms_text, "ms"],
        ] if harness != "" and usage_transport != "" and values.is_u64(wall_time_ms_text):
            wall_time_ms = int(wall_time_ms_text)
            at += 4
            model: str | None
            match tags[at]:
                case ["model", model] if model != "":
                    at += 1
                case _:
                    model = None
            total_tokens: int | None
            match tags[at]:
                case ["tokens", total_tokens_text, "total"] if values.is_u64(total_tokens_text):
                    total_tokens = int(total_tokens_text)
                    at += 1
                case _:
                    total_tokens = None
            input_tokens: int | None
            match tags[at]:
                case ["tokens", input_tokens_text, "input"] if values.is_u64(input_tokens_text):
                    input_tokens = int(input_tokens_text)
                    at += 1
                case _:
                    input_tokens = None
            output_tokens: int | None
            match tags[at]:
                case ["tokens", output_tokens_text, "output"] if values.is_u64(output_tokens_text):
                    output_tokens = int(output_tokens_text)
                    at += 1
                case _:
                    output_tokens = None
            reasoning_tokens: int | None
            match tags[at]:
                case ["tokens", reasoning_tokens_text, "reasoning"] if values.is_u64(
                    reasoning_tokens_text
                ):
                    reasoning_tokens = int(reasoning_tokens_text)
                    at += 1
                case _:
                    reasoning_tokens = None
            cache_read_tokens: int | None
            match tags[at]:
                case ["tokens", cache_read_tokens_text, "cache_read"] if values.is_u64(
                    cache_read_tokens_text
                ):
                    cache_read_tokens = int(cache_read_tokens_text)
                    at += 1
                case _:
                    cache_read_tokens = None
            cache_write_tokens: int | None
            match tags[at]:
                case ["tokens", cache_write_tokens_text, "cache_write"] if values.is_u64(
                    cache_write_tokens_text
                ):
                    cache_write_tokens = int(cache_write_tokens_text)
                    at += 1
                case _:
                    cache_write_tokens = None
            cost_usd: str | None
            cost_basis: Literal["harness-reported-usd", "harness-reported-notional"] | None
            match tags[at]:
                case ["cost", cost_usd, "usd", cost_basis_text] if values.is_decimal(
                    cost_usd
                ) and cost_basis_text in ("harness-reported-usd", "harness-reported-notional"):
                    cost_basis = cast(
                        "Literal['harness-reported-usd', 'harness-reported-notional']",
                        cost_basis_text,
                    )
                    at += 1
                case _:
                    cost_usd = None
                    cost_basis = None
            execution = new_execution(
                harness=harness,
                usage_transport=usage_transport,
                wall_time_ms=wall_time_ms,
                model=model,
                total_tokens=total_tokens,
                input_tokens=input_tokens,
                output_tokens=output_tokens,
                reasoning_tokens=reasoning_tokens,
                cache_read_tokens=cache_read_tokens,
                cache_write_tokens=cache_write_tokens,
                cost_usd=cost_usd,
                cost_basis=cost_basis,
            )
        case _:
            execution = None
    match tags[at : at + 2]:
        case [["t", "mobee"], ["v", "0"]]:
            at += 2
        case _:
            return None
    contribution: Contribution | None
    match tags[at : at + 4]:
        case [
            ["job-class", "contribution"],
            ["target-repo", owner, clone_url],
            ["base", base_branch, base_oid],
            ["accepts", *accepts_list],
        ] if (
            accepts_list
            and "fork" in accepts_list
            and all(text != "" for text in accepts_list)
            and clone_url != ""
            and values.is_branch(base_branch)
            and len(owner) == 64
            and len(base_oid) == 40
            and values.is_hex(f"{owner}{base_oid}")
        ):
            accepts = tuple(accepts_list)
            at += 4
            has_contribution = True
            contribution = new_contribution(
                owner=owner,
                clone_url=clone_url,
                base_branch=base_branch,
                base_oid=base_oid,
                accepts=accepts,
            )
        case _:
            has_contribution = False
            contribution = None
    contribution_sig: str | None
    match tags[at]:
        case ["sig", "seller-contribution", contribution_sig] if values.is_signature(
            contribution_sig
        ):
            at += 1
            has_contribution_sig = True
        case _:
            has_contribution_sig = False
            contribution_sig = None
    if at != len(event.tags):
        return None
    if has_contribution and not has_contribution_sig:
        return None
    if not has_contribution and has_contribution_sig:
        return None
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


def skim_feedback(event: Event) -> Feedback | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 4]:
        case [["status", status_text], ["e", offer_id], ["p", buyer], ["p", seller]] if (
            seller == event.pubkey
            and values.is_feedback_status(status_text)
            and len(offer_id) == 64
            and len(buyer) == 64
            and len(seller) == 64
            and values.is_hex(f"{offer_id}{buyer}{seller}")
        ):
            status = cast("Literal['error', 'refusal', 'claim_released', 'progress']", status_text)
            at += 4
        case _:
            return None
    reason_code: str | None = None
    match tags[at : at + 2]:
        case [["t", "mobee"], ["v", "0"]]:
            at += 2
        case _:
            return None
    if at != len(event.tags):
        return None
    return new_feedback(
        status=status,
        offer_id=offer_id,
        seller=seller,
        buyer=buyer,
        reason_code=reason_code,
        content=event.content,
    )


def skim_receipt(event: Event) -> Receipt | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 9]:
        case [
            ["job-hash", job_hash],
            ["amount", amount_text, "sat"],
            ["e", offer_id, "", "root"],
            ["e", result_id, "", "reply"],
            ["p", buyer],
            ["p", seller],
            ["mint", mint],
            ["sig", "seller", seller_sig],
            ["sig", "buyer", buyer_sig],
        ] if (
            buyer == event.pubkey
            and values.is_u64(amount_text)
            and values.is_normal_mint_url(mint)
            and len(job_hash) == 64
            and len(offer_id) == 64
            and len(result_id) == 64
            and len(buyer) == 64
            and len(seller) == 64
            and len(seller_sig) == 128
            and len(buyer_sig) == 128
            and values.is_hex(
                f"{job_hash}{offer_id}{result_id}{buyer}{seller}{seller_sig}{buyer_sig}"
            )
        ):
            amount = int(amount_text)
            at += 9
        case _:
            return None
    creq_hash: str | None
    match tags[at]:
        case ["creq-hash", creq_hash] if values.is_event_id(creq_hash):
            at += 1
        case _:
            creq_hash = None
    delivery_hash: str | None
    delivery_kind: Literal["fork"] | None
    match tags[at : at + 2]:
        case [
            ["delivery_integrity_hash", delivery_hash],
            ["delivery_kind", delivery_kind_text],
        ] if values.is_commit(delivery_hash) and delivery_kind_text == "fork":
            delivery_kind = cast("Literal['fork']", delivery_kind_text)
            at += 2
        case _:
            delivery_hash = None
            delivery_kind = None
    execution: Execution | None = None
    match tags[at : at + 2]:
        case [["t", "mobee"], ["v", "0"]]:
            at += 2
        case _:
            return None
    if at != len(event.tags):
        return None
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
        creq_hash=creq_hash,
        delivery_hash=delivery_hash,
        delivery_kind=delivery_kind,
        execution=execution,
    )


def skim_heartbeat(event: Event) -> Heartbeat | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 2]:
        case [["d", "mobee-seller"], ["t", "mobee"]]:
            at += 2
        case _:
            return None
    match tags[at : at + 4]:
        case [
            ["accepting", accepting_text],
            ["queue_depth", queue_depth_text],
            ["rate", rate_text],
            ["protocol_versions", "0"],
        ] if (
            accepting_text in ("y", "n")
            and values.is_u32(queue_depth_text)
            and values.is_u64(rate_text)
        ):
            accepting = accepting_text == "y"
            queue_depth = int(queue_depth_text)
            rate = int(rate_text)
            at += 4
        case _:
            return None
    agents: tuple[str, ...]
    match tags[at]:
        case ["mobee_agent", *agents_list] if agents_list and all(
            text != "" for text in agents_list
        ):
            agents = tuple(agents_list)
            at += 1
        case _:
            agents = ()
    if at != len(event.tags):
        return None
    return new_heartbeat(accepting=accepting, queue_depth=queue_depth, rate=rate, agents=agents)
