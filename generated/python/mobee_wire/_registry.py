# Written by `make generate` from schemas/. Do not edit.
"""The kind registry of each profile."""

from collections.abc import Mapping
from typing import Literal

from . import _layouts as layouts
from . import _objects as objects
from . import _tags
from . import _values as values
from ._runtime import Selector
from ._tables import Carries, Check, Codec, Condition, Feed, File, Preimage, Profile, Term

ProfileName = Literal["mobee-0", "maxplayer-1", "maxplayer-2", "mobee-0-legacy", "mobee-dvm"]

DEFAULT_PROFILE = "mobee-0"

NAMESPACE_TAG = "t"
VERSION_TAG = "v"
VERSIONS_TAG = "protocol_versions"

ENVELOPE = {"id": values.EVENT_ID, "pubkey": values.PUBKEY, "sig": values.SIGNATURE}

REQUEST_PREFIX = "creqA"

REQUEST = objects.PAYMENT_REQUEST

# The class of each known value, by field.
CLASSES = {
    "status": {
        "error": "failure",
        "refusal": "refusal",
        "claim_released": "refusal",
        "progress": "progress",
    },
    "reason_code": {
        "below_rate": "refusal",
        "unsupported_version": "refusal",
        "mint_incompatible": "refusal",
        "at_capacity": "refusal",
        "capability_missing": "refusal",
        "session_expired": "refusal",
        "turn_too_large": "refusal",
        "execution_failed": "failure",
        "delivery_failed": "failure",
        "no_sentinel": "failure",
    },
}

_AFTER_DEADLINE = Check(
    type="after",
    rule="offer.deadline",
    problem="The offer had expired when it was written",
    field="deadline",
    others=("created_at",),
)

_AUTHOR_SELLER = Check(
    type="author",
    rule="tag.author",
    problem="The seller writes this message, but neither party is its author",
    field="seller",
)

_REQUEST_CREQ = Check(
    type="request",
    rule="creq.format",
    problem="The payment request cannot be read",
    field="creq",
    others=("offer_id",),
    when=(Condition("creq"),),
)

_AUTHOR_BUYER = Check(
    type="author",
    rule="tag.author",
    problem="The buyer writes this message, but neither party is its author",
    field="buyer",
)

_SIGNATURE_CONTRIBUTION_SIG = Check(
    type="signature",
    rule="contribution.signature",
    problem="The contribution signature does not fit the result's own tags",
    field="contribution_sig",
    others=("author",),
    when=(
        Condition("contribution"),
        Condition("contribution_sig"),
        Condition("commit"),
        Condition("repo"),
        Condition("branch"),
    ),
    preimage="contribution",
    terms={
        "offer_id": "offer_id",
        "seller": "author",
        "owner": "contribution.owner",
        "clone_url": "contribution.clone_url",
        "base_oid": "contribution.base_oid",
        "repo": "repo",
        "branch": "branch",
        "commit": "commit",
    },
)

_ONLY_CONTRIBUTION_ACCEPTS = Check(
    type="only",
    rule="canonical.form",
    problem="The result echoes other forms of delivery than a fork",
    field="contribution.accepts",
    choices=("fork",),
    writers=True,
)

_SUM_EXECUTION_TOTAL_TOKENS = Check(
    type="sum",
    rule="execution.total",
    problem="The total is not the sum of the input, output and reasoning counts",
    field="execution.total_tokens",
    others=("execution.input_tokens", "execution.output_tokens", "execution.reasoning_tokens"),
    when=(
        Condition("execution.total_tokens"),
        Condition("execution.input_tokens"),
        Condition("execution.output_tokens"),
    ),
)

_PRESENT_DELIVERY_HASH = Check(
    type="present",
    rule="receipt.unverifiable",
    problem="The receipt names no delivery, so its co-signatures cannot be checked alone",
    field="delivery_hash",
)

_SIGNATURE_SELLER_SIG = Check(
    type="signature",
    rule="receipt.cosignature",
    problem="The seller's co-signature does not fit the receipt's own tags",
    field="seller_sig",
    others=("seller",),
    when=(Condition("delivery_hash"),),
    preimage="receipt",
    terms={
        "job_hash": "job_hash",
        "offer_id": "offer_id",
        "amount": "amount",
        "buyer": "buyer",
        "seller": "seller",
        "delivery_hash": "delivery_hash",
        "delivery_kind": "delivery_kind",
        "creq_hash": "creq_hash",
    },
)

_SIGNATURE_BUYER_SIG = Check(
    type="signature",
    rule="receipt.cosignature",
    problem="The buyer's co-signature does not fit the receipt's own tags",
    field="buyer_sig",
    others=("buyer",),
    when=(Condition("delivery_hash"),),
    preimage="receipt",
    terms={
        "job_hash": "job_hash",
        "offer_id": "offer_id",
        "amount": "amount",
        "buyer": "buyer",
        "seller": "seller",
        "delivery_hash": "delivery_hash",
        "delivery_kind": "delivery_kind",
        "creq_hash": "creq_hash",
    },
)

_ONE_OF_STATUS = Check(
    type="one-of",
    rule="canonical.form",
    problem="Writers send another status with this reason code",
    field="status",
    unless=(
        Condition(
            "reason_code", values=("capability_missing", "session_expired", "turn_too_large")
        ),
    ),
    choices=("error",),
    writers=True,
)

_ONE_OF_HARNESS_FAMILY = Check(
    type="one-of",
    rule="tag.conflict",
    problem="The offer asks for the agent claude, which is of another family",
    field="harness_family",
    when=(Condition("agent", values=("claude",)),),
    choices=("claude-code",),
)

_ONE_OF_HARNESS_FAMILY_2 = Check(
    type="one-of",
    rule="tag.conflict",
    problem="The offer asks for the agent codex, which is of another family",
    field="harness_family",
    when=(Condition("agent", values=("codex",)),),
    choices=("codex",),
)

_ONE_OF_HARNESS_FAMILY_3 = Check(
    type="one-of",
    rule="tag.conflict",
    problem="The offer asks for the agent cursor, which is of another family",
    field="harness_family",
    when=(Condition("agent", values=("cursor",)),),
    choices=("cursor",),
)

_REQUEST_CREQ_2 = Check(
    type="request",
    rule="creq.format",
    problem="The payment request cannot be read",
    field="creq",
    others=("follow_up_id",),
    when=(Condition("creq"),),
)

_SAME_OFFER_ID = Check(
    type="same",
    rule="content.binding",
    problem="The tags and the content name different offers",
    field="offer_id",
    others=("subject.offer",),
)

_SAME_SUBJECT_ID = Check(
    type="same",
    rule="content.binding",
    problem="The tags and the content name different subjects",
    field="subject_id",
    others=("subject.event",),
)

