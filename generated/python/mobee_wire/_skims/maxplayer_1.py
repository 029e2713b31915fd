# Written by `make generate` from schemas/. Do not edit.
"""The messages of maxplayer-1, read in one pass if their tags stand as writers emit them.
None leaves the event to the decoder, which takes any order and explains faults.
"""

from typing import Literal, cast

from .. import _values as values
from .._messages import (
    Accept,
    Award,
    Claim,
    Contribution,
    Execution,
    Feedback,
    GitTarget,
    HarnessModel,
    Heartbeat,
    Offer,
    Receipt,
    Reject,
    Result,
    new_accept,
    new_award,
    new_claim,
    new_contribution,
    new_execution,
    new_feedback,
    new_git_target,
    new_heartbeat,
    new_offer,
    new_receipt,
    new_reject,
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
    accepts_delivery: tuple[str, ...]
    match tags[at]:
        case ["param", "accepts-delivery", *accepts_delivery_list] if accepts_delivery_list and all(
            text != "" for text in accepts_delivery_list
        ):
            accepts_delivery = tuple(accepts_delivery_list)
            at += 1
        case _:
            accepts_delivery = ()
    free: bool
    match tags[at]:
        case ["param", "payment", "none"]:
            free = True
            at += 1
            has_free = True
        case _:
            has_free = False
            free = False
    seller: str | None
    match tags[at]:
        case ["p", seller] if values.is_event_id(seller):
            at += 1
        case _:
            seller = None
    match tags[at : at + 2]:
        case [["t", "maxplayer"], ["v", "1"]]:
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
    if has_free and amount_text != "0":
        return None
    return new_offer(
        task=task,
        output=output,
        amount=amount,
        deadline=deadline,
        agent=agent,
        accepts_delivery=accepts_delivery,
        free=free,
        seller=seller,
        delivery=delivery,
        contribution=contribution,
    )


def skim_claim(event: Event) -> Claim | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 4]:
        case [
            ["status", "processing"],
            ["e", offer_id, "", "root"],
            ["p", buyer],
            ["p", seller],
        ] if (
            seller == event.pubkey
            and len(offer_id) == 64
            and len(buyer) == 64
            and len(seller) == 64
            and values.is_hex(f"{offer_id}{buyer}{seller}")
        ):
            at += 4
        case _:
            return None
    creq: str | None
    match tags[at]:
        case ["creq", creq] if values.is_payment_request(creq):
            at += 1
            has_creq = True
        case _:
            has_creq = False
            creq = None
    free: bool
    match tags[at]:
        case ["payment", "none"]:
            free = True
            at += 1
            has_free = True
        case _:
            has_free = False
            free = False
    agents: tuple[str, ...]
    match tags[at]:
        case ["agents", *agents_list] if agents_list and all(text != "" for text in agents_list):
            agents = tuple(agents_list)
            at += 1
        case _:
            agents = ()
    agents_6: tuple[str, ...] = ()
    harness_families: tuple[str, ...]
    match tags[at]:
        case ["harness_family", *harness_families_list] if harness_families_list and all(
            text != "" for text in harness_families_list
        ):
            harness_families = tuple(harness_families_list)
            at += 1
        case _:
            harness_families = ()
    capabilities: tuple[str, ...]
    match tags[at]:
        case ["capabilities", *capabilities_list] if capabilities_list and all(
            text != "" for text in capabilities_list
        ):
            capabilities = tuple(capabilities_list)
            at += 1
        case _:
            capabilities = ()
    harness_models: tuple[HarnessModel, ...] = ()
    match tags[at : at + 2]:
        case [["t", "maxplayer"], ["v", "1"]]:
            at += 2
        case _:
            return None
    if at != len(event.tags):
        return None
    if has_free and has_creq:
        return None
    if not has_free and not has_creq:
        return None
    return new_claim(
        offer_id=offer_id,
        seller=seller,
        buyer=buyer,
        creq=creq,
        free=free,
        agents=agents or agents_6,
        harness_families=harness_families,
        capabilities=capabilities,
        harness_models=harness_models,
    )


