# Written by `make generate` from schemas/. Do not edit.
"""The JSON objects that travel inside events."""

from . import _values as values
from ._json import (
    Array,
    Case,
    Choice,
    Constant,
    Integer,
    Map,
    Number,
    Object,
    Plain,
    Property,
    Text,
)
from ._messages import (
    Attachment,
    ContentBody,
    Dispatch,
    Dleq,
    LotRevision,
    LotSide,
    LotTerms,
    Payment,
    Proof,
    PublicTask,
    ReviewReport,
    ReviewResult,
    ReviewSubject,
    SignedLot,
    TaskContribution,
)

DLEQ = Object(
    cls=Dleq,
    properties=(
        Property("e", Text(values.HEX32), field="e", required=True),
        Property("s", Text(values.HEX32), field="s", required=True),
        Property("r", Text(values.HEX32), field="r", required=True),
    ),
)

PROOF = Object(
    cls=Proof,
    properties=(
        Property("amount", Integer(1, 18446744073709551615), field="amount", required=True),
        Property("id", Text(values.KEYSET_ID), field="keyset_id", required=True),
        Property("secret", Text(values.NAME), field="secret", required=True),
        Property("C", Text(values.CURVE_POINT), field="signature", required=True),
        Property("witness", Choice((Text(values.ANY_TEXT), Plain("null"))), field="witness"),
        Property("dleq", DLEQ, field="dleq"),
        Property("p2pk_e", Text(values.CURVE_POINT), field="p2pk_e"),
    ),
)

PAYMENT = Object(
    cls=Payment,
    properties=(
        Property("id", Text(values.EVENT_ID), field="offer_id", required=True),
        Property("memo", Choice((Text(values.ANY_TEXT), Plain("null"))), field="memo", always=True),
        Property("mint", Text(values.NORMAL_MINT_URL), field="mint", required=True),
        Property("unit", Constant('"sat"'), required=True),
        Property("proofs", Array(PROOF, min_items=1), field="proofs", required=True),
    ),
)

REVIEW_SUBJECT = Object(
    cls=ReviewSubject,
    closed=True,
    properties=(
        Property("offer", Text(values.EVENT_ID), field="offer", required=True),
        Property("event", Text(values.EVENT_ID), field="event", required=True),
        Property(
            "kind",
            Choice((Integer(3401, 3401), Integer(3403, 3403), Integer(3412, 3412))),
            field="kind",
            required=True,
        ),
        Property(
            "commit", Choice((Text(values.OBJECT_ID), Plain("null"))), field="commit", required=True
        ),
    ),
    cases=(
        Case(
            "Only a result has a commit.",
            when=Object(
                properties=(
                    Property(
                        "kind", Choice((Integer(3401, 3401), Integer(3412, 3412))), required=True
                    ),
                )
            ),
            then=Object(properties=(Property("commit", Plain("null")),)),
        ),
    ),
)

REVIEW_RESULT = Object(
    cls=ReviewResult,
    closed=True,
    properties=(
        Property("classifier", Text(values.NAME), field="classifier", required=True),
        Property("version", Text(values.NAME), field="version", required=True),
        Property("label", Text(values.NAME), field="label", required=True),
        Property("probabilities", Map(Number()), field="probabilities", required=True),
    ),
    cases=(
        Case(
            "Execution safety has the labels safe and unsafe, and no other.",
            when=Object(
                properties=(Property("classifier", Constant('"execution-safety"'), required=True),)
            ),
            then=Object(
                properties=(
                    Property("version", Constant('"1"')),
                    Property("label", Text(values.LABEL)),
                    Property(
                        "probabilities",
                        Object(
                            closed=True,
                            properties=(
                                Property("safe", Number(minimum=0.0, maximum=1.0), required=True),
                                Property("unsafe", Number(minimum=0.0, maximum=1.0), required=True),
                            ),
                        ),
                    ),
                )
            ),
        ),
    ),
)

REVIEW_REPORT = Object(
    cls=ReviewReport,
    closed=True,
    properties=(
        Property("schema", Constant("1"), required=True),
        Property("subject", REVIEW_SUBJECT, field="subject", required=True),
        Property("input_sha256", Text(values.SHA256), field="input_sha256", required=True),
        Property("status", Text(values.STATUS_2), field="status", required=True),
        Property("results", Array(REVIEW_RESULT), field="results", required=True),
        Property(
            "error_code",
            Choice((Text(values.ERROR_CODE), Plain("null"))),
            field="error_code",
            required=True,
        ),
    ),
    cases=(
        Case(
            "A review has either results or an error code.",
            when=Object(properties=(Property("status", Constant('"error"'), required=True),)),
            then=Object(
                properties=(
                    Property("results", Array(Plain("any"), max_items=0)),
                    Property("error_code", Text(values.ANY_TEXT)),
                )
            ),
            otherwise=Object(properties=(Property("error_code", Plain("null")),)),
        ),
    ),
)