_SAME_SUBJECT_EVENT = Check(
    type="same",
    rule="content.binding",
    problem="The subject is an offer, but not the job's own",
    field="subject.event",
    others=("subject.offer",),
    when=(Condition("subject.kind", values=(3401,)),),
)

_DIFFER_SUBJECT_EVENT = Check(
    type="differ",
    rule="content.binding",
    problem="The subject is a follow-up, but has the offer's id",
    field="subject.event",
    others=("subject.offer",),
    when=(Condition("subject.kind", values=(3412,)),),
)

_SAME_OFFER_ID_2 = Check(
    type="same",
    rule="content.binding",
    problem="The tags and the content name different offers",
    field="offer_id",
    others=("report.subject.offer",),
)

_SAME_SUBJECT_ID_2 = Check(
    type="same",
    rule="content.binding",
    problem="The tags and the content name different subjects",
    field="subject_id",
    others=("report.subject.event",),
)

_SAME_REPORT_SUBJECT_EVENT = Check(
    type="same",
    rule="content.binding",
    problem="The subject is an offer, but not the job's own",
    field="report.subject.event",
    others=("report.subject.offer",),
    when=(Condition("report.subject.kind", values=(3401,)),),
)

_DIFFER_REPORT_SUBJECT_EVENT = Check(
    type="differ",
    rule="content.binding",
    problem="The subject is a follow-up, but has the offer's id",
    field="report.subject.event",
    others=("report.subject.offer",),
    when=(Condition("report.subject.kind", values=(3412,)),),
)

_SCORES_REPORT_RESULTS = Check(
    type="scores",
    rule="review.results",
    problem="The review's results do not make sense",
    field="report.results",
    when=(Condition("report.status", values=("ok",)),),
    choices=("execution-safety",),
)

_TAG_COUNT_EVENT = Check(
    type="tag-count",
    rule="event.too-large",
    problem="A credit event has too many tags",
    field="event",
    number=16,
)

_ELEMENT_SIZE_EVENT = Check(
    type="element-size",
    rule="event.too-large",
    problem="A credit event has too long a tag element",
    field="event",
    number=512,
)

_SAME_GIVE_MINT = Check(
    type="same",
    rule="content.binding",
    problem="The lot's tags and its terms disagree on the mint that is given",
    field="give_mint",
    others=("terms.give.mint_url",),
)

_SAME_WANT_MINT = Check(
    type="same",
    rule="content.binding",
    problem="The lot's tags and its terms disagree on the mint that is wanted",
    field="want_mint",
    others=("terms.want.mint_url",),
)

_SAME_EXPIRATION = Check(
    type="same",
    rule="content.binding",
    problem="The lot's tags and its terms disagree on when it lapses",
    field="expiration",
    others=("terms.expires_at",),
)

_DIFFER_WANT_MINT = Check(
    type="differ",
    rule="tag.conflict",
    problem="The lot gives and wants the same mint",
    field="want_mint",
    others=("give_mint",),
)

_SAME_TERMS_MAKER = Check(
    type="same",
    rule="content.binding",
    problem="The lot names another maker than its author",
    field="terms.maker",
    others=("author",),
)

_SUM_TERMS_EXPIRES_AT = Check(
    type="sum",
    rule="content.binding",
    problem="The lot does not lapse one day after it was made",
    field="terms.expires_at",
    others=("created_at",),
    number=86400,
)

_SAME_LOT_ID = Check(
    type="same",
    rule="content.binding",
    problem="The tag and the content name different lots",
    field="lot_id",
    others=("revision.lot_id",),
)

_SAME_REVISION_LOT_ID = Check(
    type="same",
    rule="content.binding",
    problem="The status repeats another lot than its own",
    field="revision.lot.id",
    others=("lot_id",),
    when=(Condition("revision.lot"),),
)

_SAME_SWARM_1 = Check(
    type="same",
    rule="tag.conflict",
    problem="The swarm is another buyer's",
    field="swarm.1",
    others=("author",),
    when=(Condition("swarm"),),
)

_AFTER_ENDS = Check(
    type="after",
    rule="tag.conflict",
    problem="The swarm job does not end after it starts",
    field="ends",
    others=("starts",),
)

_SAME_ADDRESS_0 = Check(
    type="same",
    rule="tag.conflict",
    problem="The membership's address names another buyer",
    field="address.0",
    others=("buyer",),
)

_SAME_SWARM_1_2 = Check(
    type="same",
    rule="tag.conflict",
    problem="The membership's swarm is another buyer's",
    field="swarm.1",
    others=("buyer",),
)

_SAME_ADDRESS_1 = Check(
    type="same",
    rule="tag.conflict",
    problem="The membership's address names another swarm",
    field="address.1",
    others=("swarm.2",),
)

_SAME_ADDRESS_0_2 = Check(
    type="same",
    rule="tag.conflict",
    problem="The decision's address names another seller",
    field="address.0",
    others=("seller",),
)

_SAME_ADDRESS_1_2 = Check(
    type="same",
    rule="tag.conflict",
    problem="The decision's address and its swarm tag disagree",
    field="address.1",
    others=("swarm.2",),
)

_ASCENDING_ACCEPTS_DELIVERY = Check(
    type="ascending",
    rule="tag.order",
    problem="The list is not in strictly ascending order",
    field="accepts_delivery",
)

_ASCENDING_CAPABILITIES = Check(
    type="ascending",
    rule="tag.order",
    problem="The list is not in strictly ascending order",
    field="capabilities",
)

_REPOSITORY_DELIVERY_REPO = Check(
    type="repository",
    rule="tag.conflict",
    problem="The repository is not this buyer's and this job's",
    field="delivery.repo",
    others=("author", "job"),
    when=(Condition("delivery"),),
)

_TOGETHER_IS_CONTRIBUTION = Check(
    type="together",
    rule="content.binding",
    problem="The offer's tags and its task disagree on whether it is a contribution",
    field="is_contribution",
    others=("public_task.contribution",),
    when=(Condition("public_task"),),
)

_SAME_AGENT = Check(
    type="same",
    rule="content.binding",
    problem="The offer's tags and its task disagree on the agent",
    field="agent",
    others=("public_task.dispatch.agent",),
    when=(Condition("public_task"),),
    choices=("claude", "codex", "cursor"),
)

_SAME_HARNESS_FAMILY = Check(
    type="same",
    rule="content.binding",
    problem="The offer's tags and its task disagree on the family of harness",
    field="harness_family",
    others=("public_task.dispatch.harness_family",),
    when=(Condition("public_task"),),
)

_SAME_CAPABILITIES = Check(
    type="same",
    rule="content.binding",
    problem="The offer's tags and its task disagree on the capabilities",
    field="capabilities",
    others=("public_task.dispatch.capabilities",),
    when=(Condition("public_task"),),
)

_EXACT_REQUEST_CREQ = Check(
    type="exact-request",
    rule="creq.format",
    problem="The payment request cannot be read",
    field="creq",
    others=("offer_id",),
    when=(Condition("creq"),),
)