def skim_award(event: Event) -> Award | None:
    match event.tags:
        case [
            ["status", "accepted"],
            ["e", offer_id, "", "root"],
            ["e", claim_id],
            ["p", buyer],
            ["p", seller],
            ["t", "maxplayer"],
            ["v", "1"],
        ] if (
            buyer == event.pubkey
            and len(offer_id) == 64
            and len(claim_id) == 64
            and len(buyer) == 64
            and len(seller) == 64
            and values.is_hex(f"{offer_id}{claim_id}{buyer}{seller}")
        ):
            return new_award(offer_id=offer_id, claim_id=claim_id, buyer=buyer, seller=seller)
    return None


def skim_result(event: Event) -> Result | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 4]:
        case [
            ["e", offer_id, "", "root"],
            ["p", buyer],
            ["delivery", delivery_text],
            ["output", output],
        ] if (
            delivery_text in ("git", "inline")
            and len(offer_id) == 64
            and len(buyer) == 64
            and values.is_hex(f"{offer_id}{buyer}")
        ):
            delivery = cast("Literal['git', 'inline']", delivery_text)
            at += 4
        case _:
            return None
    commit: str | None
    match tags[at]:
        case ["commit", commit] if values.is_commit(commit):
            at += 1
            has_commit = True
        case _:
            has_commit = False
            commit = None
    repo: str | None
    match tags[at]:
        case ["repo", repo] if repo != "":
            at += 1
            has_repo = True
        case _:
            has_repo = False
            repo = None
    branch: str | None
    match tags[at]:
        case ["branch", branch] if values.is_branch(branch):
            at += 1
            has_branch = True
        case _:
            has_branch = False
            branch = None
    match tags[at : at + 3]:
        case [
            ["amount", amount_text, "sat"],
            ["job-hash", job_hash],
            ["sig", "seller", seller_sig],
        ] if (
            values.is_u64(amount_text)
            and len(job_hash) == 64
            and len(seller_sig) == 128
            and values.is_hex(f"{job_hash}{seller_sig}")
        ):
            amount = int(amount_text)
            at += 3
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
        case [["t", "maxplayer"], ["v", "1"]]:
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
    if delivery_text == "git" and not has_commit:
        return None
    if delivery_text == "git" and not has_repo:
        return None
    if delivery_text == "git" and not has_branch:
        return None
    if delivery_text == "inline" and has_commit:
        return None
    if delivery_text == "inline" and has_repo:
        return None
    if delivery_text == "inline" and has_branch:
        return None
    if delivery_text == "inline" and has_contribution:
        return None
    return new_result(
        offer_id=offer_id,
        buyer=buyer,
        delivery=delivery,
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
        answer=event.content if commit is None else None,
    )


def skim_accept(event: Event) -> Accept | None:
    match event.tags:
        case [
            ["status", "accepted"],
            ["e", offer_id, "", "root"],
            ["e", claim_id],
            ["p", buyer],
            ["p", seller],
            ["t", "maxplayer"],
            ["v", "1"],
        ] if (
            buyer == event.pubkey
            and len(offer_id) == 64
            and len(claim_id) == 64
            and len(buyer) == 64
            and len(seller) == 64
            and values.is_hex(f"{offer_id}{claim_id}{buyer}{seller}")
        ):
            return new_accept(offer_id=offer_id, claim_id=claim_id, buyer=buyer, seller=seller)
    return None


def skim_reject(event: Event) -> Reject | None:
    match event.tags:
        case [
            ["status", "rejected"],
            ["e", offer_id, "", "root"],
            ["e", result_id, "", "reply"],
            ["p", seller],
            ["commit", commit],
            ["reason_code", reason_code_text],
            ["t", "maxplayer"],
            ["v", "1"],
        ] if (
            values.is_commit(commit)
            and values.is_reject_code(reason_code_text)
            and len(offer_id) == 64
            and len(result_id) == 64
            and len(seller) == 64
            and values.is_hex(f"{offer_id}{result_id}{seller}")
        ):
            reason_code = cast(
                Literal[
                    "verify_not_descendant",
                    "verify_tip_mismatch",
                    "verify_content_refused",
                    "verify_no_sentinel",
                    "verify_reserved_path",
                    "verify_attestation_missing",
                    "verify_attestation_mismatch",
                    "checks_failed",
                ],
                reason_code_text,
            )
            return new_reject(
                offer_id=offer_id,
                result_id=result_id,
                seller=seller,
                commit=commit,
                reason_code=reason_code,
                content=event.content,
            )
    return None