LOT_SIDE = Object(
    cls=LotSide,
    closed=True,
    properties=(
        Property("mint_url", Text(values.CANONICAL_MINT), field="mint_url", required=True),
        Property("net", Integer(1, 1000000), field="net", required=True),
        Property("unit", Constant('"sat"'), required=True),
    ),
)

LOT_TERMS = Object(
    cls=LotTerms,
    closed=True,
    properties=(
        Property(
            "deadline_policy",
            Constant('{"long_seconds":3600,"min_gap_seconds":2700,"short_seconds":900}'),
            required=True,
        ),
        Property("expires_at", Integer(0, 18446744073709551615), field="expires_at", required=True),
        Property("fee_policy", Constant('"sender-funds-net-v1"'), required=True),
        Property("give", LOT_SIDE, field="give", required=True),
        Property("maker_trade_pubkey", Text(values.PUBKEY), field="maker", required=True),
        Property("trade_v", Constant("1"), required=True),
        Property("want", LOT_SIDE, field="want", required=True),
    ),
)

SIGNED_LOT = Object(
    cls=SignedLot,
    closed=True,
    properties=(
        Property("id", Text(values.EVENT_ID), field="id", required=True),
        Property("pubkey", Text(values.PUBKEY), field="pubkey", required=True),
        Property("created_at", Integer(0, 9007199254740991), field="created_at", required=True),
        Property("kind", Constant("3410"), required=True),
        Property(
            "tags", Array(Array(Text(values.ANY_TEXT), min_items=1)), field="tags", required=True
        ),
        Property("content", Text(values.ANY_TEXT), field="content", required=True),
        Property("sig", Text(values.SIGNATURE), field="sig", required=True),
    ),
)

LOT_REVISION = Object(
    cls=LotRevision,
    closed=True,
    properties=(
        Property("trade_v", Constant("1"), required=True),
        Property("lot_id", Text(values.EVENT_ID), field="lot_id", required=True),
        Property("seq", Integer(1, 256), field="seq", required=True),
        Property("prev", Text(values.EVENT_ID), field="prev", required=True),
        Property("status", Text(values.STATUS_3), field="status", required=True),
        Property("lot", SIGNED_LOT, field="lot"),
    ),
    cases=(
        Case(
            "Only a sold lot is repeated in its status.",
            when=Object(properties=(Property("status", Text(values.STATUS_4), required=True),)),
            then=Object(properties=(Property("lot", Plain("never")),)),
        ),
    ),
)

DISPATCH = Object(
    cls=Dispatch,
    closed=True,
    properties=(
        Property("agent", Text(values.NAME), field="agent"),
        Property("harness_family", Text(values.FAMILY), field="harness_family"),
        Property("harness_model", Text(values.NAME), field="harness_model"),
        Property(
            "capabilities",
            Array(Text(values.CAPABILITY), min_items=1, ascending=True),
            field="capabilities",
        ),
    ),
)

ATTACHMENT = Object(
    cls=Attachment,
    closed=True,
    properties=(
        Property("repo_id", Text(values.HEX32), field="repo_id", required=True),
        Property("commit_oid", Text(values.GIT_SHA1), field="commit_oid", required=True),
        Property("path", Text(values.ATTACHMENT_PATH), field="path", required=True),
        Property("size_bytes", Integer(0, 104857600), field="size_bytes", required=True),
        Property("sha256", Text(values.SHA256), field="sha256", required=True),
    ),
)

TASK_CONTRIBUTION = Object(
    cls=TaskContribution,
    closed=True,
    properties=(
        Property("target_owner_pubkey", Text(values.PUBKEY), field="owner", required=True),
        Property("target_clone_url", Text(values.HTTPS_URL), field="clone_url", required=True),
        Property("base_branch", Text(values.GIT_REF), field="base_branch", required=True),
        Property("base_oid", Text(values.GIT_SHA1), field="base_oid", required=True),
        Property("accepts", Constant('["fork"]'), required=True),
        Property("input", ATTACHMENT, field="input"),
    ),
)

PUBLIC_TASK = Object(
    cls=PublicTask,
    closed=True,
    properties=(
        Property("schema", Constant('"maxplayer.public-task.v2"'), required=True),
        Property("text", Text(values.TITLE), field="text", required=True),
        Property("requested_output", Text(values.NAME), field="requested_output", required=True),
        Property("dispatch", DISPATCH, field="dispatch", required=True),
        Property("contribution", TASK_CONTRIBUTION, field="contribution"),
    ),
    cases=(
        Case(
            "A public task has no input file.",
            when=Object(
                properties=(Property("contribution", Object(properties=()), required=True),)
            ),
            then=Object(
                properties=(
                    Property(
                        "contribution", Object(properties=(Property("input", Plain("never")),))
                    ),
                )
            ),
        ),
    ),
)

