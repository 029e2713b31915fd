# Written by `make generate` from schemas/. Do not edit.
"""How each tag and each group of tags is read."""

from typing import Literal, cast

from . import _values as values
from ._messages import (
    Contribution,
    Execution,
    GitTarget,
    HarnessModel,
    new_contribution,
    new_execution,
    new_git_target,
    new_harness_model,
)
from ._runtime import (
    ANY,
    Faults,
    Named,
    Selector,
    TagFault,
    TagRule,
    in_group,
    one_of,
)

TASK = TagRule(
    form='["i", <task>]',
    description="What the buyer wants done. It is sent untrimmed and hashed as sent.",
    selector=Selector('["i"]', ((0, "i"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"i"', "i"), values.TEXT),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"output"', "output"), values.TEXT),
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
    least=1,
    most=1,
    min_items=3,
    elements=(one_of('"amount"', "amount"), values.U64, one_of('"sat"', "sat")),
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
    least=1,
    most=1,
    min_items=3,
    elements=(one_of('"param"', "param"), one_of('"deadline"', "deadline"), values.U64),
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
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"param"', "param"), one_of('"agent"', "agent"), values.AGENT),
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


OPTIONAL_SELLER = TagRule(
    form='["p", <seller>]',
    description="The seller. On an offer, only this key may claim; without it, anyone may.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"p"', "p"), values.PUBKEY),
    fields=("seller",),
)


def read_optional_seller(named: Named, faults: Faults) -> str | None:
    found = named.get("p", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(OPTIONAL_SELLER, found))
    return None


MOBEE_0_NAMESPACE = TagRule(
    form='["t", "mobee"]',
    description="The market. Other tags of this name may stand beside it.",
    selector=Selector('["t", "mobee"]', ((0, "t"), (1, "mobee")), 2),
    least=1,
    most=None,
    min_items=2,
    elements=(one_of('"t"', "t"), one_of('"mobee"', "mobee")),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"v"', "v"), one_of('"0"', "0")),
)


def read_mobee_0_version(named: Named, faults: Faults) -> None:
    found = named.get("v", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "0":
            return
    faults.append(TagFault(MOBEE_0_VERSION, found))


DELIVERY_GIT = TagRule(
    form='["delivery", "git"]',
    description="The work is delivered as a git commit.",
    selector=Selector('["delivery"]', ((0, "delivery"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"delivery"', "delivery"), one_of('"git"', "git")),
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
    description="The git remote that holds the delivery.",
    selector=Selector('["repo"]', ((0, "repo"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"repo"', "repo"), values.REPO_URL),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"branch"', "branch"), values.BRANCH),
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


def read_git_target_group(named: Named, faults: Faults) -> GitTarget | None:
    """Where the buyer would like the delivery. Deployed sellers push to their own remote
    instead.
    """
    if not ("delivery" in named or "repo" in named or "branch" in named):
        return None
    own: Faults = []
    read_delivery_git(named, own)
    repo = read_repo(named, own)
    branch = read_branch(named, own)
    if own:
        faults += in_group("git-target", own)
        return None
    return new_git_target(repo=repo, branch=branch)


JOB_CLASS = TagRule(
    form='["job-class", "contribution"]',
    description="Marks a job that builds on an existing repository.",
    selector=Selector('["job-class"]', ((0, "job-class"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"job-class"', "job-class"), one_of('"contribution"', "contribution")),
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
    least=1,
    most=1,
    min_items=3,
    elements=(one_of('"target-repo"', "target-repo"), values.PUBKEY, values.REPO_URL),
    fields=("owner", "clone_url"),
)


def read_target_repo(named: Named, faults: Faults) -> tuple[str, str]:
    found = named.get("target-repo", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 3 and values.is_event_id(tag[1]) and tag[2] != "":
            return tag[1], tag[2]
    faults.append(TagFault(TARGET_REPO, found))
    return "", ""


BASE = TagRule(
    form='["base", <base_branch>, <base_oid>]',
    description="Where the work starts.",
    selector=Selector('["base"]', ((0, "base"),), 1),
    least=1,
    most=1,
    min_items=3,
    elements=(one_of('"base"', "base"), values.BRANCH, values.GIT_SHA1),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"accepts"', "accepts"),),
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


def read_contribution_group(named: Named, faults: Faults) -> Contribution | None:
    """The repository and commit that a contribution job builds on."""
    if not (
        "job-class" in named or "target-repo" in named or "base" in named or "accepts" in named
    ):
        return None
    own: Faults = []
    read_job_class(named, own)
    owner, clone_url = read_target_repo(named, own)
    base_branch, base_oid = read_base(named, own)
    accepts = read_accepts(named, own)
    if own:
        faults += in_group("contribution", own)
        return None
    return new_contribution(
        owner=owner,
        clone_url=clone_url,
        base_branch=base_branch,
        base_oid=base_oid,
        accepts=accepts,
    )


STATUS_PROCESSING = TagRule(
    form='["status", "processing"]',
    description="Marks a claim.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"status"', "status"), one_of('"processing"', "processing")),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"e"', "e"), values.EVENT_ID, ANY, ANY),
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
    least=2,
    most=2,
    min_items=2,
    elements=(one_of('"p"', "p"), values.PUBKEY),
    fields=("buyer", "seller"),
)


def read_parties(named: Named, faults: Faults, author: str) -> tuple[str, str]:
    """The author's key, then the other party's: the tags' order is free."""
    found = named.get("p", ())
    if len(found) == 2:
        first, second = found
        if (
            len(first) >= 2
            and values.is_event_id(first[1])
            and len(second) >= 2
            and values.is_event_id(second[1])
        ):
            if second[1] == author:
                return second[1], first[1]
            return first[1], second[1]
    faults.append(TagFault(PARTIES, found))
    return "", ""


CREQ = TagRule(
    form='["creq", <creq>]',
    description="The seller's payment request. It is hashed exactly as published.",
    selector=Selector('["creq"]', ((0, "creq"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"creq"', "creq"), values.PAYMENT_REQUEST),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"mobee_agent"', "mobee_agent"),),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"status"', "status"), one_of('"accepted"', "accepted")),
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
    least=1,
    most=1,
    min_items=4,
    elements=(one_of('"e"', "e"), values.EVENT_ID, ANY, one_of('"root"', "root")),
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
        '["e"]', ((0, "e"),), 1, Selector('["e", …, …, "root"]', ((0, "e"), (3, "root")), 4)
    ),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"e"', "e"), values.EVENT_ID),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"p"', "p"), values.PUBKEY),
    fields=("buyer",),
)


def read_buyer(named: Named, faults: Faults) -> str:
    found = named.get("p", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(BUYER, found))
    return ""


COMMIT = TagRule(
    form='["commit", <commit>]',
    description="The delivered commit.",
    selector=Selector('["commit"]', ((0, "commit"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"commit"', "commit"), values.COMMIT),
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
    description="The hash that binds the offer's id, task and amount.",
    selector=Selector('["job-hash"]', ((0, "job-hash"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"job-hash"', "job-hash"), values.SHA256),
    fields=("job_hash",),
)


def read_job_hash(named: Named, faults: Faults) -> str:
    found = named.get("job-hash", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(JOB_HASH, found))
    return ""


SIG_SELLER = TagRule(
    form='["sig", "seller", <seller_sig>]',
    description="The seller's signature over the receipt preimage, made at delivery.",
    selector=Selector('["sig", "seller"]', ((0, "sig"), (1, "seller")), 2),
    least=1,
    most=1,
    min_items=3,
    elements=(one_of('"sig"', "sig"), one_of('"seller"', "seller"), values.SIGNATURE),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"harness"', "harness"), values.NAME),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"usage_transport"', "usage_transport"), values.NAME),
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
    least=1,
    most=1,
    min_items=2,
    elements=(
        one_of('"metadata_trust"', "metadata_trust"),
        one_of('"seller-claimed"', "seller-claimed"),
    ),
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
    least=1,
    most=1,
    min_items=3,
    elements=(one_of('"wall_time"', "wall_time"), values.U64, one_of('"ms"', "ms")),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"model"', "model"), values.NAME),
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
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"tokens"', "tokens"), values.U64, one_of('"total"', "total")),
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
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"tokens"', "tokens"), values.U64, one_of('"input"', "input")),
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
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"tokens"', "tokens"), values.U64, one_of('"output"', "output")),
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
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"tokens"', "tokens"), values.U64, one_of('"reasoning"', "reasoning")),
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
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"tokens"', "tokens"), values.U64, one_of('"cache_read"', "cache_read")),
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
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"tokens"', "tokens"), values.U64, one_of('"cache_write"', "cache_write")),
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
    least=0,
    most=1,
    min_items=4,
    elements=(
        one_of('"cost"', "cost"),
        values.DECIMAL,
        one_of('"usd"', "usd"),
        one_of(
            '"harness-reported-usd" or "harness-reported-notional"',
            "harness-reported-usd",
            "harness-reported-notional",
        ),
    ),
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
            and tag[3] in ("harness-reported-usd", "harness-reported-notional")
        ):
            return tag[1], cast(
                "Literal['harness-reported-usd', 'harness-reported-notional']", tag[3]
            )
    faults.append(TagFault(COST, found))
    return None, None


def read_execution_group(named: Named, faults: Faults) -> Execution | None:
    """What the seller says about its own run. Nothing verifies it."""
    if not (
        "harness" in named
        or "usage_transport" in named
        or "metadata_trust" in named
        or "wall_time" in named
        or "model" in named
        or (
            "tokens" in named
            and any(len(tag) >= 3 and tag[2] == "total" for tag in named.get("tokens", ()))
        )
        or (
            "tokens" in named
            and any(len(tag) >= 3 and tag[2] == "input" for tag in named.get("tokens", ()))
        )
        or (
            "tokens" in named
            and any(len(tag) >= 3 and tag[2] == "output" for tag in named.get("tokens", ()))
        )
        or (
            "tokens" in named
            and any(len(tag) >= 3 and tag[2] == "reasoning" for tag in named.get("tokens", ()))
        )
        or (
            "tokens" in named
            and any(len(tag) >= 3 and tag[2] == "cache_read" for tag in named.get("tokens", ()))
        )
        or (
            "tokens" in named
            and any(len(tag) >= 3 and tag[2] == "cache_write" for tag in named.get("tokens", ()))
        )
        or "cost" in named
    ):
        return None
    own: Faults = []
    harness = read_harness(named, own)
    usage_transport = read_usage_transport(named, own)
    read_metadata_trust(named, own)
    wall_time_ms = read_wall_time(named, own)
    model = read_model(named, own)
    total_tokens = read_tokens_total(named, own)
    input_tokens = read_tokens_input(named, own)
    output_tokens = read_tokens_output(named, own)
    reasoning_tokens = read_tokens_reasoning(named, own)
    cache_read_tokens = read_tokens_cache_read(named, own)
    cache_write_tokens = read_tokens_cache_write(named, own)
    cost_usd, cost_basis = read_cost(named, own)
    if own:
        faults += in_group("execution", own)
        return None
    return new_execution(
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


SIG_CONTRIBUTION = TagRule(
    form='["sig", "seller-contribution", <contribution_sig>]',
    description="The seller's signature over the contribution preimage.",
    selector=Selector(
        '["sig", "seller-contribution"]', ((0, "sig"), (1, "seller-contribution")), 2
    ),
    least=0,
    most=1,
    min_items=3,
    elements=(
        one_of('"sig"', "sig"),
        one_of('"seller-contribution"', "seller-contribution"),
        values.SIGNATURE,
    ),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"status"', "status"), values.FEEDBACK_STATUS),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"reason_code"', "reason_code"), values.FEEDBACK_CODE),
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
    least=1,
    most=1,
    min_items=4,
    elements=(one_of('"e"', "e"), values.EVENT_ID, ANY, one_of('"reply"', "reply")),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"mint"', "mint"), values.NORMAL_MINT_URL),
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
    least=1,
    most=1,
    min_items=3,
    elements=(one_of('"sig"', "sig"), one_of('"buyer"', "buyer"), values.SIGNATURE),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"creq-hash"', "creq-hash"), values.SHA256),
    fields=("creq_hash",),
)


def read_creq_hash(named: Named, faults: Faults) -> str | None:
    found = named.get("creq-hash", ())
    if not found:
        return None
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(CREQ_HASH, found))
    return None


DELIVERY_COMMIT = TagRule(
    form='["delivery_integrity_hash", <delivery_hash>]',
    description="What was paid for: the commit, or the SHA-256 of an inline answer.",
    selector=Selector('["delivery_integrity_hash"]', ((0, "delivery_integrity_hash"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"delivery_integrity_hash"', "delivery_integrity_hash"), values.COMMIT),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"delivery_kind"', "delivery_kind"), one_of('"fork"', "fork")),
    fields=("delivery_kind",),
)


def read_delivery_kind_fork(named: Named, faults: Faults) -> Literal["fork"]:
    found = named.get("delivery_kind", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "fork":
            return cast("Literal['fork']", tag[1])
    faults.append(TagFault(DELIVERY_KIND_FORK, found))
    return "fork"


def read_paid_commit_group(
    named: Named, faults: Faults
) -> tuple[str | None, Literal["fork"] | None]:
    """The commit that a receipt pays for."""
    if not ("delivery_integrity_hash" in named or "delivery_kind" in named):
        return None, None
    own: Faults = []
    delivery_hash = read_delivery_commit(named, own)
    delivery_kind = read_delivery_kind_fork(named, own)
    if own:
        faults += in_group("paid-commit", own)
        return None, None
    return delivery_hash, delivery_kind


MOBEE_0_ADDRESS = TagRule(
    form='["d", "mobee-seller"]',
    description="Makes each heartbeat replace the seller's last one.",
    selector=Selector('["d"]', ((0, "d"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"d"', "d"), one_of('"mobee-seller"', "mobee-seller")),
)


def read_mobee_0_address(named: Named, faults: Faults) -> None:
    found = named.get("d", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "mobee-seller":
            return
    faults.append(TagFault(MOBEE_0_ADDRESS, found))


MOBEE_0_OPTIONAL_VERSION = TagRule(
    form='["v", "0"]',
    description="The version of the wire.",
    selector=Selector('["v"]', ((0, "v"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"v"', "v"), one_of('"0"', "0")),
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


ACCEPTING = TagRule(
    form='["accepting", <accepting>]',
    description="Whether the seller takes a job now.",
    selector=Selector('["accepting"]', ((0, "accepting"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"accepting"', "accepting"), values.YES_NO),
    fields=("accepting",),
)


def read_accepting(named: Named, faults: Faults) -> bool:
    found = named.get("accepting", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] in ("y", "n"):
            return tag[1] == "y"
    faults.append(TagFault(ACCEPTING, found))
    return False


QUEUE_DEPTH = TagRule(
    form='["queue_depth", <queue_depth>]',
    description="How many jobs the seller has in hand.",
    selector=Selector('["queue_depth"]', ((0, "queue_depth"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"queue_depth"', "queue_depth"), values.U32),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"rate"', "rate"), values.U64),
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


MOBEE_0_VERSIONS = TagRule(
    form='["protocol_versions", "0"]',
    description="The versions that a seller speaks, on a heartbeat that has no version tag.",
    selector=Selector('["protocol_versions"]', ((0, "protocol_versions"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"protocol_versions"', "protocol_versions"), ANY),
    contains="0",
)


def read_mobee_0_versions(named: Named, faults: Faults) -> None:
    found = named.get("protocol_versions", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and "0" in tag:
            return
    faults.append(TagFault(MOBEE_0_VERSIONS, found))


ACCEPTS_DELIVERY = TagRule(
    form='["param", "accepts-delivery", <accepts_delivery>…]',
    description='The ways of delivering that the buyer takes besides git, such as "inline".',
    selector=Selector('["param", "accepts-delivery"]', ((0, "param"), (1, "accepts-delivery")), 2),
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"param"', "param"), one_of('"accepts-delivery"', "accepts-delivery")),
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
    least=0,
    most=1,
    min_items=3,
    elements=(one_of('"param"', "param"), one_of('"payment"', "payment"), one_of('"none"', "none")),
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


MAXPLAYER_1_NAMESPACE = TagRule(
    form='["t", "maxplayer"]',
    description="The market. Other tags of this name may stand beside it.",
    selector=Selector('["t", "maxplayer"]', ((0, "t"), (1, "maxplayer")), 2),
    least=1,
    most=None,
    min_items=2,
    elements=(one_of('"t"', "t"), one_of('"maxplayer"', "maxplayer")),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"v"', "v"), one_of('"1"', "1")),
)


def read_maxplayer_1_version(named: Named, faults: Faults) -> None:
    found = named.get("v", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "1":
            return
    faults.append(TagFault(MAXPLAYER_1_VERSION, found))


OPTIONAL_CREQ = TagRule(
    form='["creq", <creq>]',
    description="The seller's payment request. It is hashed exactly as published.",
    selector=Selector('["creq"]', ((0, "creq"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"creq"', "creq"), values.PAYMENT_REQUEST),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"payment"', "payment"), one_of('"none"', "none")),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"agents"', "agents"),),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"harness_family"', "harness_family"),),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"capabilities"', "capabilities"),),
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
    least=0,
    most=None,
    min_items=3,
    elements=(one_of('"harness_model"', "harness_model"), values.NAME, values.NAME),
    fields=("harness_models",),
)


def read_harness_model(named: Named, faults: Faults) -> tuple[HarnessModel, ...]:
    found = named.get("harness_model", ())
    if not found:
        return ()
    if found and all(len(tag) >= 3 and tag[1] != "" and tag[2] != "" for tag in found):
        return tuple(new_harness_model(family=tag[1], model=tag[2]) for tag in found)
    faults.append(TagFault(HARNESS_MODEL, found))
    return ()


DELIVERY = TagRule(
    form='["delivery", <delivery>]',
    description="How the work is delivered: as a git commit, or inline as the event's content.",
    selector=Selector('["delivery"]', ((0, "delivery"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"delivery"', "delivery"), one_of('"git" or "inline"', "git", "inline")),
    fields=("delivery",),
)


def read_delivery(named: Named, faults: Faults) -> Literal["git", "inline"]:
    found = named.get("delivery", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] in ("git", "inline"):
            return cast("Literal['git', 'inline']", tag[1])
    faults.append(TagFault(DELIVERY, found))
    return "git"


OPTIONAL_COMMIT = TagRule(
    form='["commit", <commit>]',
    description="The delivered commit.",
    selector=Selector('["commit"]', ((0, "commit"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"commit"', "commit"), values.COMMIT),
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
    description="The git remote that holds the delivery.",
    selector=Selector('["repo"]', ((0, "repo"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"repo"', "repo"), values.REPO_URL),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"branch"', "branch"), values.BRANCH),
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


STATUS_REJECTED = TagRule(
    form='["status", "rejected"]',
    description="Marks a reject.",
    selector=Selector('["status"]', ((0, "status"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"status"', "status"), one_of('"rejected"', "rejected")),
)


def read_status_rejected(named: Named, faults: Faults) -> None:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "rejected":
            return
    faults.append(TagFault(STATUS_REJECTED, found))


SELLER = TagRule(
    form='["p", <seller>]',
    description="The seller. On an offer, only this key may claim; without it, anyone may.",
    selector=Selector('["p"]', ((0, "p"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"p"', "p"), values.PUBKEY),
    fields=("seller",),
)


def read_seller(named: Named, faults: Faults) -> str:
    found = named.get("p", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_event_id(tag[1]):
            return tag[1]
    faults.append(TagFault(SELLER, found))
    return ""


REJECT_CODE = TagRule(
    form='["reason_code", <reason_code>]',
    description="Which check the delivery failed.",
    selector=Selector('["reason_code"]', ((0, "reason_code"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"reason_code"', "reason_code"), values.REJECT_CODE),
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


FEEDBACK_DETAIL = TagRule(
    form='["reason_detail", <reason_detail>]',
    description='A finer reason, such as "env_unprovisionable".',
    selector=Selector('["reason_detail"]', ((0, "reason_detail"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"reason_detail"', "reason_detail"), values.NAME),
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


DELIVERY_HASH = TagRule(
    form='["delivery_integrity_hash", <delivery_hash>]',
    description="What was paid for: the commit, or the SHA-256 of an inline answer.",
    selector=Selector('["delivery_integrity_hash"]', ((0, "delivery_integrity_hash"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"delivery_integrity_hash"', "delivery_integrity_hash"), values.OBJECT_ID),
    fields=("delivery_hash",),
)


def read_delivery_hash(named: Named, faults: Faults) -> str:
    found = named.get("delivery_integrity_hash", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and values.is_commit(tag[1]):
            return tag[1]
    faults.append(TagFault(DELIVERY_HASH, found))
    return ""


DELIVERY_KIND = TagRule(
    form='["delivery_kind", <delivery_kind>]',
    description='What kind of thing was paid for; "fork" is a git commit.',
    selector=Selector('["delivery_kind"]', ((0, "delivery_kind"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(
        one_of('"delivery_kind"', "delivery_kind"),
        one_of('"fork" or "inline"', "fork", "inline"),
    ),
    fields=("delivery_kind",),
)


def read_delivery_kind(named: Named, faults: Faults) -> Literal["fork", "inline"]:
    found = named.get("delivery_kind", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] in ("fork", "inline"):
            return cast("Literal['fork', 'inline']", tag[1])
    faults.append(TagFault(DELIVERY_KIND, found))
    return "fork"


def read_paid_delivery_group(
    named: Named, faults: Faults
) -> tuple[str | None, Literal["fork", "inline"] | None]:
    """The commit or inline answer that a receipt pays for."""
    if not ("delivery_integrity_hash" in named or "delivery_kind" in named):
        return None, None
    own: Faults = []
    delivery_hash = read_delivery_hash(named, own)
    delivery_kind = read_delivery_kind(named, own)
    if own:
        faults += in_group("paid-delivery", own)
        return None, None
    return delivery_hash, delivery_kind


MAXPLAYER_1_ADDRESS = TagRule(
    form='["d", "maxplayer-seller"]',
    description="Makes each heartbeat replace the seller's last one.",
    selector=Selector('["d"]', ((0, "d"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"d"', "d"), one_of('"maxplayer-seller"', "maxplayer-seller")),
)


def read_maxplayer_1_address(named: Named, faults: Faults) -> None:
    found = named.get("d", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "maxplayer-seller":
            return
    faults.append(TagFault(MAXPLAYER_1_ADDRESS, found))


MAXPLAYER_1_OPTIONAL_VERSION = TagRule(
    form='["v", "1"]',
    description="The version of the wire.",
    selector=Selector('["v"]', ((0, "v"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"v"', "v"), one_of('"1"', "1")),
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


ACCEPTED_MINTS = TagRule(
    form='["accepted_mints", <accepted_mints>…]',
    description="The mints that the seller names. Only a claim's payment request binds it.",
    selector=Selector('["accepted_mints"]', ((0, "accepted_mints"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"accepted_mints"', "accepted_mints"),),
    tail=values.MINT_URL,
    fields=("accepted_mints",),
)


def read_accepted_mints(named: Named, faults: Faults) -> tuple[str, ...]:
    found = named.get("accepted_mints", ())
    if not found:
        return ()
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and all(values.is_normal_mint_url(text) for text in tag[1:]):
            return tuple(tag[1:])
    faults.append(TagFault(ACCEPTED_MINTS, found))
    return ()


MAXPLAYER_1_VERSIONS = TagRule(
    form='["protocol_versions", "1"]',
    description="The versions that a seller speaks, on a heartbeat that has no version tag.",
    selector=Selector('["protocol_versions"]', ((0, "protocol_versions"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"protocol_versions"', "protocol_versions"), ANY),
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


HARNESS_VARIANT = TagRule(
    form='["harness_variant", <harness_variant>]',
    description="The seller's own name for its build of the harness.",
    selector=Selector('["harness_variant"]', ((0, "harness_variant"),), 1),
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"harness_variant"', "harness_variant"), values.NAME),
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
    least=0,
    most=1,
    min_items=2,
    elements=(one_of('"hardware"', "hardware"), values.NAME),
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


OFFER_BARE = TagRule(
    form='["e", <offer_id>]',
    description="The offer, whose id is the job's id. Writers leave it unmarked.",
    selector=Selector('["e"]', ((0, "e"),), 1),
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"e"', "e"), values.EVENT_ID),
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
    least=1,
    most=1,
    min_items=2,
    elements=(one_of('"status"', "status"), one_of('"error"', "error")),
)


def read_status_error(named: Named, faults: Faults) -> None:
    found = named.get("status", ())
    if len(found) == 1:
        tag = found[0]
        if len(tag) >= 2 and tag[1] == "error":
            return
    faults.append(TagFault(STATUS_ERROR, found))