_ASCENDING_AGENTS = Check(
    type="ascending",
    rule="tag.order",
    problem="The list is not in strictly ascending order",
    field="agents",
)

_ASCENDING_HARNESS_FAMILIES = Check(
    type="ascending",
    rule="tag.order",
    problem="The list is not in strictly ascending order",
    field="harness_families",
)

_EXACT_REQUEST_CREQ_2 = Check(
    type="exact-request",
    rule="creq.format",
    problem="The payment request cannot be read",
    field="creq",
    others=("follow_up_id",),
    when=(Condition("creq"),),
)

_TOGETHER_USAGE = Check(
    type="together",
    rule="tag.conflict",
    problem="The event marks its metadata as unverified, but has none",
    field="usage",
    others=(
        "usage.wall_time_ms",
        "usage.input_tokens",
        "usage.output_tokens",
        "usage.total_tokens",
    ),
)

_LENGTH_DELIVERY_HASH = Check(
    type="length",
    rule="tag.conflict",
    problem="A git delivery is not named by a commit of 40 hex digits",
    field="delivery_hash",
    when=(Condition("delivery_kind", values=("fork",)),),
    number=40,
)

_LENGTH_DELIVERY_HASH_2 = Check(
    type="length",
    rule="tag.conflict",
    problem="An inline delivery is not named by a commitment of 64 hex digits",
    field="delivery_hash",
    when=(Condition("delivery_kind", values=("inline",)),),
    number=64,
)

_ENVELOPE_ENVELOPE = Check(
    type="envelope",
    rule="content.shape",
    problem="The result's content is no content envelope",
    field="envelope",
    when=(Condition("delivery", values=("inline",)),),
)

_SIGNATURE_SELLER_SIG_2 = Check(
    type="signature",
    rule="receipt.cosignature",
    problem="The seller's co-signature does not fit the receipt's own tags",
    field="seller_sig",
    others=("seller",),
    when=(Condition("delivery_hash"),),
    preimage="receipt",
    terms={
        "job_hash": "job_hash",
        "offer_id": "offer_id",
        "amount": "amount",
        "mint": "mint",
        "buyer": "buyer",
        "seller": "seller",
        "delivery_hash": "delivery_hash",
        "delivery_kind": "delivery_kind",
    },
)

_SIGNATURE_BUYER_SIG_2 = Check(
    type="signature",
    rule="receipt.cosignature",
    problem="The buyer's co-signature does not fit the receipt's own tags",
    field="buyer_sig",
    others=("buyer",),
    when=(Condition("delivery_hash"),),
    preimage="receipt",
    terms={
        "job_hash": "job_hash",
        "offer_id": "offer_id",
        "amount": "amount",
        "mint": "mint",
        "buyer": "buyer",
        "seller": "seller",
        "delivery_hash": "delivery_hash",
        "delivery_kind": "delivery_kind",
    },
)

