# Written by `make generate` from schemas/. Do not edit.
"""How each tag, each group of tags and each rule is read."""

from typing import Literal, cast

from . import _drafts as drafts
from . import _objects as objects
from . import _values as values
from ._messages import Contribution, Execution, GitTarget, HarnessModel, PublicTask, Usage
from ._runtime import (
    Faults,
    Named,
    RuleFault,
    Selector,
    TagFault,
    TagRule,
    exactly,
    freeze,
    in_group,
)


def _has_tokens_total(named: Named) -> bool:
    for tag in named["tokens"]:  # noqa: SIM110
        if len(tag) >= 3 and tag[2] == "total":
            return True
    return False


def _has_tokens_input(named: Named) -> bool:
    for tag in named["tokens"]:  # noqa: SIM110
        if len(tag) >= 3 and tag[2] == "input":
            return True
    return False


def _has_tokens_output(named: Named) -> bool:
    for tag in named["tokens"]:  # noqa: SIM110
        if len(tag) >= 3 and tag[2] == "output":
            return True
    return False


def _has_tokens_reasoning(named: Named) -> bool:
    for tag in named["tokens"]:  # noqa: SIM110
        if len(tag) >= 3 and tag[2] == "reasoning":
            return True
    return False


def _has_tokens_cache_read(named: Named) -> bool:
    for tag in named["tokens"]:  # noqa: SIM110
        if len(tag) >= 3 and tag[2] == "cache_read":
            return True
    return False


def _has_tokens_cache_write(named: Named) -> bool:
    for tag in named["tokens"]:  # noqa: SIM110
        if len(tag) >= 3 and tag[2] == "cache_write":
            return True
    return False