CONTENT_ENVELOPE = Object(
    closed=True,
    max_bytes=23552,
    properties=(
        Property("schema", Constant('"maxplayer.content-envelope.v2"'), required=True),
        Property("nonce", Text(values.HEX32), required=True),
        Property("body_b64", Text(values.BODY_B64), required=True),
    ),
)

CONTENT_BODY = Object(
    cls=ContentBody,
    closed=True,
    max_bytes=16384,
    properties=(
        Property("schema", Constant('"maxplayer.content.v2"'), required=True),
        Property("job_id", Text(values.HEX32), field="job", required=True),
        Property(
            "offer_id",
            Choice((Text(values.EVENT_ID), Plain("null"))),
            field="offer_id",
            required=True,
        ),
        Property(
            "award_id",
            Choice((Text(values.EVENT_ID), Plain("null"))),
            field="award_id",
            required=True,
        ),
        Property("message_id", Text(values.HEX32), field="message_id", required=True),
        Property("type", Text(values.NAME), field="type", required=True),
        Property("revision", Integer(0, 18446744073709551615), field="revision", required=True),
        Property(
            "supersedes",
            Choice((Text(values.HEX32), Plain("null"))),
            field="supersedes",
            required=True,
        ),
        Property("author", Text(values.PUBKEY), field="author", required=True),
        Property(
            "recipients",
            Array(Text(values.PUBKEY), min_items=1, max_items=3, ascending=True),
            field="recipients",
            required=True,
        ),
        Property("text", Text(values.ANY_TEXT), field="text", required=True),
        Property("requested_output", Text(values.NAME), field="requested_output"),
        Property("dispatch", DISPATCH, field="dispatch"),
        Property("attachments", Array(ATTACHMENT), field="attachments", required=True),
        Property("contribution", TASK_CONTRIBUTION, field="contribution"),
    ),
    cases=(
        Case(
            "A task has text, an output and a dispatch, and comes before the "
            "offer. No other body has an output or a contribution.",
            when=Object(properties=(Property("type", Constant('"task"'), required=True),)),
            then=Object(
                properties=(
                    Property("offer_id", Plain("null")),
                    Property("award_id", Plain("null")),
                    Property("revision", Constant("0")),
                    Property("text", Text(values.TITLE)),
                    Property("requested_output", Plain("any"), required=True),
                    Property("dispatch", Plain("any"), required=True),
                )
            ),
            otherwise=Object(
                properties=(
                    Property("offer_id", Text(values.EVENT_ID)),
                    Property("requested_output", Plain("never")),
                    Property("contribution", Plain("never")),
                )
            ),
        ),
        Case(
            "The details of a claim are a dispatch and nothing else.",
            when=Object(properties=(Property("type", Constant('"claim_details"'), required=True),)),
            then=Object(
                properties=(
                    Property("award_id", Plain("null")),
                    Property("text", Constant('""')),
                    Property("attachments", Array(Plain("any"), max_items=0)),
                    Property("dispatch", Plain("any"), required=True),
                )
            ),
        ),
        Case(
            "Only a task and the details of a claim have a dispatch.",
            when=Object(properties=(Property("type", Text(values.TYPE), required=True),)),
            otherwise=Object(properties=(Property("dispatch", Plain("never")),)),
        ),
        Case(
            "This type of body comes after the award, and names it.",
            when=Object(properties=(Property("type", Text(values.TYPE_2), required=True),)),
            then=Object(properties=(Property("award_id", Text(values.EVENT_ID)),)),
        ),
        Case(
            "A body supersedes another exactly when it is a revision.",
            when=Object(properties=(Property("revision", Constant("0"), required=True),)),
            then=Object(properties=(Property("supersedes", Plain("null")),)),
            otherwise=Object(properties=(Property("supersedes", Text(values.HEX32)),)),
        ),
    ),
)

REQUEST_TRANSPORT = Object(
    closed=True,
    properties=(
        Property("t", Constant('"nostr"'), required=True),
        Property("a", Text(values.NAME), required=True),
        Property("g", Constant('[["n","17"]]'), required=True),
    ),
)

PAYMENT_REQUEST = Object(
    closed=True,
    properties=(
        Property("i", Text(values.EVENT_ID), required=True),
        Property("a", Integer(0, 18446744073709551615), required=True),
        Property("u", Constant('"sat"'), required=True),
        Property("s", Constant("true"), required=True),
        Property("m", Array(Text(values.PRIVATE_MINT), min_items=1, max_items=32), required=True),
        Property("d", Plain("null"), always=True),
        Property("t", Array(REQUEST_TRANSPORT, min_items=1, max_items=1), required=True),
        Property("nut10", Plain("null")),
    ),
)