def skim_feedback(event: Event) -> Feedback | None:
    tags, at = [*event.tags, []], 0
    match tags[at : at + 4]:
        case [
            ["status", status_text],
            ["e", offer_id, "", "root"],
            ["p", buyer],
            ["p", seller],
        ] if (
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
    reason_code: str | None
    match tags[at]:
        case ["reason_code", reason_code] if reason_code != "":
            at += 1
        case _:
            reason_code = None
    match tags[at : at + 2]:
        case [["t", "maxplayer"], ["v", "1"]]:
            at += 2
        case _:
            return None
    reason_detail: str | None
    match tags[at]:
        case ["reason_detail", reason_detail] if reason_detail != "":
            at += 1
        case _:
            reason_detail = None
    if at != len(event.tags):
        return None
    return new_feedback(
        status=status,
        offer_id=offer_id,
        seller=seller,
        buyer=buyer,
        reason_code=reason_code,
        reason_detail=reason_detail,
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
    delivery_kind: Literal["fork", "inline"] | None
    match tags[at : at + 2]:
        case [
            ["delivery_integrity_hash", delivery_hash],
            ["delivery_kind", delivery_kind_text],
        ] if values.is_commit(delivery_hash) and delivery_kind_text in ("fork", "inline"):
            delivery_kind = cast("Literal['fork', 'inline']", delivery_kind_text)
            at += 2
        case _:
            delivery_hash = None
            delivery_kind = None
    execution: Execution | None = None
    match tags[at : at + 2]:
        case [["t", "maxplayer"], ["v", "1"]]:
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
    match tags[at : at + 6]:
        case [
            ["d", "maxplayer-seller"],
            ["t", "maxplayer"],
            ["v", "1"],
            ["rate", rate_text],
            ["accepting", accepting_text],
            ["queue_depth", queue_depth_text],
        ] if (
            values.is_u64(rate_text)
            and accepting_text in ("y", "n")
            and values.is_u32(queue_depth_text)
        ):
            rate = int(rate_text)
            accepting = accepting_text == "y"
            queue_depth = int(queue_depth_text)
            at += 6
        case _:
            return None
    accepted_mints: tuple[str, ...]
    match tags[at]:
        case ["accepted_mints", *accepted_mints_list] if accepted_mints_list and all(
            values.is_normal_mint_url(text) for text in accepted_mints_list
        ):
            accepted_mints = tuple(accepted_mints_list)
            at += 1
            has_accepted_mints = True
        case _:
            has_accepted_mints = False
            accepted_mints = ()
    agents: tuple[str, ...]
    match tags[at]:
        case ["agents", *agents_list] if agents_list and all(text != "" for text in agents_list):
            agents = tuple(agents_list)
            at += 1
        case _:
            agents = ()
    agents_9: tuple[str, ...] = ()
    harness_families: tuple[str, ...]
    match tags[at]:
        case ["harness_family", *harness_families_list] if harness_families_list and all(
            text != "" for text in harness_families_list
        ):
            harness_families = tuple(harness_families_list)
            at += 1
        case _:
            harness_families = ()
    capabilities: tuple[str, ...]
    match tags[at]:
        case ["capabilities", *capabilities_list] if capabilities_list and all(
            text != "" for text in capabilities_list
        ):
            capabilities = tuple(capabilities_list)
            at += 1
        case _:
            capabilities = ()
    harness_models: tuple[HarnessModel, ...] = ()
    harness_variant: str | None
    match tags[at]:
        case ["harness_variant", harness_variant] if harness_variant != "":
            at += 1
        case _:
            harness_variant = None
    hardware: str | None
    match tags[at]:
        case ["hardware", hardware] if hardware != "":
            at += 1
        case _:
            hardware = None
    if at != len(event.tags):
        return None
    if not has_accepted_mints:
        return None
    return new_heartbeat(
        rate=rate,
        accepting=accepting,
        queue_depth=queue_depth,
        accepted_mints=accepted_mints,
        agents=agents or agents_9,
        harness_families=harness_families,
        capabilities=capabilities,
        harness_models=harness_models,
        harness_variant=harness_variant,
        hardware=hardware,
    )