def _has_sig_seller_contribution(named: Named) -> bool:
    for tag in named["sig"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "seller-contribution":
            return True
    return False


def _has_param_payment(named: Named) -> bool:
    for tag in named["param"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "payment":
            return True
    return False


def _has_amount_0(named: Named) -> bool:
    for tag in named["amount"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "0":
            return True
    return False


def _has_param_harness_model(named: Named) -> bool:
    for tag in named["param"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "harness_model":
            return True
    return False


def _has_param_agent(named: Named) -> bool:
    for tag in named["param"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "agent":
            return True
    return False


def _has_delivery_git(named: Named) -> bool:
    for tag in named["delivery"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "git":
            return True
    return False


def _has_delivery_inline(named: Named) -> bool:
    for tag in named["delivery"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "inline":
            return True
    return False


def _has_e_reply(named: Named) -> bool:
    for tag in named["e"]:  # noqa: SIM110
        if len(tag) >= 4 and tag[3] == "reply":
            return True
    return False


def _has_status_turn(named: Named) -> bool:
    for tag in named["status"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "turn":
            return True
    return False


def _has_param_deadline(named: Named) -> bool:
    for tag in named["param"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "deadline":
            return True
    return False


def _has_discovery_targeted(named: Named) -> bool:
    for tag in named["discovery"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "targeted":
            return True
    return False


def _has_param_checks_env(named: Named) -> bool:
    for tag in named["param"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "checks-env":
            return True
    return False


def _has_status_progress(named: Named) -> bool:
    for tag in named["status"]:  # noqa: SIM110
        if len(tag) >= 2 and tag[1] == "progress":
            return True
    return False


TASK = TagRule(
    form='["i", <task>]',
    description="What the buyer wants done. It is sent untrimmed and hashed as sent.",
    selector=Selector('["i"]', ((0, "i"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("i"), values.TEXT),
    fields=("task",),
)


def read_task(named: Named, faults: Faults) -> str:
    found = named.get("i", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2:
            return tag[1]
    faults.append(TagFault(TASK, found))
    return ""


OUTPUT = TagRule(
    form='["output", <output>]',
    description="The form that the buyer wants the work in: a media type or a free label.",
    selector=Selector('["output"]', ((0, "output"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("output"), values.TEXT),
    fields=("output",),
)


def read_output(named: Named, faults: Faults) -> str:
    found = named.get("output", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2:
            return tag[1]
    faults.append(TagFault(OUTPUT, found))
    return ""


AMOUNT = TagRule(
    form='["amount", <amount>, "sat"]',
    description="The price in satoshis. The offer's amount governs the trade.",
    selector=Selector('["amount"]', ((0, "amount"),), 1),
    min_count=1,
    max_count=1,
    min_items=3,
    elements=(exactly("amount"), values.U64, exactly("sat")),
    fields=("amount",),
)


def read_amount(named: Named, faults: Faults) -> int:
    found = named.get("amount", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_u64(tag[1]) and tag[2] == "sat":
            return int(tag[1])
    faults.append(TagFault(AMOUNT, found))
    return 0


DEADLINE = TagRule(
    form='["param", "deadline", <deadline>]',
    description="The Unix time after which the offer is no longer claimed or awarded.",
    selector=Selector('["param", "deadline"]', ((0, "param"), (1, "deadline")), 2),
    min_count=1,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("deadline"), values.U64),
    fields=("deadline",),
)


def read_deadline(named: Named, faults: Faults) -> int:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "deadline":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_u64(tag[2]):
            return int(tag[2])
    faults.append(TagFault(DEADLINE, found))
    return 0


AGENT = TagRule(
    form='["param", "agent", <agent>]',
    description="The agent that must do the work.",
    selector=Selector('["param", "agent"]', ((0, "param"), (1, "agent")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("agent"), values.AGENT),
    fields=("agent",),
)


def read_agent(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "agent":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3:
            return tag[2]
    faults.append(TagFault(AGENT, found))
    return None


SELLER = TagRule(
    form='["p", <seller>]',
    description="The seller. On an offer, only this key may claim; without it, anyone may.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("seller",),
)


def read_seller(named: Named, faults: Faults) -> str | None:
    found = named.get("p", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_pubkey(tag[1]):
            return tag[1]
    faults.append(TagFault(SELLER, found))
    return None


DELIVERY_GIT = TagRule(
    form='["delivery", "git"]',
    description="The work is delivered as a git commit.",
    selector=Selector('["delivery"]', ((0, "delivery"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("delivery"), exactly("git")),
)


def read_delivery_git(named: Named, faults: Faults) -> None:
    found = named.get("delivery", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "git":
            return
    faults.append(TagFault(DELIVERY_GIT, found))


REPO = TagRule(
    form='["repo", <repo>]',
    description="The git remote that stores the delivery.",
    selector=Selector('["repo"]', ((0, "repo"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("repo"), values.REPO_URL),
    fields=("repo",),
)


def read_repo(named: Named, faults: Faults) -> str:
    found = named.get("repo", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(REPO, found))
    return ""


BRANCH = TagRule(
    form='["branch", <branch>]',
    description="The branch whose tip is the delivery.",
    selector=Selector('["branch"]', ((0, "branch"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("branch"), values.BRANCH),
    fields=("branch",),
)


def read_branch(named: Named, faults: Faults) -> str:
    found = named.get("branch", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_branch(tag[1]):
            return tag[1]
    faults.append(TagFault(BRANCH, found))
    return ""


JOB_CLASS = TagRule(
    form='["job-class", "contribution"]',
    description="Marks a job that builds on an existing repository.",
    selector=Selector('["job-class"]', ((0, "job-class"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("job-class"), exactly("contribution")),
)


def read_job_class(named: Named, faults: Faults) -> None:
    found = named.get("job-class", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "contribution":
            return
    faults.append(TagFault(JOB_CLASS, found))


TARGET_REPO = TagRule(
    form='["target-repo", <owner>, <clone_url>]',
    description="The repository to contribute to.",
    selector=Selector('["target-repo"]', ((0, "target-repo"),), 1),
    min_count=1,
    max_count=1,
    min_items=3,
    elements=(exactly("target-repo"), values.PUBKEY, values.REPO_URL),
    fields=("owner", "clone_url"),
)


def read_target_repo(named: Named, faults: Faults) -> tuple[str, str]:
    found = named.get("target-repo", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_pubkey(tag[1]) and tag[2] != "":
            return tag[1], tag[2]
    faults.append(TagFault(TARGET_REPO, found))
    return "", ""


BASE = TagRule(
    form='["base", <base_branch>, <base_oid>]',
    description="Where the work starts.",
    selector=Selector('["base"]', ((0, "base"),), 1),
    min_count=1,
    max_count=1,
    min_items=3,
    elements=(exactly("base"), values.BRANCH, values.GIT_SHA1),
    fields=("base_branch", "base_oid"),
)


def read_base(named: Named, faults: Faults) -> tuple[str, str]:
    found = named.get("base", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_branch(tag[1]) and values.is_git_sha1(tag[2]):
            return tag[1], tag[2]
    faults.append(TagFault(BASE, found))
    return "", ""


ACCEPTS = TagRule(
    form='["accepts", <accepts>…]',
    description='The forms of contribution that the buyer takes. "fork" must be one of them.',
    selector=Selector('["accepts"]', ((0, "accepts"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("accepts"),),
    tail=values.NAME,
    contains="fork",
    fields=("accepts",),
)


def read_accepts(named: Named, faults: Faults) -> tuple[str, ...]:
    found = named.get("accepts", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(text != "" for text in tag[1:]) and "fork" in tag:
            return tuple(tag[1:])
    faults.append(TagFault(ACCEPTS, found))
    return ()


MOBEE_0_NAMESPACE = TagRule(
    form='["t", "mobee"]',
    description="The market. Other tags of this name may stand beside it.",
    selector=Selector('["t", "mobee"]', ((0, "t"), (1, "mobee")), 2),
    min_count=1,
    max_count=None,
    min_items=2,
    elements=(exactly("t"), exactly("mobee")),
)


def read_mobee_0_namespace(named: Named, faults: Faults) -> None:
    found = []
    for tag in named.get("t", ()):
        if len(tag) >= 2 and tag[1] == "mobee":
            found.append(tag)
    if found:
        return
    faults.append(TagFault(MOBEE_0_NAMESPACE, found))


MOBEE_0_VERSION = TagRule(
    form='["v", "0"]',
    description="The version of the wire.",
    selector=Selector('["v"]', ((0, "v"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("v"), exactly("0")),
)


def read_mobee_0_version(named: Named, faults: Faults) -> None:
    found = named.get("v", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "0":
            return
    faults.append(TagFault(MOBEE_0_VERSION, found))


STATUS_PROCESSING = TagRule(
    form='["status", "processing"]',
    description="Marks a claim.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), exactly("processing")),
)


def read_status_processing(named: Named, faults: Faults) -> None:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "processing":
            return
    faults.append(TagFault(STATUS_PROCESSING, found))


OFFER_ANY = TagRule(
    form='["e", <offer_id>, "", "root"]',
    description="The offer, whose id is the job's id. Writers mark it as the root; "
    "readers also take the earlier, bare form.",
    selector=Selector('["e"]', ((0, "e"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("e"), values.EVENT_ID, values.ANY_TEXT, values.ANY_TEXT),
    fields=("offer_id",),
)


def read_offer_any(named: Named, faults: Faults) -> str:
    found = named.get("e", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(OFFER_ANY, found))
    return ""


PARTIES = TagRule(
    form='["p", <pubkey>]',
    description="The buyer and the seller, one tag each. Readers tell them apart "
    "by which is the event's author, never by position.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=2,
    max_count=2,
    min_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("buyer", "seller"),
)


def read_parties(named: Named, faults: Faults, author: str) -> tuple[str, str]:
    found = named.get("p", ())
    if len(found) == 2:
        first, second = found
        if (
            len(first) >= 2
            and values.is_pubkey(first[1])
            and len(second) >= 2
            and values.is_pubkey(second[1])
        ):
            if second[1] == author:
                return author, first[1]
            return first[1], second[1]
    faults.append(TagFault(PARTIES, found))
    return "", ""


CREQ = TagRule(
    form='["creq", <creq>]',
    description="The seller's payment request. It is hashed exactly as published.",
    selector=Selector('["creq"]', ((0, "creq"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("creq"), values.PAYMENT_REQUEST),
    fields=("creq",),
)


def read_creq(named: Named, faults: Faults) -> str:
    found = named.get("creq", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_payment_request(tag[1]):
            return tag[1]
    faults.append(TagFault(CREQ, found))
    return ""


MOBEE_AGENT = TagRule(
    form='["mobee_agent", <agents>…]',
    description="The agents that the seller can run, best first.",
    selector=Selector('["mobee_agent"]', ((0, "mobee_agent"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("mobee_agent"),),
    tail=values.NAME,
    fields=("agents",),
)


def read_mobee_agent(named: Named, faults: Faults) -> tuple[str, ...]:
    found = named.get("mobee_agent", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(text != "" for text in tag[1:]):
            return tuple(tag[1:])
    faults.append(TagFault(MOBEE_AGENT, found))
    return ()


STATUS_ACCEPTED = TagRule(
    form='["status", "accepted"]',
    description="Marks a buyer's choice. The award and the accept both carry it, so it "
    "never tells them apart.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), exactly("accepted")),
)


def read_status_accepted(named: Named, faults: Faults) -> None:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "accepted":
            return
    faults.append(TagFault(STATUS_ACCEPTED, found))


OFFER_ROOT = TagRule(
    form='["e", <offer_id>, "", "root"]',
    description="The offer, whose id is the job's id.",
    selector=Selector('["e", …, …, "root"]', ((0, "e"), (3, "root")), 4),
    min_count=1,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, values.ANY_TEXT, exactly("root")),
    fields=("offer_id",),
)


def read_offer_root(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "root":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(OFFER_ROOT, found))
    return ""


CLAIM = TagRule(
    form='["e", <claim_id>]',
    description="The chosen claim: the reference that is not marked as the root.",
    selector=Selector(
        '["e"]', ((0, "e"),), 1, (Selector('["e", …, …, "root"]', ((0, "e"), (3, "root")), 4),)
    ),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("e"), values.EVENT_ID),
    fields=("claim_id",),
)


def read_claim(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("e", ()):
        if not (len(tag) >= 4 and tag[3] == "root"):
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(CLAIM, found))
    return ""


BUYER = TagRule(
    form='["p", <buyer>]',
    description="The buyer: the author of the offer.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("buyer",),
)


def read_buyer(named: Named, faults: Faults) -> str:
    found = named.get("p", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_pubkey(tag[1]):
            return tag[1]
    faults.append(TagFault(BUYER, found))
    return ""


COMMIT = TagRule(
    form='["commit", <commit>]',
    description="The delivered commit.",
    selector=Selector('["commit"]', ((0, "commit"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("commit"), values.COMMIT),
    fields=("commit",),
)


def read_commit(named: Named, faults: Faults) -> str:
    found = named.get("commit", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_commit(tag[1]):
            return tag[1]
    faults.append(TagFault(COMMIT, found))
    return ""


JOB_HASH = TagRule(
    form='["job-hash", <job_hash>]',
    description="The hash of the offer's id and, before version 2, of its task and amount.",
    selector=Selector('["job-hash"]', ((0, "job-hash"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("job-hash"), values.SHA256),
    fields=("job_hash",),
)


def read_job_hash(named: Named, faults: Faults) -> str:
    found = named.get("job-hash", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_sha256(tag[1]):
            return tag[1]
    faults.append(TagFault(JOB_HASH, found))
    return ""


SIG_SELLER = TagRule(
    form='["sig", "seller", <seller_sig>]',
    description="The seller's signature over the receipt preimage, made at delivery.",
    selector=Selector('["sig", "seller"]', ((0, "sig"), (1, "seller")), 2),
    min_count=1,
    max_count=1,
    min_items=3,
    elements=(exactly("sig"), exactly("seller"), values.SIGNATURE),
    fields=("seller_sig",),
)


def read_sig_seller(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("sig", ()):
        if len(tag) >= 2 and tag[1] == "seller":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_signature(tag[2]):
            return tag[2]
    faults.append(TagFault(SIG_SELLER, found))
    return ""


HARNESS = TagRule(
    form='["harness", <harness>]',
    description="The harness that ran. These names differ from the agent names.",
    selector=Selector('["harness"]', ((0, "harness"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("harness"), values.NAME),
    fields=("harness",),
)


def read_harness(named: Named, faults: Faults) -> str:
    found = named.get("harness", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(HARNESS, found))
    return ""


USAGE_TRANSPORT = TagRule(
    form='["usage_transport", <usage_transport>]',
    description='How usage was measured, such as "acp-native" or "side-channel".',
    selector=Selector('["usage_transport"]', ((0, "usage_transport"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("usage_transport"), values.NAME),
    fields=("usage_transport",),
)


def read_usage_transport(named: Named, faults: Faults) -> str:
    found = named.get("usage_transport", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(USAGE_TRANSPORT, found))
    return ""


METADATA_TRUST = TagRule(
    form='["metadata_trust", "seller-claimed"]',
    description="Says that nothing verifies the execution metadata.",
    selector=Selector('["metadata_trust"]', ((0, "metadata_trust"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("metadata_trust"), exactly("seller-claimed")),
)


def read_metadata_trust(named: Named, faults: Faults) -> None:
    found = named.get("metadata_trust", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "seller-claimed":
            return
    faults.append(TagFault(METADATA_TRUST, found))


WALL_TIME = TagRule(
    form='["wall_time", <wall_time_ms>, "ms"]',
    description="How long the work took, in milliseconds.",
    selector=Selector('["wall_time"]', ((0, "wall_time"),), 1),
    min_count=1,
    max_count=1,
    min_items=3,
    elements=(exactly("wall_time"), values.U64, exactly("ms")),
    fields=("wall_time_ms",),
)


def read_wall_time(named: Named, faults: Faults) -> int:
    found = named.get("wall_time", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_u64(tag[1]) and tag[2] == "ms":
            return int(tag[1])
    faults.append(TagFault(WALL_TIME, found))
    return 0


MODEL = TagRule(
    form='["model", <model>]',
    description="The model that ran.",
    selector=Selector('["model"]', ((0, "model"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("model"), values.NAME),
    fields=("model",),
)


def read_model(named: Named, faults: Faults) -> str | None:
    found = named.get("model", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(MODEL, found))
    return None


TOKENS_TOTAL = TagRule(
    form='["tokens", <total_tokens>, "total"]',
    description="Input, output and reasoning tokens together, without the cache counts.",
    selector=Selector('["tokens", …, "total"]', ((0, "tokens"), (2, "total")), 3),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("tokens"), values.U64, exactly("total")),
    fields=("total_tokens",),
)


def read_tokens_total(named: Named, faults: Faults) -> int | None:
    found = []
    for tag in named.get("tokens", ()):
        if len(tag) >= 3 and tag[2] == "total":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(TOKENS_TOTAL, found))
    return None


TOKENS_INPUT = TagRule(
    form='["tokens", <input_tokens>, "input"]',
    description="Tokens read.",
    selector=Selector('["tokens", …, "input"]', ((0, "tokens"), (2, "input")), 3),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("tokens"), values.U64, exactly("input")),
    fields=("input_tokens",),
)


def read_tokens_input(named: Named, faults: Faults) -> int | None:
    found = []
    for tag in named.get("tokens", ()):
        if len(tag) >= 3 and tag[2] == "input":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(TOKENS_INPUT, found))
    return None


TOKENS_OUTPUT = TagRule(
    form='["tokens", <output_tokens>, "output"]',
    description="Tokens written.",
    selector=Selector('["tokens", …, "output"]', ((0, "tokens"), (2, "output")), 3),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("tokens"), values.U64, exactly("output")),
    fields=("output_tokens",),
)


def read_tokens_output(named: Named, faults: Faults) -> int | None:
    found = []
    for tag in named.get("tokens", ()):
        if len(tag) >= 3 and tag[2] == "output":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(TOKENS_OUTPUT, found))
    return None


TOKENS_REASONING = TagRule(
    form='["tokens", <reasoning_tokens>, "reasoning"]',
    description="Tokens spent on reasoning.",
    selector=Selector('["tokens", …, "reasoning"]', ((0, "tokens"), (2, "reasoning")), 3),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("tokens"), values.U64, exactly("reasoning")),
    fields=("reasoning_tokens",),
)


def read_tokens_reasoning(named: Named, faults: Faults) -> int | None:
    found = []
    for tag in named.get("tokens", ()):
        if len(tag) >= 3 and tag[2] == "reasoning":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(TOKENS_REASONING, found))
    return None


TOKENS_CACHE_READ = TagRule(
    form='["tokens", <cache_read_tokens>, "cache_read"]',
    description="Tokens read from a cache.",
    selector=Selector('["tokens", …, "cache_read"]', ((0, "tokens"), (2, "cache_read")), 3),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("tokens"), values.U64, exactly("cache_read")),
    fields=("cache_read_tokens",),
)


def read_tokens_cache_read(named: Named, faults: Faults) -> int | None:
    found = []
    for tag in named.get("tokens", ()):
        if len(tag) >= 3 and tag[2] == "cache_read":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(TOKENS_CACHE_READ, found))
    return None


TOKENS_CACHE_WRITE = TagRule(
    form='["tokens", <cache_write_tokens>, "cache_write"]',
    description="Tokens written to a cache.",
    selector=Selector('["tokens", …, "cache_write"]', ((0, "tokens"), (2, "cache_write")), 3),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("tokens"), values.U64, exactly("cache_write")),
    fields=("cache_write_tokens",),
)


def read_tokens_cache_write(named: Named, faults: Faults) -> int | None:
    found = []
    for tag in named.get("tokens", ()):
        if len(tag) >= 3 and tag[2] == "cache_write":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(TOKENS_CACHE_WRITE, found))
    return None


COST = TagRule(
    form='["cost", <cost_usd>, "usd", <cost_basis>]',
    description="What the run cost.",
    selector=Selector('["cost"]', ((0, "cost"),), 1),
    min_count=0,
    max_count=1,
    min_items=4,
    elements=(exactly("cost"), values.DECIMAL, exactly("usd"), values.COST_BASIS),
    fields=("cost_usd", "cost_basis"),
)


def read_cost(
    named: Named, faults: Faults
) -> tuple[str | None, Literal["harness-reported-usd", "harness-reported-notional"] | None]:
    found = named.get("cost", ())
    if not found:
        return None, None
    if len(found) == 1:
        tag = found[0]
        if (
            len(tag) >= 4
            and values.is_decimal(tag[1])
            and tag[2] == "usd"
            and values.is_cost_basis(tag[3])
        ):
            return tag[1], cast(
                "Literal['harness-reported-usd', 'harness-reported-notional']", tag[3]
            )
    faults.append(TagFault(COST, found))
    return None, None


SIG_CONTRIBUTION = TagRule(
    form='["sig", "seller-contribution", <contribution_sig>]',
    description="The seller's signature over the contribution preimage.",
    selector=Selector(
        '["sig", "seller-contribution"]', ((0, "sig"), (1, "seller-contribution")), 2
    ),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("sig"), exactly("seller-contribution"), values.SIGNATURE),
    fields=("contribution_sig",),
)


def read_sig_contribution(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("sig", ()):
        if len(tag) >= 2 and tag[1] == "seller-contribution":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_signature(tag[2]):
            return tag[2]
    faults.append(TagFault(SIG_CONTRIBUTION, found))
    return None


STATUS_FEEDBACK = TagRule(
    form='["status", <status>]',
    description="The coarse class, which decides when the reason code is absent or unknown.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), values.FEEDBACK_STATUS),
    fields=("status",),
)


def read_status_feedback(
    named: Named, faults: Faults
) -> Literal["error", "refusal", "claim_released", "progress"]:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_feedback_status(tag[1]):
            return cast("Literal['error', 'refusal', 'claim_released', 'progress']", tag[1])
    faults.append(TagFault(STATUS_FEEDBACK, found))
    return "error"


FEEDBACK_CODE = TagRule(
    form='["reason_code", <reason_code>]',
    description="Why the seller declined or failed.",
    selector=Selector('["reason_code"]', ((0, "reason_code"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("reason_code"), values.FEEDBACK_CODE),
    fields=("reason_code",),
)


def read_feedback_code(named: Named, faults: Faults) -> str | None:
    found = named.get("reason_code", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(FEEDBACK_CODE, found))
    return None


RESULT = TagRule(
    form='["e", <result_id>, "", "reply"]',
    description="The result that this event answers.",
    selector=Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
    min_count=1,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, values.ANY_TEXT, exactly("reply")),
    fields=("result_id",),
)


def read_result(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "reply":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(RESULT, found))
    return ""


MINT = TagRule(
    form='["mint", <mint>]',
    description="The mint at which the job is paid.",
    selector=Selector('["mint"]', ((0, "mint"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("mint"), values.NORMAL_MINT_URL),
    fields=("mint",),
)


def read_mint(named: Named, faults: Faults) -> str:
    found = named.get("mint", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_normal_mint_url(tag[1]):
            return tag[1]
    faults.append(TagFault(MINT, found))
    return ""


SIG_BUYER = TagRule(
    form='["sig", "buyer", <buyer_sig>]',
    description="The buyer's signature over the receipt preimage.",
    selector=Selector('["sig", "buyer"]', ((0, "sig"), (1, "buyer")), 2),
    min_count=1,
    max_count=1,
    min_items=3,
    elements=(exactly("sig"), exactly("buyer"), values.SIGNATURE),
    fields=("buyer_sig",),
)


def read_sig_buyer(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("sig", ()):
        if len(tag) >= 2 and tag[1] == "buyer":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_signature(tag[2]):
            return tag[2]
    faults.append(TagFault(SIG_BUYER, found))
    return ""


CREQ_HASH = TagRule(
    form='["creq-hash", <creq_hash>]',
    description="The SHA-256 of the claim's payment request.",
    selector=Selector('["creq-hash"]', ((0, "creq-hash"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("creq-hash"), values.SHA256),
    fields=("creq_hash",),
)


def read_creq_hash(named: Named, faults: Faults) -> str | None:
    found = named.get("creq-hash", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_sha256(tag[1]):
            return tag[1]
    faults.append(TagFault(CREQ_HASH, found))
    return None


DELIVERY_COMMIT = TagRule(
    form='["delivery_integrity_hash", <delivery_hash>]',
    description="What was paid for: the commit, or the SHA-256 of an inline answer.",
    selector=Selector('["delivery_integrity_hash"]', ((0, "delivery_integrity_hash"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("delivery_integrity_hash"), values.COMMIT),
    fields=("delivery_hash",),
)


def read_delivery_commit(named: Named, faults: Faults) -> str:
    found = named.get("delivery_integrity_hash", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_commit(tag[1]):
            return tag[1]
    faults.append(TagFault(DELIVERY_COMMIT, found))
    return ""


DELIVERY_KIND_FORK = TagRule(
    form='["delivery_kind", <delivery_kind>]',
    description='What kind of thing was paid for; "fork" is a git commit.',
    selector=Selector('["delivery_kind"]', ((0, "delivery_kind"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("delivery_kind"), values.DELIVERY_KIND),
    fields=("delivery_kind",),
)


def read_delivery_kind_fork(named: Named, faults: Faults) -> Literal["fork"]:
    found = named.get("delivery_kind", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_delivery_kind(tag[1]):
            return cast("Literal['fork']", tag[1])
    faults.append(TagFault(DELIVERY_KIND_FORK, found))
    return "fork"


MOBEE_0_ADDRESS = TagRule(
    form='["d", "mobee-seller"]',
    description="Makes each heartbeat replace the seller's last one.",
    selector=Selector('["d"]', ((0, "d"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("d"), exactly("mobee-seller")),
)


def read_mobee_0_address(named: Named, faults: Faults) -> None:
    found = named.get("d", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "mobee-seller":
            return
    faults.append(TagFault(MOBEE_0_ADDRESS, found))


ACCEPTING = TagRule(
    form='["accepting", <accepting>]',
    description="Whether the seller takes a job now.",
    selector=Selector('["accepting"]', ((0, "accepting"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("accepting"), values.YES_NO),
    fields=("accepting",),
)


def read_accepting(named: Named, faults: Faults) -> bool:
    found = named.get("accepting", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_yes_no(tag[1]):
            return tag[1] == "y"
    faults.append(TagFault(ACCEPTING, found))
    return False


QUEUE_DEPTH = TagRule(
    form='["queue_depth", <queue_depth>]',
    description="How many jobs the seller has in hand.",
    selector=Selector('["queue_depth"]', ((0, "queue_depth"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("queue_depth"), values.U32),
    fields=("queue_depth",),
)


def read_queue_depth(named: Named, faults: Faults) -> int:
    found = named.get("queue_depth", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_u32(tag[1]):
            return int(tag[1])
    faults.append(TagFault(QUEUE_DEPTH, found))
    return 0


RATE = TagRule(
    form='["rate", <rate>]',
    description="The lowest price that the seller takes, in satoshis.",
    selector=Selector('["rate"]', ((0, "rate"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("rate"), values.U64),
    fields=("rate",),
)


def read_rate(named: Named, faults: Faults) -> int:
    found = named.get("rate", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(RATE, found))
    return 0


MOBEE_0_OPTIONAL_VERSION = TagRule(
    form='["v", "0"]',
    description="The version of the wire.",
    selector=Selector('["v"]', ((0, "v"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("v"), exactly("0")),
)


def read_mobee_0_optional_version(named: Named, faults: Faults) -> None:
    found = named.get("v", ())
    if not found:
        return
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "0":
            return
    faults.append(TagFault(MOBEE_0_OPTIONAL_VERSION, found))


MOBEE_0_VERSIONS = TagRule(
    form='["protocol_versions", "0"]',
    description="The versions that a seller speaks, on a heartbeat that has no version tag.",
    selector=Selector('["protocol_versions"]', ((0, "protocol_versions"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("protocol_versions"), values.ANY_TEXT),
    contains="0",
)


def read_mobee_0_versions(named: Named, faults: Faults) -> None:
    found = named.get("protocol_versions", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and "0" in tag:
            return
    faults.append(TagFault(MOBEE_0_VERSIONS, found))


UNMARKED_CLAIM = TagRule(
    form='["e", <claim_id>]',
    description="The chosen claim: the reference that is marked neither as the root nor"
    " as a reply.",
    selector=Selector(
        '["e"]',
        ((0, "e"),),
        1,
        (
            Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
            Selector('["e", …, …, "root"]', ((0, "e"), (3, "root")), 4),
        ),
    ),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("e"), values.EVENT_ID),
    fields=("claim_id",),
)


def read_unmarked_claim(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("e", ()):
        if not (len(tag) >= 4 and tag[3] == "reply") and not (len(tag) >= 4 and tag[3] == "root"):
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(UNMARKED_CLAIM, found))
    return ""


MAXPLAYER_1_NAMESPACE = TagRule(
    form='["t", "maxplayer"]',
    description="The market. Other tags of this name may stand beside it.",
    selector=Selector('["t", "maxplayer"]', ((0, "t"), (1, "maxplayer")), 2),
    min_count=1,
    max_count=None,
    min_items=2,
    elements=(exactly("t"), exactly("maxplayer")),
)


def read_maxplayer_1_namespace(named: Named, faults: Faults) -> None:
    found = []
    for tag in named.get("t", ()):
        if len(tag) >= 2 and tag[1] == "maxplayer":
            found.append(tag)
    if found:
        return
    faults.append(TagFault(MAXPLAYER_1_NAMESPACE, found))


MAXPLAYER_1_VERSION = TagRule(
    form='["v", "1"]',
    description="The version of the wire.",
    selector=Selector('["v"]', ((0, "v"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("v"), exactly("1")),
)


def read_maxplayer_1_version(named: Named, faults: Faults) -> None:
    found = named.get("v", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "1":
            return
    faults.append(TagFault(MAXPLAYER_1_VERSION, found))


STATUS_LATER_FEEDBACK = TagRule(
    form='["status", <status>]',
    description="The coarse class, which decides when the reason code is absent or unknown.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), values.LATER_FEEDBACK_STATUS),
    fields=("status",),
)


def read_status_later_feedback(
    named: Named, faults: Faults
) -> Literal["error", "refusal", "claim_released", "progress"]:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_later_feedback_status(tag[1]):
            return cast("Literal['error', 'refusal', 'claim_released', 'progress']", tag[1])
    faults.append(TagFault(STATUS_LATER_FEEDBACK, found))
    return "error"


FOLLOW_UP = TagRule(
    form='["e", <follow_up_id>, "", "reply"]',
    description="The follow-up that asked for this turn. Turn 1 has none.",
    selector=Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
    min_count=1,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, values.ANY_TEXT, exactly("reply")),
    fields=("follow_up_id",),
)


def read_follow_up(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "reply":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(FOLLOW_UP, found))
    return ""


FEEDBACK_DETAIL = TagRule(
    form='["reason_detail", <reason_detail>]',
    description='A finer reason, such as "env_unprovisionable".',
    selector=Selector('["reason_detail"]', ((0, "reason_detail"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("reason_detail"), values.NAME),
    fields=("reason_detail",),
)


def read_feedback_detail(named: Named, faults: Faults) -> str | None:
    found = named.get("reason_detail", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(FEEDBACK_DETAIL, found))
    return None


ASKED_FAMILY = TagRule(
    form='["param", "harness_family", <harness_family>]',
    description="The family of harness that must do the work.",
    selector=Selector('["param", "harness_family"]', ((0, "param"), (1, "harness_family")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("harness_family"), values.NAME),
    fields=("harness_family",),
)


def read_asked_family(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "harness_family":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and tag[2] != "":
            return tag[2]
    faults.append(TagFault(ASKED_FAMILY, found))
    return None


ASKED_MODEL = TagRule(
    form='["param", "harness_model", <harness_model>]',
    description="The model that must do the work.",
    selector=Selector('["param", "harness_model"]', ((0, "param"), (1, "harness_model")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("harness_model"), values.NAME),
    fields=("harness_model",),
)


def read_asked_model(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "harness_model":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and tag[2] != "":
            return tag[2]
    faults.append(TagFault(ASKED_MODEL, found))
    return None


ASKED_CAPABILITIES = TagRule(
    form='["param", "capability", <capabilities>…]',
    description="The toolchains that the seller must have.",
    selector=Selector('["param", "capability"]', ((0, "param"), (1, "capability")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("capability")),
    tail=values.NAME,
    fields=("capabilities",),
)


def read_asked_capabilities(named: Named, faults: Faults) -> tuple[str, ...]:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "capability":
            found.append(tag)
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and all(text != "" for text in tag[2:]):
            return tuple(tag[2:])
    faults.append(TagFault(ASKED_CAPABILITIES, found))
    return ()


CHECKS_ENV = TagRule(
    form='["param", "checks-env", <checks_env>]',
    description="The kind of environment in which a contribution's checks run.",
    selector=Selector('["param", "checks-env"]', ((0, "param"), (1, "checks-env")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("checks-env"), values.NAME),
    fields=("checks_env",),
)


def read_checks_env(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "checks-env":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and tag[2] != "":
            return tag[2]
    faults.append(TagFault(CHECKS_ENV, found))
    return None


ACCEPTS_DELIVERY = TagRule(
    form='["param", "accepts-delivery", <accepts_delivery>…]',
    description='The ways of delivering that the buyer takes besides git, such as "inline".',
    selector=Selector('["param", "accepts-delivery"]', ((0, "param"), (1, "accepts-delivery")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("accepts-delivery")),
    tail=values.NAME,
    fields=("accepts_delivery",),
)


def read_accepts_delivery(named: Named, faults: Faults) -> tuple[str, ...]:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "accepts-delivery":
            found.append(tag)
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and all(text != "" for text in tag[2:]):
            return tuple(tag[2:])
    faults.append(TagFault(ACCEPTS_DELIVERY, found))
    return ()


FREE_OFFER = TagRule(
    form='["param", "payment", "none"]',
    description="The job is free: nothing is paid, and the trade ends at the accept.",
    selector=Selector('["param", "payment"]', ((0, "param"), (1, "payment")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("payment"), exactly("none")),
    fields=("free",),
)


def read_free_offer(named: Named, faults: Faults) -> bool:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "payment":
            found.append(tag)
    if not found:
        return False
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and tag[2] == "none":
            return True
    faults.append(TagFault(FREE_OFFER, found))
    return False


OPTIONAL_CREQ = TagRule(
    form='["creq", <creq>]',
    description="The seller's payment request. It is hashed exactly as published.",
    selector=Selector('["creq"]', ((0, "creq"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("creq"), values.PAYMENT_REQUEST),
    fields=("creq",),
)


def read_optional_creq(named: Named, faults: Faults) -> str | None:
    found = named.get("creq", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_payment_request(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_CREQ, found))
    return None


FREE_CLAIM = TagRule(
    form='["payment", "none"]',
    description="The seller asks for no payment.",
    selector=Selector('["payment"]', ((0, "payment"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("payment"), exactly("none")),
    fields=("free",),
)


def read_free_claim(named: Named, faults: Faults) -> bool:
    found = named.get("payment", ())
    if not found:
        return False
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "none":
            return True
    faults.append(TagFault(FREE_CLAIM, found))
    return False


AGENTS = TagRule(
    form='["agents", <agents>…]',
    description="The agents that the seller can run, best first.",
    selector=Selector('["agents"]', ((0, "agents"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("agents"),),
    tail=values.NAME,
    fields=("agents",),
)


def read_agents(named: Named, faults: Faults) -> tuple[str, ...]:
    found = named.get("agents", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(text != "" for text in tag[1:]):
            return tuple(tag[1:])
    faults.append(TagFault(AGENTS, found))
    return ()


HARNESS_FAMILY = TagRule(
    form='["harness_family", <harness_families>…]',
    description="The families of harness that the seller can run.",
    selector=Selector('["harness_family"]', ((0, "harness_family"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("harness_family"),),
    tail=values.NAME,
    fields=("harness_families",),
)


def read_harness_family(named: Named, faults: Faults) -> tuple[str, ...]:
    found = named.get("harness_family", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(text != "" for text in tag[1:]):
            return tuple(tag[1:])
    faults.append(TagFault(HARNESS_FAMILY, found))
    return ()


CAPABILITIES = TagRule(
    form='["capabilities", <capabilities>…]',
    description="The toolchains and skills that the seller offers.",
    selector=Selector('["capabilities"]', ((0, "capabilities"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("capabilities"),),
    tail=values.NAME,
    fields=("capabilities",),
)


def read_capabilities(named: Named, faults: Faults) -> tuple[str, ...]:
    found = named.get("capabilities", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(text != "" for text in tag[1:]):
            return tuple(tag[1:])
    faults.append(TagFault(CAPABILITIES, found))
    return ()


HARNESS_MODEL = TagRule(
    form='["harness_model", <family>, <model>]',
    description="A model that the seller can run.",
    selector=Selector('["harness_model"]', ((0, "harness_model"),), 1),
    min_count=0,
    max_count=None,
    min_items=3,
    elements=(exactly("harness_model"), values.NAME, values.NAME),
    fields=("harness_models",),
)


def read_harness_model(named: Named, faults: Faults) -> tuple[HarnessModel, ...]:
    found = named.get("harness_model", ())
    if not found:
        return ()
    if found and all(len(tag) >= 3 and tag[1] != "" and tag[2] != "" for tag in found):
        return tuple(HarnessModel(family=tag[1], model=tag[2]) for tag in found)
    faults.append(TagFault(HARNESS_MODEL, found))
    return ()


SESSION = TagRule(
    form='["session", "1"]',
    description="The seller takes further turns of this job.",
    selector=Selector('["session"]', ((0, "session"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("session"), exactly("1")),
    fields=("session",),
)


def read_session(named: Named, faults: Faults) -> bool:
    found = named.get("session", ())
    if not found:
        return False
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "1":
            return True
    faults.append(TagFault(SESSION, found))
    return False


DELIVERY = TagRule(
    form='["delivery", <delivery>]',
    description="How the work is delivered: as a git commit, or inline as text.",
    selector=Selector('["delivery"]', ((0, "delivery"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("delivery"), values.DELIVERY),
    fields=("delivery",),
)


def read_delivery(named: Named, faults: Faults) -> Literal["git", "inline"]:
    found = named.get("delivery", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_delivery(tag[1]):
            return cast("Literal['git', 'inline']", tag[1])
    faults.append(TagFault(DELIVERY, found))
    return "git"


OPTIONAL_COMMIT = TagRule(
    form='["commit", <commit>]',
    description="The delivered commit.",
    selector=Selector('["commit"]', ((0, "commit"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("commit"), values.COMMIT),
    fields=("commit",),
)


def read_optional_commit(named: Named, faults: Faults) -> str | None:
    found = named.get("commit", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_commit(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_COMMIT, found))
    return None


OPTIONAL_REPO = TagRule(
    form='["repo", <repo>]',
    description="The git remote that stores the delivery.",
    selector=Selector('["repo"]', ((0, "repo"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("repo"), values.REPO_URL),
    fields=("repo",),
)


def read_optional_repo(named: Named, faults: Faults) -> str | None:
    found = named.get("repo", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(OPTIONAL_REPO, found))
    return None


OPTIONAL_BRANCH = TagRule(
    form='["branch", <branch>]',
    description="The branch whose tip is the delivery.",
    selector=Selector('["branch"]', ((0, "branch"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("branch"), values.BRANCH),
    fields=("branch",),
)


def read_optional_branch(named: Named, faults: Faults) -> str | None:
    found = named.get("branch", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_branch(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_BRANCH, found))
    return None


OPTIONAL_FOLLOW_UP = TagRule(
    form='["e", <follow_up_id>, "", "reply"]',
    description="The follow-up that asked for this turn. Turn 1 has none.",
    selector=Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
    min_count=0,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, values.ANY_TEXT, exactly("reply")),
    fields=("follow_up_id",),
)


def read_optional_follow_up(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "reply":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_FOLLOW_UP, found))
    return None


TURN_STATUS = TagRule(
    form='["turn_status", <turn_status>]',
    description='How the turn ended. Writers leave the tag out for "done".',
    selector=Selector('["turn_status"]', ((0, "turn_status"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("turn_status"), values.TURN_STATUS),
    fields=("turn_status",),
)


def read_turn_status(
    named: Named, faults: Faults
) -> Literal["done", "needs_input", "out_of_time"] | None:
    found = named.get("turn_status", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_turn_status(tag[1]):
            return cast("Literal['done', 'needs_input', 'out_of_time']", tag[1])
    faults.append(TagFault(TURN_STATUS, found))
    return None


CONTEXT_RESET = TagRule(
    form='["context", "reset"]',
    description="The seller's agent began this turn without its memory of the earlier ones.",
    selector=Selector('["context"]', ((0, "context"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("context"), exactly("reset")),
    fields=("context_reset",),
)


def read_context_reset(named: Named, faults: Faults) -> bool:
    found = named.get("context", ())
    if not found:
        return False
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "reset":
            return True
    faults.append(TagFault(CONTEXT_RESET, found))
    return False


STATUS_REJECTED = TagRule(
    form='["status", "rejected"]',
    description="Marks a reject.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), exactly("rejected")),
)


def read_status_rejected(named: Named, faults: Faults) -> None:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "rejected":
            return
    faults.append(TagFault(STATUS_REJECTED, found))


REQUIRED_SELLER = TagRule(
    form='["p", <seller>]',
    description="The seller. On an offer, only this key may claim; without it, anyone may.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("seller",),
)


def read_required_seller(named: Named, faults: Faults) -> str:
    found = named.get("p", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_pubkey(tag[1]):
            return tag[1]
    faults.append(TagFault(REQUIRED_SELLER, found))
    return ""


REJECT_CODE = TagRule(
    form='["reason_code", <reason_code>]',
    description="Which check the delivery failed.",
    selector=Selector('["reason_code"]', ((0, "reason_code"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("reason_code"), values.REJECT_CODE),
    fields=("reason_code",),
)


def read_reject_code(
    named: Named, faults: Faults
) -> Literal[
    "verify_not_descendant",
    "verify_tip_mismatch",
    "verify_content_refused",
    "verify_no_sentinel",
    "verify_reserved_path",
    "verify_attestation_missing",
    "verify_attestation_mismatch",
    "checks_failed",
]:
    found = named.get("reason_code", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_reject_code(tag[1]):
            return cast(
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
                tag[1],
            )
    faults.append(TagFault(REJECT_CODE, found))
    return "verify_not_descendant"


DELIVERY_HASH = TagRule(
    form='["delivery_integrity_hash", <delivery_hash>]',
    description="What was paid for: the commit, or an inline answer's SHA-256 or, "
    "in version 2, its content commitment.",
    selector=Selector('["delivery_integrity_hash"]', ((0, "delivery_integrity_hash"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("delivery_integrity_hash"), values.OBJECT_ID),
    fields=("delivery_hash",),
)


def read_delivery_hash(named: Named, faults: Faults) -> str:
    found = named.get("delivery_integrity_hash", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_object_id(tag[1]):
            return tag[1]
    faults.append(TagFault(DELIVERY_HASH, found))
    return ""


DELIVERY_KIND = TagRule(
    form='["delivery_kind", <delivery_kind>]',
    description='What kind of thing was paid for; "fork" is a git commit.',
    selector=Selector('["delivery_kind"]', ((0, "delivery_kind"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("delivery_kind"), values.DELIVERY_KIND_2),
    fields=("delivery_kind",),
)


def read_delivery_kind(named: Named, faults: Faults) -> Literal["fork", "inline"]:
    found = named.get("delivery_kind", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_delivery_kind_2(tag[1]):
            return cast("Literal['fork', 'inline']", tag[1])
    faults.append(TagFault(DELIVERY_KIND, found))
    return "fork"


MAXPLAYER_1_ADDRESS = TagRule(
    form='["d", "maxplayer-seller"]',
    description="Makes each heartbeat replace the seller's last one.",
    selector=Selector('["d"]', ((0, "d"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("d"), exactly("maxplayer-seller")),
)


def read_maxplayer_1_address(named: Named, faults: Faults) -> None:
    found = named.get("d", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "maxplayer-seller":
            return
    faults.append(TagFault(MAXPLAYER_1_ADDRESS, found))


IN_FLIGHT = TagRule(
    form='["in_flight", <in_flight>]',
    description="How many jobs the seller has been awarded, or is running.",
    selector=Selector('["in_flight"]', ((0, "in_flight"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("in_flight"), values.U32),
    fields=("in_flight",),
)


def read_in_flight(named: Named, faults: Faults) -> int | None:
    found = named.get("in_flight", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_u32(tag[1]):
            return int(tag[1])
    faults.append(TagFault(IN_FLIGHT, found))
    return None


ACCEPTED_MINTS = TagRule(
    form='["accepted_mints", <accepted_mints>…]',
    description="The mints that the seller names. Only a claim's payment request "
    "commits the seller to a mint.",
    selector=Selector('["accepted_mints"]', ((0, "accepted_mints"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("accepted_mints"),),
    tail=values.MINT_URL,
    fields=("accepted_mints",),
)


def read_accepted_mints(named: Named, faults: Faults) -> tuple[str, ...]:
    found = named.get("accepted_mints", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(values.is_mint_url(text) for text in tag[1:]):
            return tuple(tag[1:])
    faults.append(TagFault(ACCEPTED_MINTS, found))
    return ()


TAKES_FREE = TagRule(
    form='["takes_payment", "none"]',
    description="The seller also takes free jobs.",
    selector=Selector('["takes_payment"]', ((0, "takes_payment"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("takes_payment"), exactly("none")),
    fields=("takes_free",),
)


def read_takes_free(named: Named, faults: Faults) -> bool:
    found = named.get("takes_payment", ())
    if not found:
        return False
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "none":
            return True
    faults.append(TagFault(TAKES_FREE, found))
    return False


ADMITS_POOL = TagRule(
    form='["admits_pool", <admits_pool>]',
    description="Whether the seller claims offers that name no seller.",
    selector=Selector('["admits_pool"]', ((0, "admits_pool"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("admits_pool"), values.ADMITS_POOL),
    fields=("admits_pool",),
)


def read_admits_pool(named: Named, faults: Faults) -> Literal["open", "closed"]:
    found = named.get("admits_pool", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_admits_pool(tag[1]):
            return cast("Literal['open', 'closed']", tag[1])
    faults.append(TagFault(ADMITS_POOL, found))
    return "open"


ADMITS_TARGETED = TagRule(
    form='["admits_targeted", <admits_targeted>]',
    description="Whose offers the seller claims when they name it: anyone's, "
    "only those of buyers on its list, or nobody's.",
    selector=Selector('["admits_targeted"]', ((0, "admits_targeted"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("admits_targeted"), values.ADMITS_TARGETED),
    fields=("admits_targeted",),
)


def read_admits_targeted(named: Named, faults: Faults) -> Literal["open", "named", "closed"]:
    found = named.get("admits_targeted", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_admits_targeted(tag[1]):
            return cast("Literal['open', 'named', 'closed']", tag[1])
    faults.append(TagFault(ADMITS_TARGETED, found))
    return "open"


SLOTS = TagRule(
    form='["slots", <slots>]',
    description="How many jobs the seller can run at once.",
    selector=Selector('["slots"]', ((0, "slots"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("slots"), values.POSITIVE),
    fields=("slots",),
)


def read_slots(named: Named, faults: Faults) -> int:
    found = named.get("slots", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_positive(tag[1]):
            return int(tag[1])
    faults.append(TagFault(SLOTS, found))
    return 0


FREE_SLOTS = TagRule(
    form='["free_slots", <free_slots>]',
    description="How many more jobs the seller can start now.",
    selector=Selector('["free_slots"]', ((0, "free_slots"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("free_slots"), values.U32),
    fields=("free_slots",),
)


def read_free_slots(named: Named, faults: Faults) -> int:
    found = named.get("free_slots", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_u32(tag[1]):
            return int(tag[1])
    faults.append(TagFault(FREE_SLOTS, found))
    return 0


SERVING = TagRule(
    form='["serving", <serving>]',
    description="How many of the seller's harnesses work, out of how many it has.",
    selector=Selector('["serving"]', ((0, "serving"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("serving"), values.FRACTION),
    fields=("serving",),
)


def read_serving(named: Named, faults: Faults) -> str:
    found = named.get("serving", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_fraction(tag[1]):
            return tag[1]
    faults.append(TagFault(SERVING, found))
    return ""


STATUS_NOT_SERVING = TagRule(
    form='["status", "not_serving"]',
    description="None of the seller's harnesses works.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), exactly("not_serving")),
    fields=("not_serving",),
)


def read_status_not_serving(named: Named, faults: Faults) -> bool:
    found = named.get("status", ())
    if not found:
        return False
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "not_serving":
            return True
    faults.append(TagFault(STATUS_NOT_SERVING, found))
    return False


HARNESS_VARIANT = TagRule(
    form='["harness_variant", <harness_variant>]',
    description="The seller's own name for its build of the harness.",
    selector=Selector('["harness_variant"]', ((0, "harness_variant"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("harness_variant"), values.NAME),
    fields=("harness_variant",),
)


def read_harness_variant(named: Named, faults: Faults) -> str | None:
    found = named.get("harness_variant", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(HARNESS_VARIANT, found))
    return None


HARDWARE = TagRule(
    form='["hardware", <hardware>]',
    description="The seller's machine, in its own words.",
    selector=Selector('["hardware"]', ((0, "hardware"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("hardware"), values.NAME),
    fields=("hardware",),
)


def read_hardware(named: Named, faults: Faults) -> str | None:
    found = named.get("hardware", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] != "":
            return tag[1]
    faults.append(TagFault(HARDWARE, found))
    return None


MAXPLAYER_1_OPTIONAL_VERSION = TagRule(
    form='["v", "1"]',
    description="The version of the wire.",
    selector=Selector('["v"]', ((0, "v"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("v"), exactly("1")),
)


def read_maxplayer_1_optional_version(named: Named, faults: Faults) -> None:
    found = named.get("v", ())
    if not found:
        return
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "1":
            return
    faults.append(TagFault(MAXPLAYER_1_OPTIONAL_VERSION, found))


MAXPLAYER_1_VERSIONS = TagRule(
    form='["protocol_versions", "1"]',
    description="The versions that a seller speaks, on a heartbeat that has no version tag.",
    selector=Selector('["protocol_versions"]', ((0, "protocol_versions"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("protocol_versions"), values.ANY_TEXT),
    contains="1",
)


def read_maxplayer_1_versions(named: Named, faults: Faults) -> None:
    found = named.get("protocol_versions", ())
    if not found:
        return
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and "1" in tag:
            return
    faults.append(TagFault(MAXPLAYER_1_VERSIONS, found))


OPTIONAL_RESULT = TagRule(
    form='["e", <result_id>, "", "reply"]',
    description="The result that this event answers.",
    selector=Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
    min_count=0,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, values.ANY_TEXT, exactly("reply")),
    fields=("result_id",),
)


def read_optional_result(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "reply":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_RESULT, found))
    return None


STATUS_FOLLOW_UP = TagRule(
    form='["status", <status>]',
    description="Whether the buyer asks for another turn, or closes the session.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), values.STATUS),
    fields=("status",),
)


def read_status_follow_up(named: Named, faults: Faults) -> Literal["turn", "close"]:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_status(tag[1]):
            return cast("Literal['turn', 'close']", tag[1])
    faults.append(TagFault(STATUS_FOLLOW_UP, found))
    return "turn"


TURN = TagRule(
    form='["turn", <turn>]',
    description="The number of the turn that is asked for.",
    selector=Selector('["turn"]', ((0, "turn"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("turn"), values.TURN),
    fields=("turn",),
)


def read_turn(named: Named, faults: Faults) -> int | None:
    found = named.get("turn", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_turn(tag[1]):
            return int(tag[1])
    faults.append(TagFault(TURN, found))
    return None


TURN_DEADLINE = TagRule(
    form='["param", "deadline", <deadline>]',
    description="The Unix time by which this turn is to be delivered.",
    selector=Selector('["param", "deadline"]', ((0, "param"), (1, "deadline")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("deadline"), values.U64),
    fields=("deadline",),
)


def read_turn_deadline(named: Named, faults: Faults) -> int | None:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "deadline":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_u64(tag[2]):
            return int(tag[2])
    faults.append(TagFault(TURN_DEADLINE, found))
    return None


TURN_TASK = TagRule(
    form='["i", <task>]',
    description="What the buyer wants done in this turn.",
    selector=Selector('["i"]', ((0, "i"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("i"), values.TEXT),
    fields=("task",),
)


def read_turn_task(named: Named, faults: Faults) -> str | None:
    found = named.get("i", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2:
            return tag[1]
    faults.append(TagFault(TURN_TASK, found))
    return None


SUBJECT = TagRule(
    form='["e", <subject_id>, "", "reply"]',
    description="The event that is reviewed: the offer itself, a follow-up or a result.",
    selector=Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
    min_count=1,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, values.ANY_TEXT, exactly("reply")),
    fields=("subject_id",),
)


def read_subject(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "reply":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(SUBJECT, found))
    return ""


REVIEWER = TagRule(
    form='["p", <reviewer>]',
    description="The key that is asked for the review.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("reviewer",),
)


def read_reviewer(named: Named, faults: Faults) -> str:
    found = named.get("p", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_pubkey(tag[1]):
            return tag[1]
    faults.append(TagFault(REVIEWER, found))
    return ""


CLASSIFIER = TagRule(
    form='["classifier", "execution-safety", "1"]',
    description="The classifier that is asked for, and its version.",
    selector=Selector('["classifier"]', ((0, "classifier"),), 1),
    min_count=1,
    max_count=1,
    min_items=3,
    elements=(exactly("classifier"), exactly("execution-safety"), exactly("1")),
)


def read_classifier(named: Named, faults: Faults) -> None:
    found = named.get("classifier", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and tag[1] == "execution-safety" and tag[2] == "1":
            return
    faults.append(TagFault(CLASSIFIER, found))


REQUEST_NONCE = TagRule(
    form='["request_nonce", <nonce>]',
    description="Random bytes that make each request a new event.",
    selector=Selector('["request_nonce"]', ((0, "request_nonce"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("request_nonce"), values.HEX16),
    fields=("nonce",),
)


def read_request_nonce(named: Named, faults: Faults) -> str:
    found = named.get("request_nonce", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_hex16(tag[1]):
            return tag[1]
    faults.append(TagFault(REQUEST_NONCE, found))
    return ""


GIVE_MINT = TagRule(
    form='["g", <give_mint>]',
    description="The mint whose ecash the maker gives.",
    selector=Selector('["g"]', ((0, "g"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("g"), values.CANONICAL_MINT),
    fields=("give_mint",),
)


def read_give_mint(named: Named, faults: Faults) -> str:
    found = named.get("g", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_canonical_mint(tag[1]):
            return tag[1]
    faults.append(TagFault(GIVE_MINT, found))
    return ""


WANT_MINT = TagRule(
    form='["w", <want_mint>]',
    description="The mint whose ecash the maker wants.",
    selector=Selector('["w"]', ((0, "w"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("w"), values.CANONICAL_MINT),
    fields=("want_mint",),
)


def read_want_mint(named: Named, faults: Faults) -> str:
    found = named.get("w", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_canonical_mint(tag[1]):
            return tag[1]
    faults.append(TagFault(WANT_MINT, found))
    return ""


GIVE_UNIT = TagRule(
    form='["u", "sat"]',
    description="The unit of what the maker gives.",
    selector=Selector('["u"]', ((0, "u"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("u"), exactly("sat")),
)


def read_give_unit(named: Named, faults: Faults) -> None:
    found = named.get("u", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and tag[1] == "sat":
            return
    faults.append(TagFault(GIVE_UNIT, found))


WANT_UNIT = TagRule(
    form='["x", "sat"]',
    description="The unit of what the maker wants.",
    selector=Selector('["x"]', ((0, "x"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("x"), exactly("sat")),
)


def read_want_unit(named: Named, faults: Faults) -> None:
    found = named.get("x", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and tag[1] == "sat":
            return
    faults.append(TagFault(WANT_UNIT, found))


EXPIRATION = TagRule(
    form='["expiration", <expiration>]',
    description="The Unix time at which the lot lapses (NIP-40).",
    selector=Selector('["expiration"]', ((0, "expiration"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("expiration"), values.U64),
    fields=("expiration",),
)


def read_expiration(named: Named, faults: Faults) -> int:
    found = named.get("expiration", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(EXPIRATION, found))
    return 0


LOT = TagRule(
    form='["e", <lot_id>]',
    description="The lot whose status this is.",
    selector=Selector('["e"]', ((0, "e"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("e"), values.EVENT_ID),
    fields=("lot_id",),
)


def read_lot(named: Named, faults: Faults) -> str:
    found = named.get("e", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(LOT, found))
    return ""


SLUG = TagRule(
    form='["d", <slug>]',
    description="The name under which a later event replaces this one.",
    selector=Selector('["d"]', ((0, "d"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("d"), values.SLUG),
    fields=("slug",),
)


def read_slug(named: Named, faults: Faults) -> str:
    found = named.get("d", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_slug(tag[1]):
            return tag[1]
    faults.append(TagFault(SLUG, found))
    return ""


SWARM_NAME = TagRule(
    form='["name", <name>]',
    description="The swarm's name for people.",
    selector=Selector('["name"]', ((0, "name"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("name"), values.PROSE),
    fields=("name",),
)


def read_swarm_name(named: Named, faults: Faults) -> str:
    found = named.get("name", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_prose(tag[1]):
            return tag[1]
    faults.append(TagFault(SWARM_NAME, found))
    return ""


STATUS_SWARM = TagRule(
    form='["status", <status>]',
    description="Whether sellers may join.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("status"), values.ADMITS_POOL),
    fields=("status",),
)


def read_status_swarm(named: Named, faults: Faults) -> Literal["open", "closed"]:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_admits_pool(tag[1]):
            return cast("Literal['open', 'closed']", tag[1])
    faults.append(TagFault(STATUS_SWARM, found))
    return "open"


SWARM_TASKS = TagRule(
    form='["tasks", <tasks>]',
    description="Whether the swarm's tasks are public jobs or private ones.",
    selector=Selector('["tasks"]', ((0, "tasks"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("tasks"), values.TASKS),
    fields=("tasks",),
)


def read_swarm_tasks(named: Named, faults: Faults) -> Literal["public", "private"] | None:
    found = named.get("tasks", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_tasks(tag[1]):
            return cast("Literal['public', 'private']", tag[1])
    faults.append(TagFault(SWARM_TASKS, found))
    return None


SWARM = TagRule(
    form='["a", <swarm>]',
    description="The swarm that this event belongs to.",
    selector=Selector('["a"]', ((0, "a"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("a"), values.SWARM_ADDRESS),
    fields=("swarm",),
)


def read_swarm(named: Named, faults: Faults) -> str:
    found = named.get("a", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_swarm_address(tag[1]):
            return tag[1]
    faults.append(TagFault(SWARM, found))
    return ""


TITLE = TagRule(
    form='["title", <title>]',
    description="The swarm job's name for people.",
    selector=Selector('["title"]', ((0, "title"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("title"), values.TITLE),
    fields=("title",),
)


def read_title(named: Named, faults: Faults) -> str:
    found = named.get("title", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_title(tag[1]):
            return tag[1]
    faults.append(TagFault(TITLE, found))
    return ""


STARTS = TagRule(
    form='["starts", <starts>]',
    description="The Unix time at which the swarm job starts.",
    selector=Selector('["starts"]', ((0, "starts"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("starts"), values.U64),
    fields=("starts",),
)


def read_starts(named: Named, faults: Faults) -> int:
    found = named.get("starts", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(STARTS, found))
    return 0


ENDS = TagRule(
    form='["ends", <ends>]',
    description="The Unix time at which the swarm job ends.",
    selector=Selector('["ends"]', ((0, "ends"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("ends"), values.U64),
    fields=("ends",),
)


def read_ends(named: Named, faults: Faults) -> int:
    found = named.get("ends", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(ENDS, found))
    return 0


STATUS_SWARM_JOB = TagRule(
    form='["status", <status>]',
    description="How far the swarm job has come.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("status"), values.STATUS_5),
    fields=("status",),
)


def read_status_swarm_job(
    named: Named, faults: Faults
) -> Literal["scheduled", "in_progress", "completed", "cancelled"]:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_status_5(tag[1]):
            return cast("Literal['scheduled', 'in_progress', 'completed', 'cancelled']", tag[1])
    faults.append(TagFault(STATUS_SWARM_JOB, found))
    return "scheduled"


BUDGET = TagRule(
    form='["budget", <budget>, "sat"]',
    description="What the buyer means to spend on all of the swarm job's tasks.",
    selector=Selector('["budget"]', ((0, "budget"),), 1),
    min_count=1,
    max_count=1,
    min_items=3,
    max_items=3,
    elements=(exactly("budget"), values.U64, exactly("sat")),
    fields=("budget",),
)


def read_budget(named: Named, faults: Faults) -> int:
    found = named.get("budget", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 3 and values.is_u64(tag[1]) and tag[2] == "sat":
            return int(tag[1])
    faults.append(TagFault(BUDGET, found))
    return 0


UPDATE = TagRule(
    form='["update", <update>]',
    description="The buyer's latest word on the swarm job's progress.",
    selector=Selector('["update"]', ((0, "update"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("update"), values.ANY_TEXT),
    fields=("update",),
)


def read_update(named: Named, faults: Faults) -> str | None:
    found = named.get("update", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2:
            return tag[1]
    faults.append(TagFault(UPDATE, found))
    return None


OUTCOME = TagRule(
    form='["result", <result>]',
    description="The buyer's word on what the swarm job achieved.",
    selector=Selector('["result"]', ((0, "result"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("result"), values.ANY_TEXT),
    fields=("result",),
)


def read_outcome(named: Named, faults: Faults) -> str | None:
    found = named.get("result", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2:
            return tag[1]
    faults.append(TagFault(OUTCOME, found))
    return None


MEMBERSHIP_ADDRESS = TagRule(
    form='["d", <address>]',
    description="The swarm's buyer and its slug.",
    selector=Selector('["d"]', ((0, "d"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("d"), values.KEY_AND_SLUG),
    fields=("address",),
)


def read_membership_address(named: Named, faults: Faults) -> str:
    found = named.get("d", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_key_and_slug(tag[1]):
            return tag[1]
    faults.append(TagFault(MEMBERSHIP_ADDRESS, found))
    return ""


SWARM_BUYER = TagRule(
    form='["p", <buyer>]',
    description="The swarm's buyer.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("buyer",),
)


def read_swarm_buyer(named: Named, faults: Faults) -> str:
    found = named.get("p", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_pubkey(tag[1]):
            return tag[1]
    faults.append(TagFault(SWARM_BUYER, found))
    return ""


SINCE = TagRule(
    form='["since", <since>]',
    description="The Unix time from which the seller is a member.",
    selector=Selector('["since"]', ((0, "since"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("since"), values.U64),
    fields=("since",),
)


def read_since(named: Named, faults: Faults) -> int:
    found = named.get("since", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_u64(tag[1]):
            return int(tag[1])
    faults.append(TagFault(SINCE, found))
    return 0


MINUTES = TagRule(
    form='["minutes", <minutes>]',
    description="How many minutes of work the seller offers.",
    selector=Selector('["minutes"]', ((0, "minutes"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("minutes"), values.MINUTES),
    fields=("minutes",),
)


def read_minutes(named: Named, faults: Faults) -> int:
    found = named.get("minutes", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_minutes(tag[1]):
            return int(tag[1])
    faults.append(TagFault(MINUTES, found))
    return 0


STATUS_MEMBERSHIP = TagRule(
    form='["status", <status>]',
    description="Whether the seller is in the swarm.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("status"), values.STATUS_6),
    fields=("status",),
)


def read_status_membership(named: Named, faults: Faults) -> Literal["joined", "left"]:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_status_6(tag[1]):
            return cast("Literal['joined', 'left']", tag[1])
    faults.append(TagFault(STATUS_MEMBERSHIP, found))
    return "joined"


DECISION_ADDRESS = TagRule(
    form='["d", <address>]',
    description="The seller, with the swarm's slug if the decision is for one swarm only.",
    selector=Selector('["d"]', ((0, "d"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("d"), values.KEY_OR_KEY_AND_SLUG),
    fields=("address",),
)


def read_decision_address(named: Named, faults: Faults) -> str:
    found = named.get("d", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_key_or_key_and_slug(tag[1]):
            return tag[1]
    faults.append(TagFault(DECISION_ADDRESS, found))
    return ""


OPTIONAL_SWARM = TagRule(
    form='["a", <swarm>]',
    description="The swarm that this event belongs to.",
    selector=Selector('["a"]', ((0, "a"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("a"), values.SWARM_ADDRESS),
    fields=("swarm",),
)


def read_optional_swarm(named: Named, faults: Faults) -> str | None:
    found = named.get("a", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_swarm_address(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_SWARM, found))
    return None


SWARM_SELLER = TagRule(
    form='["p", <seller>]',
    description="The seller that is decided on.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("seller",),
)


def read_swarm_seller(named: Named, faults: Faults) -> str:
    found = named.get("p", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_pubkey(tag[1]):
            return tag[1]
    faults.append(TagFault(SWARM_SELLER, found))
    return ""


DECISION = TagRule(
    form='["decision", <decision>]',
    description="Whether the buyer admits the seller.",
    selector=Selector('["decision"]', ((0, "decision"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("decision"), values.DECISION),
    fields=("decision",),
)


def read_decision(named: Named, faults: Faults) -> Literal["accepted", "denied"]:
    found = named.get("decision", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_decision(tag[1]):
            return cast("Literal['accepted', 'denied']", tag[1])
    faults.append(TagFault(DECISION, found))
    return "accepted"


MEMBERSHIP = TagRule(
    form='["e", <membership_id>]',
    description="The membership that the buyer answers.",
    selector=Selector('["e"]', ((0, "e"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    max_items=2,
    elements=(exactly("e"), values.EVENT_ID),
    fields=("membership_id",),
)


def read_membership(named: Named, faults: Faults) -> str | None:
    found = named.get("e", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) == 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(MEMBERSHIP, found))
    return None


JOB = TagRule(
    form='["job", <job>]',
    description="Random bytes that the buyer picks for this job alone. They name its "
    "private repository, and are not the job's id.",
    selector=Selector('["job"]', ((0, "job"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("job"), values.HEX32),
    fields=("job",),
)


def read_job(named: Named, faults: Faults) -> str:
    found = named.get("job", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_hex32(tag[1]):
            return tag[1]
    faults.append(TagFault(JOB, found))
    return ""


VISIBILITY_PRIVATE = TagRule(
    form='["visibility", "private"]',
    description="Marks the offer of a private job.",
    selector=Selector('["visibility"]', ((0, "visibility"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("visibility"), exactly("private")),
)


def read_visibility_private(named: Named, faults: Faults) -> None:
    found = named.get("visibility", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "private":
            return
    faults.append(TagFault(VISIBILITY_PRIVATE, found))


DISCOVERY = TagRule(
    form='["discovery", <discovery>]',
    description="Whether the offer is for one seller, or open to any.",
    selector=Selector('["discovery"]', ((0, "discovery"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("discovery"), values.DISCOVERY),
    fields=("discovery",),
)


def read_discovery(named: Named, faults: Faults) -> Literal["targeted", "open"]:
    found = named.get("discovery", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_discovery(tag[1]):
            return cast("Literal['targeted', 'open']", tag[1])
    faults.append(TagFault(DISCOVERY, found))
    return "targeted"


PRIVATE_OUTPUT = TagRule(
    form='["output", <output>]',
    description="The class of output that the buyer wants.",
    selector=Selector('["output"]', ((0, "output"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("output"), values.PRIVATE_OUTPUT),
    fields=("output",),
)


def read_private_output(
    named: Named, faults: Faults
) -> Literal["text", "code", "image", "audio", "video", "data", "archive", "other"]:
    found = named.get("output", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_output(tag[1]):
            return cast(
                Literal["text", "code", "image", "audio", "video", "data", "archive", "other"],
                tag[1],
            )
    faults.append(TagFault(PRIVATE_OUTPUT, found))
    return "text"


PRIVATE_ACCEPTS_DELIVERY = TagRule(
    form='["param", "accepts-delivery", <accepts_delivery>…]',
    description="The ways of delivering that the buyer takes, in ascending order.",
    selector=Selector('["param", "accepts-delivery"]', ((0, "param"), (1, "accepts-delivery")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("accepts-delivery")),
    tail=values.DELIVERY,
    fields=("accepts_delivery",),
)


def read_private_accepts_delivery(
    named: Named, faults: Faults
) -> tuple[Literal["git", "inline"], ...]:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "accepts-delivery":
            found.append(tag)
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and all(values.is_delivery(text) for text in tag[2:]):
            return cast("tuple[Literal['git', 'inline'], ...]", tuple(tag[2:]))
    faults.append(TagFault(PRIVATE_ACCEPTS_DELIVERY, found))
    return ()


PRIVATE_AGENT = TagRule(
    form='["param", "agent", <agent>]',
    description="The agent that must do the work.",
    selector=Selector('["param", "agent"]', ((0, "param"), (1, "agent")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("agent"), values.PRIVATE_AGENT),
    fields=("agent",),
)


def read_private_agent(named: Named, faults: Faults) -> Literal["claude", "codex", "cursor"] | None:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "agent":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_private_agent(tag[2]):
            return cast("Literal['claude', 'codex', 'cursor']", tag[2])
    faults.append(TagFault(PRIVATE_AGENT, found))
    return None


PRIVATE_FAMILY = TagRule(
    form='["param", "harness_family", <harness_family>]',
    description="The family of harness that must do the work.",
    selector=Selector('["param", "harness_family"]', ((0, "param"), (1, "harness_family")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("harness_family"), values.FAMILY),
    fields=("harness_family",),
)


def read_private_family(
    named: Named, faults: Faults
) -> Literal["claude-code", "codex", "cursor", "goose"] | None:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "harness_family":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_family(tag[2]):
            return cast("Literal['claude-code', 'codex', 'cursor', 'goose']", tag[2])
    faults.append(TagFault(PRIVATE_FAMILY, found))
    return None


PRIVATE_ASKED_CAPABILITIES = TagRule(
    form='["param", "capability", <capabilities>…]',
    description="The toolchains that the seller must have, in ascending order.",
    selector=Selector('["param", "capability"]', ((0, "param"), (1, "capability")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("capability")),
    tail=values.CAPABILITY,
    fields=("capabilities",),
)


def read_private_asked_capabilities(
    named: Named, faults: Faults
) -> tuple[Literal["node", "python", "rust"], ...]:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "capability":
            found.append(tag)
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and all(values.is_capability(text) for text in tag[2:]):
            return cast("tuple[Literal['node', 'python', 'rust'], ...]", tuple(tag[2:]))
    faults.append(TagFault(PRIVATE_ASKED_CAPABILITIES, found))
    return ()


PRIVATE_CHECKS_ENV = TagRule(
    form='["param", "checks-env", <checks_env>]',
    description="The kind of environment in which a contribution's checks run.",
    selector=Selector('["param", "checks-env"]', ((0, "param"), (1, "checks-env")), 2),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("param"), exactly("checks-env"), values.CHECKS_ENV),
    fields=("checks_env",),
)


def read_private_checks_env(
    named: Named, faults: Faults
) -> Literal["nix-flake", "container-image"] | None:
    found = []
    for tag in named.get("param", ()):
        if len(tag) >= 2 and tag[1] == "checks-env":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_checks_env(tag[2]):
            return cast("Literal['nix-flake', 'container-image']", tag[2])
    faults.append(TagFault(PRIVATE_CHECKS_ENV, found))
    return None


PRIVATE_JOB_CLASS = TagRule(
    form='["job-class", "contribution"]',
    description="The job builds on an existing repository, which its task names.",
    selector=Selector('["job-class"]', ((0, "job-class"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("job-class"), exactly("contribution")),
    fields=("is_contribution",),
)


def read_private_job_class(named: Named, faults: Faults) -> bool:
    found = named.get("job-class", ())
    if not found:
        return False
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "contribution":
            return True
    faults.append(TagFault(PRIVATE_JOB_CLASS, found))
    return False


CONTENT_ID = TagRule(
    form='["content-id", <content_id>]',
    description="The message id in the body that this event carries.",
    selector=Selector('["content-id"]', ((0, "content-id"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("content-id"), values.HEX32),
    fields=("content_id",),
)


def read_content_id(named: Named, faults: Faults) -> str:
    found = named.get("content-id", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_hex32(tag[1]):
            return tag[1]
    faults.append(TagFault(CONTENT_ID, found))
    return ""


CONTENT_COMMITMENT = TagRule(
    form='["content-commitment", <content_commitment>]',
    description="The hash that ties this event to the body that it carries.",
    selector=Selector('["content-commitment"]', ((0, "content-commitment"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("content-commitment"), values.SHA256),
    fields=("content_commitment",),
)


def read_content_commitment(named: Named, faults: Faults) -> str:
    found = named.get("content-commitment", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_sha256(tag[1]):
            return tag[1]
    faults.append(TagFault(CONTENT_COMMITMENT, found))
    return ""


PUBLIC_TASK = TagRule(
    form='["i", <public_task>]',
    description="The task of an open offer, which anyone can read.",
    selector=Selector('["i"]', ((0, "i"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("i"), values.PUBLIC_TASK),
    fields=("public_task",),
)


def read_public_task(named: Named, faults: Faults) -> PublicTask | None:
    found = named.get("i", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_public_task(tag[1]):
            return cast("PublicTask", objects.PUBLIC_TASK.read_field("public_task", tag[1], faults))
    faults.append(TagFault(PUBLIC_TASK, found))
    return None


PRIVATE_REPO = TagRule(
    form='["repo", <repo>]',
    description="The private repository that stores the delivery.",
    selector=Selector('["repo"]', ((0, "repo"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("repo"), values.PRIVATE_REPO),
    fields=("repo",),
)


def read_private_repo(named: Named, faults: Faults) -> str:
    found = named.get("repo", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_repo(tag[1]):
            return tag[1]
    faults.append(TagFault(PRIVATE_REPO, found))
    return ""


PRIVATE_BRANCH = TagRule(
    form='["branch", <branch>]',
    description="The ref whose tip is the delivery.",
    selector=Selector('["branch"]', ((0, "branch"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("branch"), values.PRIVATE_BRANCH),
    fields=("branch",),
)


def read_private_branch(named: Named, faults: Faults) -> str:
    found = named.get("branch", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_branch(tag[1]):
            return tag[1]
    faults.append(TagFault(PRIVATE_BRANCH, found))
    return ""


MAXPLAYER_2_NAMESPACE = TagRule(
    form='["t", "maxplayer"]',
    description="The market. No other tag of this name may stand beside it.",
    selector=Selector('["t"]', ((0, "t"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("t"), exactly("maxplayer")),
)


def read_maxplayer_2_namespace(named: Named, faults: Faults) -> None:
    found = named.get("t", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "maxplayer":
            return
    faults.append(TagFault(MAXPLAYER_2_NAMESPACE, found))


MAXPLAYER_2_VERSION = TagRule(
    form='["v", "2"]',
    description="The version of the wire.",
    selector=Selector('["v"]', ((0, "v"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("v"), exactly("2")),
)


def read_maxplayer_2_version(named: Named, faults: Faults) -> None:
    found = named.get("v", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "2":
            return
    faults.append(TagFault(MAXPLAYER_2_VERSION, found))


PRIVATE_ROOT = TagRule(
    form='["e", <offer_id>, "", "root"]',
    description="The offer, whose id is the job's id. It has no relay hint.",
    selector=Selector('["e", …, …, "root"]', ((0, "e"), (3, "root")), 4),
    min_count=1,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, exactly(""), exactly("root")),
    fields=("offer_id",),
)


def read_private_root(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "root":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]) and tag[2] == "":
            return tag[1]
    faults.append(TagFault(PRIVATE_ROOT, found))
    return ""


PRIVATE_PARTIES = TagRule(
    form='["p", <pubkey>]',
    description="The buyer and the seller, with one tag if they are one key. "
    "Readers do without the author's own tag.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=1,
    max_count=2,
    min_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("buyer", "seller"),
)


def read_private_parties(named: Named, faults: Faults, author: str) -> tuple[str, str]:
    found = named.get("p", ())
    if len(found) == 2:
        first, second = found
        if (
            len(first) >= 2
            and values.is_pubkey(first[1])
            and len(second) >= 2
            and values.is_pubkey(second[1])
            and first[1] != second[1]
        ):
            if second[1] == author:
                return author, first[1]
            return first[1], second[1]
    if len(found) == 1 and len(found[0]) >= 2 and values.is_pubkey(found[0][1]):
        return author, found[0][1]
    faults.append(TagFault(PRIVATE_PARTIES, found))
    return "", ""


PRIVATE_CREQ = TagRule(
    form='["creq", <creq>]',
    description="The seller's payment request. It is hashed exactly as published.",
    selector=Selector('["creq"]', ((0, "creq"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("creq"), values.PRIVATE_REQUEST),
    fields=("creq",),
)


def read_private_creq(named: Named, faults: Faults) -> str | None:
    found = named.get("creq", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_request(tag[1]):
            return tag[1]
    faults.append(TagFault(PRIVATE_CREQ, found))
    return None


PRIVATE_AGENTS = TagRule(
    form='["agents", <agents>…]',
    description="The agents that the seller can run, in ascending order.",
    selector=Selector('["agents"]', ((0, "agents"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("agents"),),
    tail=values.PRIVATE_AGENT,
    fields=("agents",),
)


def read_private_agents(
    named: Named, faults: Faults
) -> tuple[Literal["claude", "codex", "cursor"], ...]:
    found = named.get("agents", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(values.is_private_agent(text) for text in tag[1:]):
            return cast("tuple[Literal['claude', 'codex', 'cursor'], ...]", tuple(tag[1:]))
    faults.append(TagFault(PRIVATE_AGENTS, found))
    return ()


PRIVATE_FAMILIES = TagRule(
    form='["harness_family", <harness_families>…]',
    description="The families of harness that the seller can run, in ascending order.",
    selector=Selector('["harness_family"]', ((0, "harness_family"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("harness_family"),),
    tail=values.FAMILY,
    fields=("harness_families",),
)


def read_private_families(
    named: Named, faults: Faults
) -> tuple[Literal["claude-code", "codex", "cursor", "goose"], ...]:
    found = named.get("harness_family", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(values.is_family(text) for text in tag[1:]):
            return cast(
                "tuple[Literal['claude-code', 'codex', 'cursor', 'goose'], ...]", tuple(tag[1:])
            )
    faults.append(TagFault(PRIVATE_FAMILIES, found))
    return ()


PRIVATE_CAPABILITIES = TagRule(
    form='["capabilities", <capabilities>…]',
    description="The toolchains that the seller offers, in ascending order.",
    selector=Selector('["capabilities"]', ((0, "capabilities"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("capabilities"),),
    tail=values.CAPABILITY,
    fields=("capabilities",),
)


def read_private_capabilities(
    named: Named, faults: Faults
) -> tuple[Literal["node", "python", "rust"], ...]:
    found = named.get("capabilities", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(values.is_capability(text) for text in tag[1:]):
            return cast("tuple[Literal['node', 'python', 'rust'], ...]", tuple(tag[1:]))
    faults.append(TagFault(PRIVATE_CAPABILITIES, found))
    return ()


DISTINCT_PARTIES = TagRule(
    form='["p", <pubkey>]',
    description="The buyer and the seller, with one tag if they are one key. The "
    "author is one of them.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=1,
    max_count=2,
    min_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("buyer", "seller"),
)


def read_distinct_parties(named: Named, faults: Faults, author: str) -> tuple[str, str]:
    found = named.get("p", ())
    if len(found) == 2:
        first, second = found
        if (
            len(first) >= 2
            and values.is_pubkey(first[1])
            and len(second) >= 2
            and values.is_pubkey(second[1])
            and first[1] != second[1]
        ):
            if second[1] == author:
                return author, first[1]
            return first[1], second[1]
    if len(found) == 1 and len(found[0]) >= 2 and values.is_pubkey(found[0][1]):
        return found[0][1], found[0][1]
    faults.append(TagFault(DISTINCT_PARTIES, found))
    return "", ""


PRIVATE_COMMIT = TagRule(
    form='["commit", <commit>]',
    description="The delivered commit.",
    selector=Selector('["commit"]', ((0, "commit"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("commit"), values.GIT_SHA1),
    fields=("commit",),
)


def read_private_commit(named: Named, faults: Faults) -> str | None:
    found = named.get("commit", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_git_sha1(tag[1]):
            return tag[1]
    faults.append(TagFault(PRIVATE_COMMIT, found))
    return None


OPTIONAL_PRIVATE_REPO = TagRule(
    form='["repo", <repo>]',
    description="The private repository that stores the delivery.",
    selector=Selector('["repo"]', ((0, "repo"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("repo"), values.PRIVATE_REPO),
    fields=("repo",),
)


def read_optional_private_repo(named: Named, faults: Faults) -> str | None:
    found = named.get("repo", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_repo(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_PRIVATE_REPO, found))
    return None


OPTIONAL_PRIVATE_BRANCH = TagRule(
    form='["branch", <branch>]',
    description="The ref whose tip is the delivery.",
    selector=Selector('["branch"]', ((0, "branch"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("branch"), values.PRIVATE_BRANCH),
    fields=("branch",),
)


def read_optional_private_branch(named: Named, faults: Faults) -> str | None:
    found = named.get("branch", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_branch(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_PRIVATE_BRANCH, found))
    return None


PRIVATE_FOLLOW_UP = TagRule(
    form='["e", <follow_up_id>, "", "reply"]',
    description="The follow-up that asked for this turn. It has no relay hint. Turn 1 has none.",
    selector=Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
    min_count=0,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, exactly(""), exactly("reply")),
    fields=("follow_up_id",),
)


def read_private_follow_up(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "reply":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]) and tag[2] == "":
            return tag[1]
    faults.append(TagFault(PRIVATE_FOLLOW_UP, found))
    return None


AWARD = TagRule(
    form='["award", <award_id>]',
    description="The award under which the seller works.",
    selector=Selector('["award"]', ((0, "award"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("award"), values.EVENT_ID),
    fields=("award_id",),
)


def read_award(named: Named, faults: Faults) -> str:
    found = named.get("award", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(AWARD, found))
    return ""


OPTIONAL_WALL_TIME = TagRule(
    form='["wall_time", <wall_time_ms>, "ms"]',
    description="How long the work took, in milliseconds.",
    selector=Selector('["wall_time"]', ((0, "wall_time"),), 1),
    min_count=0,
    max_count=1,
    min_items=3,
    elements=(exactly("wall_time"), values.U64, exactly("ms")),
    fields=("wall_time_ms",),
)


def read_optional_wall_time(named: Named, faults: Faults) -> int | None:
    found = named.get("wall_time", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_u64(tag[1]) and tag[2] == "ms":
            return int(tag[1])
    faults.append(TagFault(OPTIONAL_WALL_TIME, found))
    return None


PRIVATE_RESULT = TagRule(
    form='["e", <result_id>, "", "reply"]',
    description="The result that this event answers. It has no relay hint.",
    selector=Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
    min_count=0,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, exactly(""), exactly("reply")),
    fields=("result_id",),
)


def read_private_result(named: Named, faults: Faults) -> str | None:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "reply":
            found.append(tag)
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]) and tag[2] == "":
            return tag[1]
    faults.append(TagFault(PRIVATE_RESULT, found))
    return None


REQUIRED_PRIVATE_RESULT = TagRule(
    form='["e", <result_id>, "", "reply"]',
    description="The result that this event answers. It has no relay hint.",
    selector=Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
    min_count=1,
    max_count=1,
    min_items=4,
    elements=(exactly("e"), values.EVENT_ID, exactly(""), exactly("reply")),
    fields=("result_id",),
)


def read_required_private_result(named: Named, faults: Faults) -> str:
    found = []
    for tag in named.get("e", ()):
        if len(tag) >= 4 and tag[3] == "reply":
            found.append(tag)
    if len(found) == 1:
        tag = found[0]
        if values.is_event_id(tag[1]) and tag[2] == "":
            return tag[1]
    faults.append(TagFault(REQUIRED_PRIVATE_RESULT, found))
    return ""


PRIVATE_SELLER = TagRule(
    form='["p", <pubkey>]',
    description="The seller. Readers also take a tag for the author beside it.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    min_count=1,
    max_count=2,
    min_items=2,
    elements=(exactly("p"), values.PUBKEY),
    fields=("seller",),
)


def read_private_seller(named: Named, faults: Faults, author: str) -> str:
    found = named.get("p", ())
    if len(found) == 2:
        first, second = found
        if (
            len(first) >= 2
            and values.is_pubkey(first[1])
            and len(second) >= 2
            and values.is_pubkey(second[1])
            and first[1] != second[1]
        ):
            if second[1] == author:
                return first[1]
            return second[1]
    if len(found) == 1 and len(found[0]) >= 2 and values.is_pubkey(found[0][1]):
        return found[0][1]
    faults.append(TagFault(PRIVATE_SELLER, found))
    return ""


REQUIRED_PRIVATE_COMMIT = TagRule(
    form='["commit", <commit>]',
    description="The delivered commit.",
    selector=Selector('["commit"]', ((0, "commit"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("commit"), values.GIT_SHA1),
    fields=("commit",),
)


def read_required_private_commit(named: Named, faults: Faults) -> str:
    found = named.get("commit", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_git_sha1(tag[1]):
            return tag[1]
    faults.append(TagFault(REQUIRED_PRIVATE_COMMIT, found))
    return ""


PRIVATE_REJECT_CODE = TagRule(
    form='["reason_code", <reason_code>]',
    description="Which check the delivery failed.",
    selector=Selector('["reason_code"]', ((0, "reason_code"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("reason_code"), values.PRIVATE_REJECT_CODE),
    fields=("reason_code",),
)


def read_private_reject_code(
    named: Named, faults: Faults
) -> Literal[
    "verify_not_descendant",
    "verify_tip_mismatch",
    "verify_content_refused",
    "verify_no_sentinel",
    "verify_reserved_path",
    "verify_attestation_missing",
    "verify_attestation_mismatch",
    "checks_failed",
    "other",
]:
    found = named.get("reason_code", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_reject_code(tag[1]):
            return cast(
                Literal[
                    "verify_not_descendant",
                    "verify_tip_mismatch",
                    "verify_content_refused",
                    "verify_no_sentinel",
                    "verify_reserved_path",
                    "verify_attestation_missing",
                    "verify_attestation_mismatch",
                    "checks_failed",
                    "other",
                ],
                tag[1],
            )
    faults.append(TagFault(PRIVATE_REJECT_CODE, found))
    return "verify_not_descendant"


PRIVATE_STATUS = TagRule(
    form='["status", <status>]',
    description='The coarse class, which decides when the reason code is "other".',
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), values.STATUS_7),
    fields=("status",),
)


def read_private_status(
    named: Named, faults: Faults
) -> Literal["error", "refusal", "claim_released", "progress"]:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_status_7(tag[1]):
            return cast("Literal['error', 'refusal', 'claim_released', 'progress']", tag[1])
    faults.append(TagFault(PRIVATE_STATUS, found))
    return "error"


PRIVATE_FEEDBACK_CODE = TagRule(
    form='["reason_code", <reason_code>]',
    description="Why the seller declined or failed.",
    selector=Selector('["reason_code"]', ((0, "reason_code"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("reason_code"), values.PRIVATE_FEEDBACK_CODE),
    fields=("reason_code",),
)


def read_private_feedback_code(
    named: Named, faults: Faults
) -> Literal[
    "below_rate",
    "unsupported_version",
    "mint_incompatible",
    "at_capacity",
    "execution_failed",
    "delivery_failed",
    "no_sentinel",
    "session_expired",
    "turn_too_large",
    "other",
]:
    found = named.get("reason_code", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_feedback_code(tag[1]):
            return cast(
                Literal[
                    "below_rate",
                    "unsupported_version",
                    "mint_incompatible",
                    "at_capacity",
                    "execution_failed",
                    "delivery_failed",
                    "no_sentinel",
                    "session_expired",
                    "turn_too_large",
                    "other",
                ],
                tag[1],
            )
    faults.append(TagFault(PRIVATE_FEEDBACK_CODE, found))
    return "below_rate"


OPTIONAL_AWARD = TagRule(
    form='["award", <award_id>]',
    description="The award under which the seller works.",
    selector=Selector('["award"]', ((0, "award"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("award"), values.EVENT_ID),
    fields=("award_id",),
)


def read_optional_award(named: Named, faults: Faults) -> str | None:
    found = named.get("award", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_AWARD, found))
    return None


PRIVATE_MINT = TagRule(
    form='["mint", <mint>]',
    description="The mint at which the job is paid.",
    selector=Selector('["mint"]', ((0, "mint"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("mint"), values.NORMAL_PRIVATE_MINT),
    fields=("mint",),
)


def read_private_mint(named: Named, faults: Faults) -> str:
    found = named.get("mint", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_normal_private_mint(tag[1]):
            return tag[1]
    faults.append(TagFault(PRIVATE_MINT, found))
    return ""


REQUIRED_CREQ_HASH = TagRule(
    form='["creq-hash", <creq_hash>]',
    description="The SHA-256 of the claim's payment request.",
    selector=Selector('["creq-hash"]', ((0, "creq-hash"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("creq-hash"), values.SHA256),
    fields=("creq_hash",),
)


def read_required_creq_hash(named: Named, faults: Faults) -> str:
    found = named.get("creq-hash", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_sha256(tag[1]):
            return tag[1]
    faults.append(TagFault(REQUIRED_CREQ_HASH, found))
    return ""


PRIVATE_TURN = TagRule(
    form='["turn", <turn>]',
    description="The number of the turn that is asked for.",
    selector=Selector('["turn"]', ((0, "turn"),), 1),
    min_count=0,
    max_count=1,
    min_items=2,
    elements=(exactly("turn"), values.PRIVATE_TURN),
    fields=("turn",),
)


def read_private_turn(named: Named, faults: Faults) -> int | None:
    found = named.get("turn", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_private_turn(tag[1]):
            return int(tag[1])
    faults.append(TagFault(PRIVATE_TURN, found))
    return None


VISIBILITY_PUBLIC = TagRule(
    form='["visibility", "public"]',
    description="Marks every event of a public job.",
    selector=Selector('["visibility"]', ((0, "visibility"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("visibility"), exactly("public")),
)


def read_visibility_public(named: Named, faults: Faults) -> None:
    found = named.get("visibility", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "public":
            return
    faults.append(TagFault(VISIBILITY_PUBLIC, found))


OFFER_BARE = TagRule(
    form='["e", <offer_id>]',
    description="The offer, whose id is the job's id. Writers leave it unmarked.",
    selector=Selector('["e"]', ((0, "e"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("e"), values.EVENT_ID),
    fields=("offer_id",),
)


def read_offer_bare(named: Named, faults: Faults) -> str:
    found = named.get("e", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(OFFER_BARE, found))
    return ""


STATUS_ERROR = TagRule(
    form='["status", "error"]',
    description="Marks a feedback.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    min_count=1,
    max_count=1,
    min_items=2,
    elements=(exactly("status"), exactly("error")),
)


def read_status_error(named: Named, faults: Faults) -> None:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "error":
            return
    faults.append(TagFault(STATUS_ERROR, found))


def read_git_target_group(named: Named, faults: Faults) -> GitTarget | None:
    """Where the buyer would like the delivery. Deployed sellers push to their own remote
    instead.
    """
    if not ("delivery" in named or "repo" in named or "branch" in named):
        return None
    group_faults: Faults = []
    draft = drafts.GitTarget()
    read_delivery_git(named, group_faults)
    draft.repo = read_repo(named, group_faults)
    draft.branch = read_branch(named, group_faults)
    if group_faults:
        faults += in_group("git-target", ("delivery",), group_faults)
        return None
    return freeze(draft, GitTarget)


def read_contribution_group(named: Named, faults: Faults) -> Contribution | None:
    """The repository and commit that a contribution job builds on."""
    if not (
        "job-class" in named or "target-repo" in named or "base" in named or "accepts" in named
    ):
        return None
    group_faults: Faults = []
    draft = drafts.Contribution()
    read_job_class(named, group_faults)
    draft.owner, draft.clone_url = read_target_repo(named, group_faults)
    draft.base_branch, draft.base_oid = read_base(named, group_faults)
    draft.accepts = read_accepts(named, group_faults)
    if group_faults:
        faults += in_group("contribution", ("contribution",), group_faults)
        return None
    return freeze(draft, Contribution)


def read_execution_group(named: Named, faults: Faults) -> Execution | None:
    """What the seller says about its own run. Nothing verifies it."""
    if not (
        "harness" in named
        or "usage_transport" in named
        or "metadata_trust" in named
        or "wall_time" in named
        or "model" in named
        or ("tokens" in named and _has_tokens_total(named))
        or ("tokens" in named and _has_tokens_input(named))
        or ("tokens" in named and _has_tokens_output(named))
        or ("tokens" in named and _has_tokens_reasoning(named))
        or ("tokens" in named and _has_tokens_cache_read(named))
        or ("tokens" in named and _has_tokens_cache_write(named))
        or "cost" in named
    ):
        return None
    group_faults: Faults = []
    draft = drafts.Execution()
    draft.harness = read_harness(named, group_faults)
    draft.usage_transport = read_usage_transport(named, group_faults)
    read_metadata_trust(named, group_faults)
    draft.wall_time_ms = read_wall_time(named, group_faults)
    draft.model = read_model(named, group_faults) if "model" in named else None
    draft.total_tokens = read_tokens_total(named, group_faults) if "tokens" in named else None
    draft.input_tokens = read_tokens_input(named, group_faults) if "tokens" in named else None
    draft.output_tokens = read_tokens_output(named, group_faults) if "tokens" in named else None
    draft.reasoning_tokens = (
        read_tokens_reasoning(named, group_faults) if "tokens" in named else None
    )
    draft.cache_read_tokens = (
        read_tokens_cache_read(named, group_faults) if "tokens" in named else None
    )
    draft.cache_write_tokens = (
        read_tokens_cache_write(named, group_faults) if "tokens" in named else None
    )
    draft.cost_usd, draft.cost_basis = read_cost(named, group_faults)
    if group_faults:
        faults += in_group("execution", ("execution",), group_faults)
        return None
    return freeze(draft, Execution)


def read_paid_commit_group(
    named: Named, faults: Faults
) -> tuple[str | None, Literal["fork"] | None]:
    """The commit that a receipt pays for."""
    if not ("delivery_integrity_hash" in named or "delivery_kind" in named):
        return None, None
    group_faults: Faults = []
    delivery_hash = read_delivery_commit(named, group_faults)
    delivery_kind = read_delivery_kind_fork(named, group_faults)
    if group_faults:
        faults += in_group("paid-commit", ("delivery_hash", "delivery_kind"), group_faults)
        return None, None
    return delivery_hash, delivery_kind


def read_paid_delivery_group(
    named: Named, faults: Faults
) -> tuple[str | None, Literal["fork", "inline"] | None]:
    """The commit or inline answer that a receipt pays for."""
    if not ("delivery_integrity_hash" in named or "delivery_kind" in named):
        return None, None
    group_faults: Faults = []
    delivery_hash = read_delivery_hash(named, group_faults)
    delivery_kind = read_delivery_kind(named, group_faults)
    if group_faults:
        faults += in_group("paid-delivery", ("delivery_hash", "delivery_kind"), group_faults)
        return None, None
    return delivery_hash, delivery_kind


def read_admission_group(
    named: Named, faults: Faults
) -> tuple[Literal["open", "closed"] | None, Literal["open", "named", "closed"] | None]:
    """Whose offers the seller claims."""
    if not ("admits_pool" in named or "admits_targeted" in named):
        return None, None
    group_faults: Faults = []
    admits_pool = read_admits_pool(named, group_faults)
    admits_targeted = read_admits_targeted(named, group_faults)
    if group_faults:
        faults += in_group("admission", ("admits_pool", "admits_targeted"), group_faults)
        return None, None
    return admits_pool, admits_targeted


def read_capacity_group(named: Named, faults: Faults) -> tuple[int | None, int | None]:
    """How many jobs the seller can run."""
    if not ("slots" in named or "free_slots" in named):
        return None, None
    group_faults: Faults = []
    slots = read_slots(named, group_faults)
    free_slots = read_free_slots(named, group_faults)
    if group_faults:
        faults += in_group("capacity", ("slots", "free_slots"), group_faults)
        return None, None
    if free_slots > slots:
        return None, None
    return slots, free_slots


def read_serving_group(named: Named, faults: Faults) -> tuple[str | None, bool]:
    """Whether the seller's harnesses work."""
    if not ("serving" in named or "status" in named):
        return None, False
    group_faults: Faults = []
    serving = read_serving(named, group_faults)
    not_serving = read_status_not_serving(named, group_faults) if "status" in named else False
    if group_faults:
        faults += in_group("serving", ("serving", "not_serving"), group_faults)
        return None, False
    return serving, not_serving


def read_carried_group(named: Named, faults: Faults) -> tuple[str | None, str | None]:
    """The two tags by which an event carries a body."""
    if not ("content-id" in named or "content-commitment" in named):
        return None, None
    group_faults: Faults = []
    content_id = read_content_id(named, group_faults)
    content_commitment = read_content_commitment(named, group_faults)
    if group_faults:
        faults += in_group("carried", ("content_id", "content_commitment"), group_faults)
        return None, None
    return content_id, content_commitment


def read_private_git_target_group(named: Named, faults: Faults) -> GitTarget | None:
    """Where the buyer wants the delivery. A result must then name the same place."""
    if not ("delivery" in named or "repo" in named or "branch" in named):
        return None
    group_faults: Faults = []
    draft = drafts.GitTarget()
    read_delivery_git(named, group_faults)
    draft.repo = read_private_repo(named, group_faults)
    draft.branch = read_private_branch(named, group_faults)
    if group_faults:
        faults += in_group("private-git-target", ("delivery",), group_faults)
        return None
    return freeze(draft, GitTarget)


def read_usage_group(named: Named, faults: Faults) -> Usage | None:
    """What the seller of a private job says about its own run. Nothing verifies it."""
    if not (
        "metadata_trust" in named
        or "wall_time" in named
        or ("tokens" in named and _has_tokens_input(named))
        or ("tokens" in named and _has_tokens_output(named))
        or ("tokens" in named and _has_tokens_total(named))
    ):
        return None
    group_faults: Faults = []
    draft = drafts.Usage()
    read_metadata_trust(named, group_faults)
    draft.wall_time_ms = (
        read_optional_wall_time(named, group_faults) if "wall_time" in named else None
    )
    draft.input_tokens = read_tokens_input(named, group_faults) if "tokens" in named else None
    draft.output_tokens = read_tokens_output(named, group_faults) if "tokens" in named else None
    draft.total_tokens = read_tokens_total(named, group_faults) if "tokens" in named else None
    if group_faults:
        faults += in_group("usage", ("usage",), group_faults)
        return None
    return freeze(draft, Usage)


_SIGNED_CONTRIBUTION_RULE = (
    "A result that echoes a contribution signs it, and no other result does."
)
_SIGNED_CONTRIBUTION_RULE_TRIGGER = Selector('["job-class"]', ((0, "job-class"),), 1)


def check_signed_contribution(named: Named, faults: Faults) -> None:
    if "job-class" in named:
        if not ("sig" in named and _has_sig_seller_contribution(named)):
            faults.append(
                RuleFault(
                    _SIGNED_CONTRIBUTION_RULE,
                    Selector(
                        '["sig", "seller-contribution"]',
                        ((0, "sig"), (1, "seller-contribution")),
                        2,
                    ),
                    wanted=True,
                    when=_SIGNED_CONTRIBUTION_RULE_TRIGGER,
                )
            )
        return
    if "sig" in named and _has_sig_seller_contribution(named):
        faults.append(
            RuleFault(
                _SIGNED_CONTRIBUTION_RULE,
                Selector(
                    '["sig", "seller-contribution"]', ((0, "sig"), (1, "seller-contribution")), 2
                ),
                wanted=False,
                when=_SIGNED_CONTRIBUTION_RULE_TRIGGER,
            )
        )


_FREE_OFFER_RULE = "A free job's amount is 0."
_FREE_OFFER_RULE_TRIGGER = Selector('["param", "payment"]', ((0, "param"), (1, "payment")), 2)


def check_free_offer(named: Named, faults: Faults) -> None:
    if not ("param" in named and _has_param_payment(named)):
        return
    if not ("amount" in named and _has_amount_0(named)):
        faults.append(
            RuleFault(
                _FREE_OFFER_RULE,
                Selector('["amount", "0"]', ((0, "amount"), (1, "0")), 2),
                wanted=True,
                when=_FREE_OFFER_RULE_TRIGGER,
            )
        )


_MODEL_NEEDS_AGENT_RULE = "An offer that asks for a model names the agent too."
_MODEL_NEEDS_AGENT_RULE_TRIGGER = Selector(
    '["param", "harness_model"]', ((0, "param"), (1, "harness_model")), 2
)


def check_model_needs_agent(named: Named, faults: Faults) -> None:
    if not ("param" in named and _has_param_harness_model(named)):
        return
    if not ("param" in named and _has_param_agent(named)):
        faults.append(
            RuleFault(
                _MODEL_NEEDS_AGENT_RULE,
                Selector('["param", "agent"]', ((0, "param"), (1, "agent")), 2),
                wanted=True,
                when=_MODEL_NEEDS_AGENT_RULE_TRIGGER,
            )
        )


_PAID_OR_FREE_RULE = "A claim either asks for payment or says that it is free."
_PAID_OR_FREE_RULE_TRIGGER = Selector('["payment"]', ((0, "payment"),), 1)


def check_paid_or_free(named: Named, faults: Faults) -> None:
    if "payment" in named:
        if "creq" in named:
            faults.append(
                RuleFault(
                    _PAID_OR_FREE_RULE,
                    Selector('["creq"]', ((0, "creq"),), 1),
                    wanted=False,
                    when=_PAID_OR_FREE_RULE_TRIGGER,
                )
            )
        return
    if "creq" not in named:
        faults.append(
            RuleFault(
                _PAID_OR_FREE_RULE,
                Selector('["creq"]', ((0, "creq"),), 1),
                wanted=True,
                when=_PAID_OR_FREE_RULE_TRIGGER,
            )
        )


_GIT_RESULT_RULE = "A git delivery names its commit, repository and branch."
_GIT_RESULT_RULE_TRIGGER = Selector('["delivery", "git"]', ((0, "delivery"), (1, "git")), 2)


def check_git_result(named: Named, faults: Faults) -> None:
    if not ("delivery" in named and _has_delivery_git(named)):
        return
    if "commit" not in named:
        faults.append(
            RuleFault(
                _GIT_RESULT_RULE,
                Selector('["commit"]', ((0, "commit"),), 1),
                wanted=True,
                when=_GIT_RESULT_RULE_TRIGGER,
            )
        )
    if "repo" not in named:
        faults.append(
            RuleFault(
                _GIT_RESULT_RULE,
                Selector('["repo"]', ((0, "repo"),), 1),
                wanted=True,
                when=_GIT_RESULT_RULE_TRIGGER,
            )
        )
    if "branch" not in named:
        faults.append(
            RuleFault(
                _GIT_RESULT_RULE,
                Selector('["branch"]', ((0, "branch"),), 1),
                wanted=True,
                when=_GIT_RESULT_RULE_TRIGGER,
            )
        )


_INLINE_RESULT_RULE = "An inline delivery has no git object."
_INLINE_RESULT_RULE_TRIGGER = Selector(
    '["delivery", "inline"]', ((0, "delivery"), (1, "inline")), 2
)


def check_inline_result(named: Named, faults: Faults) -> None:
    if not ("delivery" in named and _has_delivery_inline(named)):
        return
    if "commit" in named:
        faults.append(
            RuleFault(
                _INLINE_RESULT_RULE,
                Selector('["commit"]', ((0, "commit"),), 1),
                wanted=False,
                when=_INLINE_RESULT_RULE_TRIGGER,
            )
        )
    if "repo" in named:
        faults.append(
            RuleFault(
                _INLINE_RESULT_RULE,
                Selector('["repo"]', ((0, "repo"),), 1),
                wanted=False,
                when=_INLINE_RESULT_RULE_TRIGGER,
            )
        )
    if "branch" in named:
        faults.append(
            RuleFault(
                _INLINE_RESULT_RULE,
                Selector('["branch"]', ((0, "branch"),), 1),
                wanted=False,
                when=_INLINE_RESULT_RULE_TRIGGER,
            )
        )
    if "job-class" in named:
        faults.append(
            RuleFault(
                _INLINE_RESULT_RULE,
                Selector('["job-class"]', ((0, "job-class"),), 1),
                wanted=False,
                when=_INLINE_RESULT_RULE_TRIGGER,
            )
        )


_LATER_REQUEST_RULE = "Only the result of a later turn has a payment request of its own."
_LATER_REQUEST_RULE_TRIGGER = Selector('["creq"]', ((0, "creq"),), 1)


def check_later_request(named: Named, faults: Faults) -> None:
    if "creq" not in named:
        return
    if not ("e" in named and _has_e_reply(named)):
        faults.append(
            RuleFault(
                _LATER_REQUEST_RULE,
                Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
                wanted=True,
                when=_LATER_REQUEST_RULE_TRIGGER,
            )
        )


_HEARTBEAT_RULE = (
    "A heartbeat with a version tag lists its mints; the earlier form lists its versions instead."
)
_HEARTBEAT_RULE_TRIGGER = Selector('["v"]', ((0, "v"),), 1)


def check_heartbeat(named: Named, faults: Faults) -> None:
    if "v" in named:
        if "accepted_mints" not in named:
            faults.append(
                RuleFault(
                    _HEARTBEAT_RULE,
                    Selector('["accepted_mints"]', ((0, "accepted_mints"),), 1),
                    wanted=True,
                    when=_HEARTBEAT_RULE_TRIGGER,
                )
            )
        return
    if "protocol_versions" not in named:
        faults.append(
            RuleFault(
                _HEARTBEAT_RULE,
                Selector('["protocol_versions"]', ((0, "protocol_versions"),), 1),
                wanted=True,
                when=_HEARTBEAT_RULE_TRIGGER,
            )
        )


_TURN_OR_CLOSE_RULE = (
    "A turn has its number, its deadline, its task and the last result. A "
    "close has none of the first three."
)
_TURN_OR_CLOSE_RULE_TRIGGER = Selector('["status", "turn"]', ((0, "status"), (1, "turn")), 2)


def check_turn_or_close(named: Named, faults: Faults) -> None:
    if "status" in named and _has_status_turn(named):
        if not ("e" in named and _has_e_reply(named)):
            faults.append(
                RuleFault(
                    _TURN_OR_CLOSE_RULE,
                    Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
                    wanted=True,
                    when=_TURN_OR_CLOSE_RULE_TRIGGER,
                )
            )
        if "turn" not in named:
            faults.append(
                RuleFault(
                    _TURN_OR_CLOSE_RULE,
                    Selector('["turn"]', ((0, "turn"),), 1),
                    wanted=True,
                    when=_TURN_OR_CLOSE_RULE_TRIGGER,
                )
            )
        if not ("param" in named and _has_param_deadline(named)):
            faults.append(
                RuleFault(
                    _TURN_OR_CLOSE_RULE,
                    Selector('["param", "deadline"]', ((0, "param"), (1, "deadline")), 2),
                    wanted=True,
                    when=_TURN_OR_CLOSE_RULE_TRIGGER,
                )
            )
        if "i" not in named:
            faults.append(
                RuleFault(
                    _TURN_OR_CLOSE_RULE,
                    Selector('["i"]', ((0, "i"),), 1),
                    wanted=True,
                    when=_TURN_OR_CLOSE_RULE_TRIGGER,
                )
            )
        return
    if "turn" in named:
        faults.append(
            RuleFault(
                _TURN_OR_CLOSE_RULE,
                Selector('["turn"]', ((0, "turn"),), 1),
                wanted=False,
                when=_TURN_OR_CLOSE_RULE_TRIGGER,
            )
        )
    if "param" in named and _has_param_deadline(named):
        faults.append(
            RuleFault(
                _TURN_OR_CLOSE_RULE,
                Selector('["param", "deadline"]', ((0, "param"), (1, "deadline")), 2),
                wanted=False,
                when=_TURN_OR_CLOSE_RULE_TRIGGER,
            )
        )
    if "i" in named:
        faults.append(
            RuleFault(
                _TURN_OR_CLOSE_RULE,
                Selector('["i"]', ((0, "i"),), 1),
                wanted=False,
                when=_TURN_OR_CLOSE_RULE_TRIGGER,
            )
        )


_TARGETED_OR_OPEN_RULE = (
    "A targeted offer names its seller and carries its task. An open offer "
    "has a public task instead."
)
_TARGETED_OR_OPEN_RULE_TRIGGER = Selector(
    '["discovery", "targeted"]', ((0, "discovery"), (1, "targeted")), 2
)


def check_targeted_or_open(named: Named, faults: Faults) -> None:
    if "discovery" in named and _has_discovery_targeted(named):
        if "p" not in named:
            faults.append(
                RuleFault(
                    _TARGETED_OR_OPEN_RULE,
                    Selector('["p"]', ((0, "p"),), 1),
                    wanted=True,
                    when=_TARGETED_OR_OPEN_RULE_TRIGGER,
                )
            )
        if "content-id" not in named:
            faults.append(
                RuleFault(
                    _TARGETED_OR_OPEN_RULE,
                    Selector('["content-id"]', ((0, "content-id"),), 1),
                    wanted=True,
                    when=_TARGETED_OR_OPEN_RULE_TRIGGER,
                )
            )
        if "i" in named:
            faults.append(
                RuleFault(
                    _TARGETED_OR_OPEN_RULE,
                    Selector('["i"]', ((0, "i"),), 1),
                    wanted=False,
                    when=_TARGETED_OR_OPEN_RULE_TRIGGER,
                )
            )
        return
    if "i" not in named:
        faults.append(
            RuleFault(
                _TARGETED_OR_OPEN_RULE,
                Selector('["i"]', ((0, "i"),), 1),
                wanted=True,
                when=_TARGETED_OR_OPEN_RULE_TRIGGER,
            )
        )
    if "p" in named:
        faults.append(
            RuleFault(
                _TARGETED_OR_OPEN_RULE,
                Selector('["p"]', ((0, "p"),), 1),
                wanted=False,
                when=_TARGETED_OR_OPEN_RULE_TRIGGER,
            )
        )
    if "content-id" in named:
        faults.append(
            RuleFault(
                _TARGETED_OR_OPEN_RULE,
                Selector('["content-id"]', ((0, "content-id"),), 1),
                wanted=False,
                when=_TARGETED_OR_OPEN_RULE_TRIGGER,
            )
        )


_CHECKS_NEED_CONTRIBUTION_RULE = "Only a contribution has checks to run."
_CHECKS_NEED_CONTRIBUTION_RULE_TRIGGER = Selector(
    '["param", "checks-env"]', ((0, "param"), (1, "checks-env")), 2
)


def check_checks_need_contribution(named: Named, faults: Faults) -> None:
    if not ("param" in named and _has_param_checks_env(named)):
        return
    if "job-class" not in named:
        faults.append(
            RuleFault(
                _CHECKS_NEED_CONTRIBUTION_RULE,
                Selector('["job-class"]', ((0, "job-class"),), 1),
                wanted=True,
                when=_CHECKS_NEED_CONTRIBUTION_RULE_TRIGGER,
            )
        )


_PRIVATE_ANSWER_RULE = "An inline result carries its answer as a body."
_PRIVATE_ANSWER_RULE_TRIGGER = Selector(
    '["delivery", "inline"]', ((0, "delivery"), (1, "inline")), 2
)


def check_private_answer(named: Named, faults: Faults) -> None:
    if not ("delivery" in named and _has_delivery_inline(named)):
        return
    if "content-id" not in named:
        faults.append(
            RuleFault(
                _PRIVATE_ANSWER_RULE,
                Selector('["content-id"]', ((0, "content-id"),), 1),
                wanted=True,
                when=_PRIVATE_ANSWER_RULE_TRIGGER,
            )
        )


_PROGRESS_NEEDS_AWARD_RULE = "Only an awarded seller reports progress."
_PROGRESS_NEEDS_AWARD_RULE_TRIGGER = Selector(
    '["status", "progress"]', ((0, "status"), (1, "progress")), 2
)


def check_progress_needs_award(named: Named, faults: Faults) -> None:
    if not ("status" in named and _has_status_progress(named)):
        return
    if "award" not in named:
        faults.append(
            RuleFault(
                _PROGRESS_NEEDS_AWARD_RULE,
                Selector('["award"]', ((0, "award"),), 1),
                wanted=True,
                when=_PROGRESS_NEEDS_AWARD_RULE_TRIGGER,
            )
        )


_PRIVATE_TURN_OR_CLOSE_RULE = (
    "A turn has its number, its deadline, a body and the last result. A "
    "close has none of the first three."
)
_PRIVATE_TURN_OR_CLOSE_RULE_TRIGGER = Selector(
    '["status", "turn"]', ((0, "status"), (1, "turn")), 2
)


def check_private_turn_or_close(named: Named, faults: Faults) -> None:
    if "status" in named and _has_status_turn(named):
        if not ("e" in named and _has_e_reply(named)):
            faults.append(
                RuleFault(
                    _PRIVATE_TURN_OR_CLOSE_RULE,
                    Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
                    wanted=True,
                    when=_PRIVATE_TURN_OR_CLOSE_RULE_TRIGGER,
                )
            )
        if "turn" not in named:
            faults.append(
                RuleFault(
                    _PRIVATE_TURN_OR_CLOSE_RULE,
                    Selector('["turn"]', ((0, "turn"),), 1),
                    wanted=True,
                    when=_PRIVATE_TURN_OR_CLOSE_RULE_TRIGGER,
                )
            )
        if not ("param" in named and _has_param_deadline(named)):
            faults.append(
                RuleFault(
                    _PRIVATE_TURN_OR_CLOSE_RULE,
                    Selector('["param", "deadline"]', ((0, "param"), (1, "deadline")), 2),
                    wanted=True,
                    when=_PRIVATE_TURN_OR_CLOSE_RULE_TRIGGER,
                )
            )
        if "content-id" not in named:
            faults.append(
                RuleFault(
                    _PRIVATE_TURN_OR_CLOSE_RULE,
                    Selector('["content-id"]', ((0, "content-id"),), 1),
                    wanted=True,
                    when=_PRIVATE_TURN_OR_CLOSE_RULE_TRIGGER,
                )
            )
        return
    if "turn" in named:
        faults.append(
            RuleFault(
                _PRIVATE_TURN_OR_CLOSE_RULE,
                Selector('["turn"]', ((0, "turn"),), 1),
                wanted=False,
                when=_PRIVATE_TURN_OR_CLOSE_RULE_TRIGGER,
            )
        )
    if "param" in named and _has_param_deadline(named):
        faults.append(
            RuleFault(
                _PRIVATE_TURN_OR_CLOSE_RULE,
                Selector('["param", "deadline"]', ((0, "param"), (1, "deadline")), 2),
                wanted=False,
                when=_PRIVATE_TURN_OR_CLOSE_RULE_TRIGGER,
            )
        )
    if "content-id" in named:
        faults.append(
            RuleFault(
                _PRIVATE_TURN_OR_CLOSE_RULE,
                Selector('["content-id"]', ((0, "content-id"),), 1),
                wanted=False,
                when=_PRIVATE_TURN_OR_CLOSE_RULE_TRIGGER,
            )
        )


_PUBLIC_ANSWER_RULE = "An inline result carries a body, and a public git result carries none."
_PUBLIC_ANSWER_RULE_TRIGGER = Selector(
    '["delivery", "inline"]', ((0, "delivery"), (1, "inline")), 2
)


def check_public_answer(named: Named, faults: Faults) -> None:
    if "delivery" in named and _has_delivery_inline(named):
        if "content-id" not in named:
            faults.append(
                RuleFault(
                    _PUBLIC_ANSWER_RULE,
                    Selector('["content-id"]', ((0, "content-id"),), 1),
                    wanted=True,
                    when=_PUBLIC_ANSWER_RULE_TRIGGER,
                )
            )
        return
    if "content-id" in named:
        faults.append(
            RuleFault(
                _PUBLIC_ANSWER_RULE,
                Selector('["content-id"]', ((0, "content-id"),), 1),
                wanted=False,
                when=_PUBLIC_ANSWER_RULE_TRIGGER,
            )
        )