PROFILES: Mapping[str, Profile] = {
    "mobee-0": Profile(
        name="mobee-0",
        description="The market with the accept on a kind of its own, so that a second "
        "award can be seen.",
        namespace="mobee",
        version="0",
        writable=True,
        precedes=None,
        kinds={
            "offer": 3401,
            "claim": 3402,
            "award": 3405,
            "result": 3403,
            "accept": 3406,
            "feedback": 3404,
            "receipt": 3400,
            "heartbeat": 30340,
        },
        adopts={},
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 3401, 3402, 3403, 3404, 3405, 3406, 30340),
            "untagged": (31990,),
            "seller-offers": (3401,),
            "seller-decisions": (3405, 3406),
            "seller-payments": (1059,),
            "buyer-updates": (3402, 3403, 3404),
        },
        preimages={
            "job": Preimage(
                "text",
                (
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    "|",
                    Term("task", "text", (Feed(field="offer.task"),)),
                    "|",
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                ),
            ),
            "receipt": Preimage(
                "array",
                (
                    "mobee/v1/receipt-preimage",
                    Term("job_hash", "text", (Feed(preimage="job"),)),
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                    "sat",
                    Term("buyer", "text", (Feed(field="offer.author"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "delivery_hash",
                        "text",
                        (Feed(field="result.commit"), Feed(field="result.answer", hashed=True)),
                    ),
                    Term(
                        "delivery_kind",
                        "text",
                        (Feed(field="result.delivery", spelled={"git": "fork"}),),
                    ),
                    "none",
                    Term(
                        "creq_hash",
                        "text",
                        (
                            Feed(field="result.creq", hashed=True),
                            Feed(field="claim.creq", hashed=True),
                        ),
                        optional=True,
                    ),
                ),
            ),
            "contribution": Preimage(
                "array",
                (
                    "mobee/v1/contribution-tuple",
                    Term("offer_id", "text", (Feed(field="result.offer_id"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "owner",
                        "text",
                        (
                            Feed(field="result.contribution.owner"),
                            Feed(field="task.contribution.owner"),
                        ),
                    ),
                    Term(
                        "clone_url",
                        "text",
                        (
                            Feed(field="result.contribution.clone_url"),
                            Feed(field="task.contribution.clone_url"),
                        ),
                    ),
                    Term(
                        "base_oid",
                        "text",
                        (
                            Feed(field="result.contribution.base_oid"),
                            Feed(field="task.contribution.base_oid"),
                        ),
                    ),
                    Term("repo", "text", (Feed(field="result.repo"),)),
                    Term("branch", "text", (Feed(field="result.branch"),)),
                    Term("commit", "text", (Feed(field="result.commit"),)),
                ),
            ),
        },
        files={
            "sentinel": File(
                path="MOBEE_EXECUTION_SENTINEL",
                marker="maxplayer-execution-sentinel/v1",
                earlier_markers=("mobee-execution-sentinel/v1",),
                lines=(
                    "{marker} job-hash={job_hash}",
                    "mode: {mode}",
                    "files: {files}",
                    "bytes: {bytes}",
                ),
                optional=True,
            )
        },
        payloads={"payment": objects.PAYMENT},
        codecs=(
            Codec(
                name="offer",
                key="offer",
                profile="mobee-0",
                namespace="mobee",
                version="0",
                kind=3401,
                author="buyer",
                layout=layouts.OFFER,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AFTER_DEADLINE,),
            ),
            Codec(
                name="claim",
                key="claim",
                profile="mobee-0",
                namespace="mobee",
                version="0",
                kind=3402,
                author="seller",
                layout=layouts.CLAIM,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AUTHOR_SELLER, _REQUEST_CREQ),
            ),
            Codec(
                name="award",
                key="award",
                profile="mobee-0",
                namespace="mobee",
                version="0",
                kind=3405,
                author="buyer",
                layout=layouts.AWARD,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="result",
                key="result",
                profile="mobee-0",
                namespace="mobee",
                version="0",
                kind=3403,
                author="seller",
                layout=layouts.RESULT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(
                    _SIGNATURE_CONTRIBUTION_SIG,
                    _ONLY_CONTRIBUTION_ACCEPTS,
                    _SUM_EXECUTION_TOTAL_TOKENS,
                ),
            ),
            Codec(
                name="accept",
                key="accept",
                profile="mobee-0",
                namespace="mobee",
                version="0",
                kind=3406,
                author="buyer",
                layout=layouts.ACCEPT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="feedback",
                key="feedback",
                profile="mobee-0",
                namespace="mobee",
                version="0",
                kind=3404,
                author="seller",
                layout=layouts.FEEDBACK,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AUTHOR_SELLER,),
            ),
            Codec(
                name="receipt",
                key="receipt",
                profile="mobee-0",
                namespace="mobee",
                version="0",
                kind=3400,
                author="buyer",
                layout=layouts.RECEIPT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(
                    _AUTHOR_BUYER,
                    _PRESENT_DELIVERY_HASH,
                    _SIGNATURE_SELLER_SIG,
                    _SIGNATURE_BUYER_SIG,
                ),
            ),
            Codec(
                name="heartbeat",
                key="heartbeat",
                profile="mobee-0",
                namespace="mobee",
                version="0",
                kind=30340,
                author="seller",
                layout=layouts.HEARTBEAT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_OPTIONAL_VERSION, _tags.read_mobee_0_optional_version),
                    (_tags.MOBEE_0_VERSIONS, _tags.read_mobee_0_versions),
                ),
            ),
        ),
    ),
    "maxplayer-1": Profile(
        name="maxplayer-1",
        description="The market after its renaming. It adds the reject, free jobs, inline "
        "delivery and capability tags, and later gained reviews, credit and "
        "swarms.",
        namespace="maxplayer",
        version="1",
        writable=True,
        precedes=None,
        kinds={
            "offer": 3401,
            "claim": 3402,
            "award": 3405,
            "result": 3403,
            "accept": 3406,
            "reject": 3407,
            "feedback": 3404,
            "receipt": 3400,
            "heartbeat": 30340,
            "follow-up": 3412,
            "review-request": 3409,
            "review": 3408,
            "lot": 3410,
            "lot-status": 3411,
            "swarm": 30344,
            "swarm-job": 30341,
            "membership": 30342,
            "decision": 30343,
        },
        adopts={},
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 3401, 3402, 3403, 3404, 3405, 3406, 3407, 30340),
            "untagged": (0,),
            "seller-offers": (3401,),
            "seller-decisions": (3405, 3406, 3407),
            "seller-payments": (1059,),
            "buyer-updates": (3402, 3403, 3404),
            "seller-turns": (3412,),
            "reviews": (3408, 3409),
            "credit": (3410, 3411),
            "swarms": (30341, 30342, 30343, 30344),
        },
        preimages={
            "job": Preimage(
                "text",
                (
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    "|",
                    Term("task", "text", (Feed(field="offer.task"),)),
                    "|",
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                ),
            ),
            "receipt": Preimage(
                "array",
                (
                    "maxplayer/v1/receipt-preimage",
                    Term("job_hash", "text", (Feed(preimage="job"),)),
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                    "sat",
                    Term("buyer", "text", (Feed(field="offer.author"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "delivery_hash",
                        "text",
                        (Feed(field="result.commit"), Feed(field="result.answer", hashed=True)),
                    ),
                    Term(
                        "delivery_kind",
                        "text",
                        (Feed(field="result.delivery", spelled={"git": "fork"}),),
                    ),
                    "none",
                    Term(
                        "creq_hash",
                        "text",
                        (
                            Feed(field="result.creq", hashed=True),
                            Feed(field="claim.creq", hashed=True),
                        ),
                        optional=True,
                    ),
                ),
            ),
            "contribution": Preimage(
                "array",
                (
                    "maxplayer/v1/contribution-tuple",
                    Term("offer_id", "text", (Feed(field="result.offer_id"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "owner",
                        "text",
                        (
                            Feed(field="result.contribution.owner"),
                            Feed(field="task.contribution.owner"),
                        ),
                    ),
                    Term(
                        "clone_url",
                        "text",
                        (
                            Feed(field="result.contribution.clone_url"),
                            Feed(field="task.contribution.clone_url"),
                        ),
                    ),
                    Term(
                        "base_oid",
                        "text",
                        (
                            Feed(field="result.contribution.base_oid"),
                            Feed(field="task.contribution.base_oid"),
                        ),
                    ),
                    Term("repo", "text", (Feed(field="result.repo"),)),
                    Term("branch", "text", (Feed(field="result.branch"),)),
                    Term("commit", "text", (Feed(field="result.commit"),)),
                ),
            ),
        },
        files={
            "sentinel": File(
                path="MAXPLAYER_EXECUTION_SENTINEL",
                marker="maxplayer-execution-sentinel/v1",
                earlier_markers=(),
                lines=(
                    "{marker} job-hash={job_hash}",
                    "mode: {mode}",
                    "files: {files}",
                    "bytes: {bytes}",
                ),
            ),
            "attestation": File(
                path="MAXPLAYER_CHECKS_ATTESTATION",
                marker="maxplayer-checks-attestation/v1",
                earlier_markers=(),
                lines=(
                    "{marker} job-hash={job_hash}",
                    "raw-tree: {raw_tree}",
                    "declaration: {declaration}",
                    "env-kind: {env_kind}",
                    "env-ref: {env_ref}",
                    "net: {net}",
                    "check[{index}]: {argv} exit=0",
                    "verdict: pass",
                ),
                repeated=("check[{index}]: {argv} exit=0",),
            ),
        },
        payloads={
            "payment": objects.PAYMENT,
            "review-subject": objects.REVIEW_SUBJECT,
            "review-report": objects.REVIEW_REPORT,
            "lot-terms": objects.LOT_TERMS,
            "lot-revision": objects.LOT_REVISION,
        },
        codecs=(
            Codec(
                name="accept",
                key="turn-accept",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3406,
                author="buyer",
                layout=layouts.TURN_ACCEPT,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                marks=(
                    Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
                    Selector(
                        '["e"]',
                        ((0, "e"),),
                        1,
                        (
                            Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
                            Selector('["e", …, …, "root"]', ((0, "e"), (3, "root")), 4),
                        ),
                    ),
                ),
                chosen_by="result_id",
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="feedback",
                key="turn-feedback",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3404,
                author="seller",
                layout=layouts.TURN_FEEDBACK,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                marks=(
                    Selector('["e", …, …, "reply"]', ((0, "e"), (3, "reply")), 4),
                    Selector('["e", …, …, "root"]', ((0, "e"), (3, "root")), 4),
                ),
                chosen_by="follow_up_id",
                checks=(_AUTHOR_SELLER, _ONE_OF_STATUS),
            ),
            Codec(
                name="offer",
                key="offer",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3401,
                author="buyer",
                layout=layouts.MAXPLAYER_1_OFFER,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(
                    _AFTER_DEADLINE,
                    _ONE_OF_HARNESS_FAMILY,
                    _ONE_OF_HARNESS_FAMILY_2,
                    _ONE_OF_HARNESS_FAMILY_3,
                ),
            ),
            Codec(
                name="claim",
                key="claim",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3402,
                author="seller",
                layout=layouts.MAXPLAYER_1_CLAIM,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_AUTHOR_SELLER, _REQUEST_CREQ),
            ),
            Codec(
                name="award",
                key="award",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3405,
                author="buyer",
                layout=layouts.AWARD,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="result",
                key="result",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3403,
                author="seller",
                layout=layouts.MAXPLAYER_1_RESULT,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(
                    _SIGNATURE_CONTRIBUTION_SIG,
                    _ONLY_CONTRIBUTION_ACCEPTS,
                    _SUM_EXECUTION_TOTAL_TOKENS,
                    _REQUEST_CREQ_2,
                ),
            ),
            Codec(
                name="accept",
                key="accept",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3406,
                author="buyer",
                layout=layouts.ACCEPT,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="reject",
                key="reject",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3407,
                author="buyer",
                layout=layouts.REJECT,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
            ),
            Codec(
                name="feedback",
                key="feedback",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3404,
                author="seller",
                layout=layouts.MAXPLAYER_1_FEEDBACK,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_AUTHOR_SELLER, _ONE_OF_STATUS),
            ),
            Codec(
                name="receipt",
                key="receipt",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3400,
                author="buyer",
                layout=layouts.MAXPLAYER_1_RECEIPT,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(
                    _AUTHOR_BUYER,
                    _PRESENT_DELIVERY_HASH,
                    _SIGNATURE_SELLER_SIG,
                    _SIGNATURE_BUYER_SIG,
                ),
            ),
            Codec(
                name="heartbeat",
                key="heartbeat",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=30340,
                author="seller",
                layout=layouts.MAXPLAYER_1_HEARTBEAT,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_OPTIONAL_VERSION, _tags.read_maxplayer_1_optional_version),
                    (_tags.MAXPLAYER_1_VERSIONS, _tags.read_maxplayer_1_versions),
                ),
            ),
            Codec(
                name="follow-up",
                key="follow-up",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3412,
                author="buyer",
                layout=layouts.FOLLOW_UP,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
            ),
            Codec(
                name="review-request",
                key="review-request",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3409,
                author="party",
                layout=layouts.REVIEW_REQUEST,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(
                    _SAME_OFFER_ID,
                    _SAME_SUBJECT_ID,
                    _SAME_SUBJECT_EVENT,
                    _DIFFER_SUBJECT_EVENT,
                ),
            ),
            Codec(
                name="review",
                key="review",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3408,
                author="reviewer",
                layout=layouts.REVIEW,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(
                    _SAME_OFFER_ID_2,
                    _SAME_SUBJECT_ID_2,
                    _SAME_REPORT_SUBJECT_EVENT,
                    _DIFFER_REPORT_SUBJECT_EVENT,
                    _SCORES_REPORT_RESULTS,
                ),
            ),
            Codec(
                name="lot",
                key="lot",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3410,
                author="maker",
                layout=layouts.LOT,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(
                    _TAG_COUNT_EVENT,
                    _ELEMENT_SIZE_EVENT,
                    _SAME_GIVE_MINT,
                    _SAME_WANT_MINT,
                    _SAME_EXPIRATION,
                    _DIFFER_WANT_MINT,
                    _SAME_TERMS_MAKER,
                    _SUM_TERMS_EXPIRES_AT,
                ),
            ),
            Codec(
                name="lot-status",
                key="lot-status",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=3411,
                author="maker",
                layout=layouts.LOT_STATUS,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_TAG_COUNT_EVENT, _ELEMENT_SIZE_EVENT, _SAME_LOT_ID, _SAME_REVISION_LOT_ID),
            ),
            Codec(
                name="swarm",
                key="swarm",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=30344,
                author="buyer",
                layout=layouts.SWARM,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
            ),
            Codec(
                name="swarm-job",
                key="swarm-job",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=30341,
                author="buyer",
                layout=layouts.SWARM_JOB,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_SAME_SWARM_1, _AFTER_ENDS),
            ),
            Codec(
                name="membership",
                key="membership",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=30342,
                author="seller",
                layout=layouts.MEMBERSHIP,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_SAME_ADDRESS_0, _SAME_SWARM_1_2, _SAME_ADDRESS_1),
            ),
            Codec(
                name="decision",
                key="decision",
                profile="maxplayer-1",
                namespace="maxplayer",
                version="1",
                kind=30343,
                author="buyer",
                layout=layouts.DECISION,
                identity=(
                    (_tags.MAXPLAYER_1_NAMESPACE, _tags.read_maxplayer_1_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_SAME_SWARM_1, _SAME_ADDRESS_0_2, _SAME_ADDRESS_1_2),
            ),
        ),
    ),
    "maxplayer-2": Profile(
        name="maxplayer-2",
        description="The market as it runs today. A job is private or public, and may go "
        "on for several turns. Heartbeats, reviews and the follow-ups of "
        "public jobs keep version 1.",
        namespace="maxplayer",
        version="2",
        writable=True,
        precedes=None,
        kinds={
            "offer": 3401,
            "claim": 3402,
            "award": 3405,
            "result": 3403,
            "accept": 3406,
            "reject": 3407,
            "feedback": 3404,
            "receipt": 3400,
            "follow-up": 3412,
            "heartbeat": 30340,
            "review-request": 3409,
            "review": 3408,
            "lot": 3410,
            "lot-status": 3411,
            "swarm": 30344,
            "swarm-job": 30341,
            "membership": 30342,
            "decision": 30343,
        },
        adopts={
            "heartbeat": "maxplayer-1",
            "follow-up": "maxplayer-1",
            "review-request": "maxplayer-1",
            "review": "maxplayer-1",
            "lot": "maxplayer-1",
            "lot-status": "maxplayer-1",
            "swarm": "maxplayer-1",
            "swarm-job": "maxplayer-1",
            "membership": "maxplayer-1",
            "decision": "maxplayer-1",
        },
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 3401, 3402, 3403, 3404, 3405, 3406, 3407, 3412, 30340),
            "untagged": (0,),
            "seller-offers": (3401,),
            "seller-decisions": (3405, 3406, 3407),
            "seller-payments": (1059,),
            "buyer-updates": (3402, 3403, 3404),
            "seller-turns": (3412,),
            "reviews": (3408, 3409),
            "credit": (3410, 3411),
            "swarms": (30341, 30342, 30343, 30344),
        },
        preimages={
            "job": Preimage(
                "bytes",
                ("maxplayer/job/v2", "\x00", Term("offer_id", "hex", (Feed(field="offer.id"),))),
            ),
            "receipt": Preimage(
                "array",
                (
                    "maxplayer/v2/receipt-preimage",
                    Term("job_hash", "text", (Feed(preimage="job"),)),
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                    "sat",
                    Term("buyer", "text", (Feed(field="offer.author"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "delivery_hash",
                        "text",
                        (Feed(field="result.commit"), Feed(field="result.content_commitment")),
                    ),
                    Term(
                        "delivery_kind",
                        "text",
                        (Feed(field="result.delivery", spelled={"git": "fork"}),),
                    ),
                    "none",
                    Term(
                        "creq_hash",
                        "text",
                        (
                            Feed(field="result.creq", hashed=True),
                            Feed(field="claim.creq", hashed=True),
                        ),
                        optional=True,
                    ),
                ),
            ),
            "contribution": Preimage(
                "array",
                (
                    "maxplayer/v1/contribution-tuple",
                    Term("offer_id", "text", (Feed(field="result.offer_id"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "owner",
                        "text",
                        (
                            Feed(field="result.contribution.owner"),
                            Feed(field="task.contribution.owner"),
                        ),
                    ),
                    Term(
                        "clone_url",
                        "text",
                        (
                            Feed(field="result.contribution.clone_url"),
                            Feed(field="task.contribution.clone_url"),
                        ),
                    ),
                    Term(
                        "base_oid",
                        "text",
                        (
                            Feed(field="result.contribution.base_oid"),
                            Feed(field="task.contribution.base_oid"),
                        ),
                    ),
                    Term("repo", "text", (Feed(field="result.repo"),)),
                    Term("branch", "text", (Feed(field="result.branch"),)),
                    Term("commit", "text", (Feed(field="result.commit"),)),
                ),
            ),
            "commitment": Preimage(
                "bytes",
                (
                    "maxplayer/content/v2",
                    "\x00",
                    Term("nonce", "hex", ()),
                    Term("size", "u64", ()),
                    Term("body", "bytes", ()),
                ),
            ),
        },
        files={
            "sentinel": File(
                path="MAXPLAYER_EXECUTION_SENTINEL",
                marker="maxplayer-execution-sentinel/v1",
                earlier_markers=(),
                lines=(
                    "{marker} job-hash={job_hash}",
                    "mode: {mode}",
                    "files: {files}",
                    "bytes: {bytes}",
                ),
            ),
            "attestation": File(
                path="MAXPLAYER_CHECKS_ATTESTATION",
                marker="maxplayer-checks-attestation/v1",
                earlier_markers=(),
                lines=(
                    "{marker} job-hash={job_hash}",
                    "raw-tree: {raw_tree}",
                    "declaration: {declaration}",
                    "env-kind: {env_kind}",
                    "env-ref: {env_ref}",
                    "net: {net}",
                    "check[{index}]: {argv} exit=0",
                    "verdict: pass",
                ),
                repeated=("check[{index}]: {argv} exit=0",),
            ),
        },
        payloads={
            "payment": objects.PAYMENT,
            "content-envelope": objects.CONTENT_ENVELOPE,
            "content-body": objects.CONTENT_BODY,
            "public-task": objects.PUBLIC_TASK,
            "review-subject": objects.REVIEW_SUBJECT,
            "review-report": objects.REVIEW_REPORT,
            "lot-terms": objects.LOT_TERMS,
            "lot-revision": objects.LOT_REVISION,
        },
        codecs=(
            Codec(
                name="offer",
                key="private-offer",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3401,
                author="buyer",
                layout=layouts.PRIVATE_OFFER,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                without=(
                    Selector('["visibility", "public"]', ((0, "visibility"), (1, "public")), 2),
                ),
                checks=(
                    _AFTER_DEADLINE,
                    _ASCENDING_ACCEPTS_DELIVERY,
                    _ASCENDING_CAPABILITIES,
                    _REPOSITORY_DELIVERY_REPO,
                    _TOGETHER_IS_CONTRIBUTION,
                    _SAME_AGENT,
                    _SAME_HARNESS_FAMILY,
                    _SAME_CAPABILITIES,
                ),
                carries=Carries(("task",), False),
            ),
            Codec(
                name="claim",
                key="private-claim",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3402,
                author="seller",
                layout=layouts.PRIVATE_CLAIM,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                without=(
                    Selector('["visibility", "public"]', ((0, "visibility"), (1, "public")), 2),
                ),
                chosen_by="private",
                checks=(
                    _AUTHOR_SELLER,
                    _EXACT_REQUEST_CREQ,
                    _ASCENDING_AGENTS,
                    _ASCENDING_HARNESS_FAMILIES,
                    _ASCENDING_CAPABILITIES,
                ),
                carries=Carries(("claim_details",), False),
            ),
            Codec(
                name="award",
                key="private-award",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3405,
                author="buyer",
                layout=layouts.PRIVATE_AWARD,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                without=(
                    Selector('["visibility", "public"]', ((0, "visibility"), (1, "public")), 2),
                ),
                chosen_by="private",
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="result",
                key="private-result",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3403,
                author="seller",
                layout=layouts.PRIVATE_RESULT,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                without=(
                    Selector('["visibility", "public"]', ((0, "visibility"), (1, "public")), 2),
                ),
                chosen_by="private",
                checks=(_EXACT_REQUEST_CREQ_2, _TOGETHER_USAGE),
                carries=Carries(("answer",), False),
            ),
            Codec(
                name="accept",
                key="private-accept",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3406,
                author="buyer",
                layout=layouts.PRIVATE_ACCEPT,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                without=(
                    Selector('["visibility", "public"]', ((0, "visibility"), (1, "public")), 2),
                ),
                chosen_by="private",
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="reject",
                key="private-reject",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3407,
                author="buyer",
                layout=layouts.PRIVATE_REJECT,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                without=(
                    Selector('["visibility", "public"]', ((0, "visibility"), (1, "public")), 2),
                ),
                chosen_by="private",
                carries=Carries(("rejection",), False),
            ),
            Codec(
                name="feedback",
                key="private-feedback",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3404,
                author="seller",
                layout=layouts.PRIVATE_FEEDBACK,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                without=(
                    Selector('["visibility", "public"]', ((0, "visibility"), (1, "public")), 2),
                ),
                chosen_by="private",
                checks=(_AUTHOR_SELLER,),
                carries=Carries(("feedback", "progress"), False),
            ),
            Codec(
                name="receipt",
                key="private-receipt",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3400,
                author="buyer",
                layout=layouts.PRIVATE_RECEIPT,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                without=(
                    Selector('["visibility", "public"]', ((0, "visibility"), (1, "public")), 2),
                ),
                chosen_by="private",
                checks=(
                    _AUTHOR_BUYER,
                    _LENGTH_DELIVERY_HASH,
                    _LENGTH_DELIVERY_HASH_2,
                    _PRESENT_DELIVERY_HASH,
                    _SIGNATURE_SELLER_SIG,
                    _SIGNATURE_BUYER_SIG,
                    _TOGETHER_USAGE,
                ),
            ),
            Codec(
                name="follow-up",
                key="private-follow-up",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3412,
                author="buyer",
                layout=layouts.PRIVATE_FOLLOW_UP,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                chosen_by="private",
                carries=Carries(("follow_up",), True),
            ),
            Codec(
                name="offer",
                key="offer",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3401,
                author="buyer",
                layout=layouts.MAXPLAYER_2_OFFER,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                checks=(
                    _AFTER_DEADLINE,
                    _ONE_OF_HARNESS_FAMILY,
                    _ONE_OF_HARNESS_FAMILY_2,
                    _ONE_OF_HARNESS_FAMILY_3,
                ),
            ),
            Codec(
                name="claim",
                key="claim",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3402,
                author="seller",
                layout=layouts.MAXPLAYER_2_CLAIM,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                checks=(_AUTHOR_SELLER, _REQUEST_CREQ),
            ),
            Codec(
                name="award",
                key="award",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3405,
                author="buyer",
                layout=layouts.MAXPLAYER_2_AWARD,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="result",
                key="result",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3403,
                author="seller",
                layout=layouts.MAXPLAYER_2_RESULT,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                checks=(
                    _SIGNATURE_CONTRIBUTION_SIG,
                    _ONLY_CONTRIBUTION_ACCEPTS,
                    _SUM_EXECUTION_TOTAL_TOKENS,
                    _REQUEST_CREQ_2,
                    _ENVELOPE_ENVELOPE,
                ),
                carries=Carries(("answer",), False),
            ),
            Codec(
                name="accept",
                key="accept",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3406,
                author="buyer",
                layout=layouts.MAXPLAYER_2_ACCEPT,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="reject",
                key="reject",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3407,
                author="buyer",
                layout=layouts.MAXPLAYER_2_REJECT,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
            ),
            Codec(
                name="feedback",
                key="feedback",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3404,
                author="seller",
                layout=layouts.MAXPLAYER_2_FEEDBACK,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                checks=(_AUTHOR_SELLER, _ONE_OF_STATUS),
            ),
            Codec(
                name="receipt",
                key="receipt",
                profile="maxplayer-2",
                namespace="maxplayer",
                version="2",
                kind=3400,
                author="buyer",
                layout=layouts.MAXPLAYER_2_RECEIPT,
                identity=(
                    (_tags.MAXPLAYER_2_NAMESPACE, _tags.read_maxplayer_2_namespace),
                    (_tags.MAXPLAYER_2_VERSION, _tags.read_maxplayer_2_version),
                ),
                checks=(
                    _AUTHOR_BUYER,
                    _PRESENT_DELIVERY_HASH,
                    _SIGNATURE_SELLER_SIG,
                    _SIGNATURE_BUYER_SIG,
                ),
            ),
        ),
    ),
    "mobee-0-legacy": Profile(
        name="mobee-0-legacy",
        description="The market before the split: the award and the accept share a kind"
        " and every tag, so no reader can tell them apart.",
        namespace="mobee",
        version="0",
        writable=False,
        precedes="mobee-0",
        kinds={
            "offer": 3401,
            "claim": 3402,
            "award": 3405,
            "result": 3403,
            "accept": 3405,
            "feedback": 3404,
            "receipt": 3400,
            "heartbeat": 30340,
        },
        adopts={},
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 3401, 3402, 3403, 3404, 3405, 30340),
            "untagged": (31990,),
            "seller-offers": (3401,),
            "seller-decisions": (3405,),
            "seller-payments": (1059,),
            "buyer-updates": (3402, 3403, 3404),
        },
        preimages={
            "job": Preimage(
                "text",
                (
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    "|",
                    Term("task", "text", (Feed(field="offer.task"),)),
                    "|",
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                ),
            ),
            "receipt": Preimage(
                "array",
                (
                    "mobee/v1/receipt-preimage",
                    Term("job_hash", "text", (Feed(preimage="job"),)),
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                    "sat",
                    Term("buyer", "text", (Feed(field="offer.author"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "delivery_hash",
                        "text",
                        (Feed(field="result.commit"), Feed(field="result.answer", hashed=True)),
                    ),
                    Term(
                        "delivery_kind",
                        "text",
                        (Feed(field="result.delivery", spelled={"git": "fork"}),),
                    ),
                    "none",
                    Term(
                        "creq_hash",
                        "text",
                        (
                            Feed(field="result.creq", hashed=True),
                            Feed(field="claim.creq", hashed=True),
                        ),
                        optional=True,
                    ),
                ),
            ),
            "contribution": Preimage(
                "array",
                (
                    "mobee/v1/contribution-tuple",
                    Term("offer_id", "text", (Feed(field="result.offer_id"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "owner",
                        "text",
                        (
                            Feed(field="result.contribution.owner"),
                            Feed(field="task.contribution.owner"),
                        ),
                    ),
                    Term(
                        "clone_url",
                        "text",
                        (
                            Feed(field="result.contribution.clone_url"),
                            Feed(field="task.contribution.clone_url"),
                        ),
                    ),
                    Term(
                        "base_oid",
                        "text",
                        (
                            Feed(field="result.contribution.base_oid"),
                            Feed(field="task.contribution.base_oid"),
                        ),
                    ),
                    Term("repo", "text", (Feed(field="result.repo"),)),
                    Term("branch", "text", (Feed(field="result.branch"),)),
                    Term("commit", "text", (Feed(field="result.commit"),)),
                ),
            ),
        },
        files={},
        payloads={"payment": objects.PAYMENT},
        codecs=(
            Codec(
                name="offer",
                key="offer",
                profile="mobee-0-legacy",
                namespace="mobee",
                version="0",
                kind=3401,
                author="buyer",
                layout=layouts.OFFER,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AFTER_DEADLINE,),
            ),
            Codec(
                name="claim",
                key="claim",
                profile="mobee-0-legacy",
                namespace="mobee",
                version="0",
                kind=3402,
                author="seller",
                layout=layouts.MOBEE_0_LEGACY_CLAIM,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AUTHOR_SELLER, _REQUEST_CREQ),
            ),
            Codec(
                name="award-or-accept",
                key="award-or-accept",
                profile="mobee-0-legacy",
                namespace="mobee",
                version="0",
                kind=3405,
                author="buyer",
                layout=layouts.AWARD_OR_ACCEPT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AUTHOR_BUYER,),
            ),
            Codec(
                name="result",
                key="result",
                profile="mobee-0-legacy",
                namespace="mobee",
                version="0",
                kind=3403,
                author="seller",
                layout=layouts.RESULT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(
                    _SIGNATURE_CONTRIBUTION_SIG,
                    _ONLY_CONTRIBUTION_ACCEPTS,
                    _SUM_EXECUTION_TOTAL_TOKENS,
                ),
            ),
            Codec(
                name="feedback",
                key="feedback",
                profile="mobee-0-legacy",
                namespace="mobee",
                version="0",
                kind=3404,
                author="seller",
                layout=layouts.MOBEE_0_LEGACY_FEEDBACK,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(_AUTHOR_SELLER,),
            ),
            Codec(
                name="receipt",
                key="receipt",
                profile="mobee-0-legacy",
                namespace="mobee",
                version="0",
                kind=3400,
                author="buyer",
                layout=layouts.RECEIPT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_VERSION, _tags.read_mobee_0_version),
                ),
                checks=(
                    _AUTHOR_BUYER,
                    _PRESENT_DELIVERY_HASH,
                    _SIGNATURE_SELLER_SIG,
                    _SIGNATURE_BUYER_SIG,
                ),
            ),
            Codec(
                name="heartbeat",
                key="heartbeat",
                profile="mobee-0-legacy",
                namespace="mobee",
                version="0",
                kind=30340,
                author="seller",
                layout=layouts.HEARTBEAT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MOBEE_0_OPTIONAL_VERSION, _tags.read_mobee_0_optional_version),
                    (_tags.MOBEE_0_VERSIONS, _tags.read_mobee_0_versions),
                ),
            ),
        ),
    ),
    "mobee-dvm": Profile(
        name="mobee-dvm",
        description="The earliest market, on the kinds of NIP-90. Sellers work on "
        "claiming, so there is no award.",
        namespace="mobee",
        version="1",
        writable=False,
        precedes=None,
        kinds={
            "offer": 5109,
            "claim": 7000,
            "result": 6109,
            "accept": 7000,
            "feedback": 7000,
            "receipt": 3400,
        },
        adopts={},
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 5109, 6109, 7000),
            "untagged": (31990,),
            "seller-offers": (5109,),
            "seller-decisions": (7000,),
            "seller-payments": (1059,),
            "buyer-updates": (6109, 7000),
        },
        preimages={
            "job": Preimage(
                "text",
                (
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    "|",
                    Term("task", "text", (Feed(field="offer.task"),)),
                    "|",
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                ),
            ),
            "receipt": Preimage(
                "array",
                (
                    "mobee/v1/receipt-preimage",
                    Term("job_hash", "text", (Feed(preimage="job"),)),
                    Term("offer_id", "text", (Feed(field="offer.id"),)),
                    Term("amount", "u64", (Feed(field="offer.amount"),)),
                    "sat",
                    Term("mint", "text", (Feed(field="offer.mint"),)),
                    Term("buyer", "text", (Feed(field="offer.author"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "delivery_hash",
                        "text",
                        (Feed(field="result.commit"), Feed(field="result.answer", hashed=True)),
                    ),
                    Term(
                        "delivery_kind",
                        "text",
                        (Feed(field="result.delivery", spelled={"git": "fork"}),),
                    ),
                    "none",
                ),
            ),
            "contribution": Preimage(
                "array",
                (
                    "mobee/v1/contribution-tuple",
                    Term("offer_id", "text", (Feed(field="result.offer_id"),)),
                    Term("seller", "text", (Feed(field="result.author"),)),
                    Term(
                        "owner",
                        "text",
                        (
                            Feed(field="result.contribution.owner"),
                            Feed(field="task.contribution.owner"),
                        ),
                    ),
                    Term(
                        "clone_url",
                        "text",
                        (
                            Feed(field="result.contribution.clone_url"),
                            Feed(field="task.contribution.clone_url"),
                        ),
                    ),
                    Term(
                        "base_oid",
                        "text",
                        (
                            Feed(field="result.contribution.base_oid"),
                            Feed(field="task.contribution.base_oid"),
                        ),
                    ),
                    Term("repo", "text", (Feed(field="result.repo"),)),
                    Term("branch", "text", (Feed(field="result.branch"),)),
                    Term("commit", "text", (Feed(field="result.commit"),)),
                ),
            ),
        },
        files={},
        payloads={"payment": objects.PAYMENT},
        codecs=(
            Codec(
                name="offer",
                key="offer",
                profile="mobee-dvm",
                namespace="mobee",
                version="1",
                kind=5109,
                author="buyer",
                layout=layouts.MOBEE_DVM_OFFER,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(_AFTER_DEADLINE,),
                shared_with="NIP-90",
            ),
            Codec(
                name="claim",
                key="claim",
                profile="mobee-dvm",
                namespace="mobee",
                version="1",
                kind=7000,
                author="seller",
                layout=layouts.MOBEE_DVM_CLAIM,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                marks=(
                    Selector('["status", "processing"]', ((0, "status"), (1, "processing")), 2),
                ),
                checks=(_AUTHOR_SELLER,),
                shared_with="NIP-90",
            ),
            Codec(
                name="result",
                key="result",
                profile="mobee-dvm",
                namespace="mobee",
                version="1",
                kind=6109,
                author="seller",
                layout=layouts.RESULT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(
                    _SIGNATURE_CONTRIBUTION_SIG,
                    _ONLY_CONTRIBUTION_ACCEPTS,
                    _SUM_EXECUTION_TOTAL_TOKENS,
                ),
                shared_with="NIP-90",
            ),
            Codec(
                name="accept",
                key="accept",
                profile="mobee-dvm",
                namespace="mobee",
                version="1",
                kind=7000,
                author="buyer",
                layout=layouts.ACCEPT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                marks=(Selector('["status", "accepted"]', ((0, "status"), (1, "accepted")), 2),),
                checks=(_AUTHOR_BUYER,),
                shared_with="NIP-90",
            ),
            Codec(
                name="feedback",
                key="feedback",
                profile="mobee-dvm",
                namespace="mobee",
                version="1",
                kind=7000,
                author="seller",
                layout=layouts.MOBEE_DVM_FEEDBACK,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                marks=(Selector('["status", "error"]', ((0, "status"), (1, "error")), 2),),
                checks=(_AUTHOR_SELLER,),
                shared_with="NIP-90",
            ),
            Codec(
                name="receipt",
                key="receipt",
                profile="mobee-dvm",
                namespace="mobee",
                version="1",
                kind=3400,
                author="buyer",
                layout=layouts.MOBEE_DVM_RECEIPT,
                identity=(
                    (_tags.MOBEE_0_NAMESPACE, _tags.read_mobee_0_namespace),
                    (_tags.MAXPLAYER_1_VERSION, _tags.read_maxplayer_1_version),
                ),
                checks=(
                    _AUTHOR_BUYER,
                    _PRESENT_DELIVERY_HASH,
                    _SIGNATURE_SELLER_SIG_2,
                    _SIGNATURE_BUYER_SIG_2,
                ),
            ),
        ),
    ),
}
