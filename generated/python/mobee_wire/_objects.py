# Written by `make generate` from schemas/. Do not edit.
"""The JSON objects that travel inside events."""

from . import _json as shapes
from . import _messages as messages
from . import _values as values

DLEQ = shapes.Object(
    cls=messages.Dleq,
    properties=(
        shapes.Property("e", shapes.String(values.HEX32), field="e", required=True),
        shapes.Property("s", shapes.String(values.HEX32), field="s", required=True),
        shapes.Property("r", shapes.String(values.HEX32), field="r", required=True),
    ),
)

PROOF = shapes.Object(
    cls=messages.Proof,
    properties=(
        shapes.Property(
            "amount", shapes.Integer(1, 18446744073709551615), field="amount", required=True
        ),
        shapes.Property("id", shapes.String(values.KEYSET_ID), field="keyset_id", required=True),
        shapes.Property("secret", shapes.String(values.NAME), field="secret", required=True),
        shapes.Property("C", shapes.String(values.CURVE_POINT), field="signature", required=True),
        shapes.Property(
            "witness",
            shapes.Choice((shapes.String(values.ANY_TEXT), shapes.Plain("null"))),
            field="witness",
        ),
        shapes.Property("dleq", shapes.Choice((DLEQ, shapes.Plain("null"))), field="dleq"),
        shapes.Property(
            "p2pk_e",
            shapes.Choice((shapes.String(values.CURVE_POINT), shapes.Plain("null"))),
            field="p2pk_e",
        ),
    ),
)

PAYMENT = shapes.Object(
    cls=messages.Payment,
    properties=(
        shapes.Property("id", shapes.String(values.EVENT_ID), field="offer_id", required=True),
        shapes.Property(
            "memo",
            shapes.Choice((shapes.String(values.ANY_TEXT), shapes.Plain("null"))),
            field="memo",
            always=True,
        ),
        shapes.Property("mint", shapes.String(values.NORMAL_MINT_URL), field="mint", required=True),
        shapes.Property("unit", shapes.Constant('"sat"'), required=True),
        shapes.Property("proofs", shapes.Array(PROOF, min_items=1), field="proofs", required=True),
    ),
)

REVIEW_SUBJECT = shapes.Object(
    cls=messages.ReviewSubject,
    closed=True,
    properties=(
        shapes.Property("offer", shapes.String(values.EVENT_ID), field="offer", required=True),
        shapes.Property("event", shapes.String(values.EVENT_ID), field="event", required=True),
        shapes.Property(
            "kind",
            shapes.Choice(
                (shapes.Integer(3401, 3401), shapes.Integer(3403, 3403), shapes.Integer(3412, 3412))
            ),
            field="kind",
            required=True,
        ),
        shapes.Property(
            "commit",
            shapes.Choice((shapes.String(values.OBJECT_ID), shapes.Plain("null"))),
            field="commit",
            required=True,
        ),
    ),
    cases=(
        shapes.ObjectCase(
            "Only a result has a commit.",
            when=shapes.Object(
                properties=(
                    shapes.Property(
                        "kind",
                        shapes.Choice((shapes.Integer(3401, 3401), shapes.Integer(3412, 3412))),
                        required=True,
                    ),
                )
            ),
            then=shapes.Object(properties=(shapes.Property("commit", shapes.Plain("null")),)),
        ),
    ),
)

REVIEW_RESULT = shapes.Object(
    cls=messages.ReviewResult,
    closed=True,
    properties=(
        shapes.Property(
            "classifier", shapes.String(values.NAME), field="classifier", required=True
        ),
        shapes.Property("version", shapes.String(values.NAME), field="version", required=True),
        shapes.Property("label", shapes.String(values.NAME), field="label", required=True),
        shapes.Property(
            "probabilities", shapes.Map(shapes.Number()), field="probabilities", required=True
        ),
    ),
    cases=(
        shapes.ObjectCase(
            "Execution safety has the labels safe and unsafe, and no other.",
            when=shapes.Object(
                properties=(
                    shapes.Property(
                        "classifier", shapes.Constant('"execution-safety"'), required=True
                    ),
                )
            ),
            then=shapes.Object(
                properties=(
                    shapes.Property("version", shapes.Constant('"1"')),
                    shapes.Property("label", shapes.String(values.LABEL)),
                    shapes.Property(
                        "probabilities",
                        shapes.Object(
                            closed=True,
                            properties=(
                                shapes.Property(
                                    "safe", shapes.Number(minimum=0.0, maximum=1.0), required=True
                                ),
                                shapes.Property(
                                    "unsafe", shapes.Number(minimum=0.0, maximum=1.0), required=True
                                ),
                            ),
                        ),
                    ),
                )
            ),
        ),
    ),
)

REVIEW_REPORT = shapes.Object(
    cls=messages.ReviewReport,
    closed=True,
    properties=(
        shapes.Property("schema", shapes.Constant("1"), required=True),
        shapes.Property("subject", REVIEW_SUBJECT, field="subject", required=True),
        shapes.Property(
            "input_sha256", shapes.String(values.SHA256), field="input_sha256", required=True
        ),
        shapes.Property("status", shapes.String(values.STATUS_2), field="status", required=True),
        shapes.Property("results", shapes.Array(REVIEW_RESULT), field="results", required=True),
        shapes.Property(
            "error_code",
            shapes.Choice((shapes.String(values.ERROR_CODE), shapes.Plain("null"))),
            field="error_code",
            required=True,
        ),
    ),
    cases=(
        shapes.ObjectCase(
            "A review has either results or an error code.",
            when=shapes.Object(
                properties=(shapes.Property("status", shapes.Constant('"error"'), required=True),)
            ),
            then=shapes.Object(
                properties=(
                    shapes.Property("results", shapes.Array(shapes.Plain("any"), max_items=0)),
                    shapes.Property("error_code", shapes.String(values.ANY_TEXT)),
                )
            ),
            otherwise=shapes.Object(
                properties=(shapes.Property("error_code", shapes.Plain("null")),)
            ),
        ),
    ),
)

LOT_SIDE = shapes.Object(
    cls=messages.LotSide,
    closed=True,
    properties=(
        shapes.Property(
            "mint_url", shapes.String(values.CANONICAL_MINT), field="mint_url", required=True
        ),
        shapes.Property("net", shapes.Integer(1, 1000000), field="net", required=True),
        shapes.Property("unit", shapes.Constant('"sat"'), required=True),
    ),
)

LOT_TERMS = shapes.Object(
    cls=messages.LotTerms,
    closed=True,
    properties=(
        shapes.Property(
            "deadline_policy",
            shapes.Constant('{"long_seconds":3600,"min_gap_seconds":2700,"short_seconds":900}'),
            required=True,
        ),
        shapes.Property(
            "expires_at", shapes.Integer(0, 18446744073709551615), field="expires_at", required=True
        ),
        shapes.Property("fee_policy", shapes.Constant('"sender-funds-net-v1"'), required=True),
        shapes.Property("give", LOT_SIDE, field="give", required=True),
        shapes.Property(
            "maker_trade_pubkey", shapes.String(values.PUBKEY), field="maker", required=True
        ),
        shapes.Property("trade_v", shapes.Constant("1"), required=True),
        shapes.Property("want", LOT_SIDE, field="want", required=True),
    ),
)

SIGNED_LOT = shapes.Object(
    cls=messages.SignedLot,
    closed=True,
    properties=(
        shapes.Property("id", shapes.String(values.EVENT_ID), field="id", required=True),
        shapes.Property("pubkey", shapes.String(values.PUBKEY), field="pubkey", required=True),
        shapes.Property(
            "created_at", shapes.Integer(0, 9007199254740991), field="created_at", required=True
        ),
        shapes.Property("kind", shapes.Constant("3410"), required=True),
        shapes.Property(
            "tags",
            shapes.Array(shapes.Array(shapes.String(values.ANY_TEXT), min_items=1)),
            field="tags",
            required=True,
        ),
        shapes.Property("content", shapes.String(values.ANY_TEXT), field="content", required=True),
        shapes.Property("sig", shapes.String(values.SIGNATURE), field="sig", required=True),
    ),
)

LOT_REVISION = shapes.Object(
    cls=messages.LotRevision,
    closed=True,
    properties=(
        shapes.Property("trade_v", shapes.Constant("1"), required=True),
        shapes.Property("lot_id", shapes.String(values.EVENT_ID), field="lot_id", required=True),
        shapes.Property("seq", shapes.Integer(1, 256), field="seq", required=True),
        shapes.Property("prev", shapes.String(values.EVENT_ID), field="prev", required=True),
        shapes.Property("status", shapes.String(values.STATUS_3), field="status", required=True),
        shapes.Property("lot", SIGNED_LOT, field="lot"),
    ),
    cases=(
        shapes.ObjectCase(
            "Only a sold lot is repeated in its status.",
            when=shapes.Object(
                properties=(
                    shapes.Property("status", shapes.String(values.STATUS_4), required=True),
                )
            ),
            then=shapes.Object(properties=(shapes.Property("lot", shapes.Plain("never")),)),
        ),
    ),
)

DISPATCH = shapes.Object(
    cls=messages.Dispatch,
    closed=True,
    properties=(
        shapes.Property("agent", shapes.String(values.NAME), field="agent"),
        shapes.Property("harness_family", shapes.String(values.FAMILY), field="harness_family"),
        shapes.Property("harness_model", shapes.String(values.NAME), field="harness_model"),
        shapes.Property(
            "capabilities",
            shapes.Array(shapes.String(values.CAPABILITY), min_items=1, ascending=True),
            field="capabilities",
        ),
    ),
)

ATTACHMENT = shapes.Object(
    cls=messages.Attachment,
    closed=True,
    properties=(
        shapes.Property("repo_id", shapes.String(values.HEX32), field="repo_id", required=True),
        shapes.Property(
            "commit_oid", shapes.String(values.GIT_SHA1), field="commit_oid", required=True
        ),
        shapes.Property("path", shapes.String(values.ATTACHMENT_PATH), field="path", required=True),
        shapes.Property(
            "size_bytes", shapes.Integer(0, 104857600), field="size_bytes", required=True
        ),
        shapes.Property("sha256", shapes.String(values.SHA256), field="sha256", required=True),
    ),
)

TASK_CONTRIBUTION = shapes.Object(
    cls=messages.TaskContribution,
    closed=True,
    properties=(
        shapes.Property(
            "target_owner_pubkey", shapes.String(values.PUBKEY), field="owner", required=True
        ),
        shapes.Property(
            "target_clone_url", shapes.String(values.HTTPS_URL), field="clone_url", required=True
        ),
        shapes.Property(
            "base_branch", shapes.String(values.GIT_REF), field="base_branch", required=True
        ),
        shapes.Property(
            "base_oid", shapes.String(values.GIT_SHA1), field="base_oid", required=True
        ),
        shapes.Property("accepts", shapes.Constant('["fork"]'), required=True),
        shapes.Property("input", ATTACHMENT, field="input"),
    ),
)

PUBLIC_TASK = shapes.Object(
    cls=messages.PublicTask,
    closed=True,
    properties=(
        shapes.Property("schema", shapes.Constant('"maxplayer.public-task.v2"'), required=True),
        shapes.Property("text", shapes.String(values.TITLE), field="text", required=True),
        shapes.Property(
            "requested_output", shapes.String(values.NAME), field="requested_output", required=True
        ),
        shapes.Property("dispatch", DISPATCH, field="dispatch", required=True),
        shapes.Property("contribution", TASK_CONTRIBUTION, field="contribution"),
    ),
    cases=(
        shapes.ObjectCase(
            "A public task has no input file.",
            when=shapes.Object(
                properties=(
                    shapes.Property("contribution", shapes.Object(properties=()), required=True),
                )
            ),
            then=shapes.Object(
                properties=(
                    shapes.Property(
                        "contribution",
                        shapes.Object(
                            properties=(shapes.Property("input", shapes.Plain("never")),)
                        ),
                    ),
                )
            ),
        ),
    ),
)

CONTENT_ENVELOPE = shapes.Object(
    closed=True,
    max_bytes=23552,
    properties=(
        shapes.Property(
            "schema", shapes.Constant('"maxplayer.content-envelope.v2"'), required=True
        ),
        shapes.Property("nonce", shapes.String(values.HEX32), required=True),
        shapes.Property("body_b64", shapes.String(values.BODY_B64), required=True),
    ),
)

CONTENT_BODY = shapes.Object(
    cls=messages.ContentBody,
    closed=True,
    max_bytes=16384,
    properties=(
        shapes.Property("schema", shapes.Constant('"maxplayer.content.v2"'), required=True),
        shapes.Property("job_id", shapes.String(values.HEX32), field="job", required=True),
        shapes.Property(
            "offer_id",
            shapes.Choice((shapes.String(values.EVENT_ID), shapes.Plain("null"))),
            field="offer_id",
            required=True,
        ),
        shapes.Property(
            "award_id",
            shapes.Choice((shapes.String(values.EVENT_ID), shapes.Plain("null"))),
            field="award_id",
            required=True,
        ),
        shapes.Property(
            "message_id", shapes.String(values.HEX32), field="message_id", required=True
        ),
        shapes.Property("type", shapes.String(values.NAME), field="type", required=True),
        shapes.Property(
            "revision", shapes.Integer(0, 18446744073709551615), field="revision", required=True
        ),
        shapes.Property(
            "supersedes",
            shapes.Choice((shapes.String(values.HEX32), shapes.Plain("null"))),
            field="supersedes",
            required=True,
        ),
        shapes.Property("author", shapes.String(values.PUBKEY), field="author", required=True),
        shapes.Property(
            "recipients",
            shapes.Array(shapes.String(values.PUBKEY), min_items=1, max_items=3, ascending=True),
            field="recipients",
            required=True,
        ),
        shapes.Property("text", shapes.String(values.ANY_TEXT), field="text", required=True),
        shapes.Property("requested_output", shapes.String(values.NAME), field="requested_output"),
        shapes.Property("dispatch", DISPATCH, field="dispatch"),
        shapes.Property(
            "attachments", shapes.Array(ATTACHMENT), field="attachments", required=True
        ),
        shapes.Property("contribution", TASK_CONTRIBUTION, field="contribution"),
    ),
    cases=(
        shapes.ObjectCase(
            "A task has text, an output and a dispatch, and comes before the "
            "offer. No other body has an output or a contribution.",
            when=shapes.Object(
                properties=(shapes.Property("type", shapes.Constant('"task"'), required=True),)
            ),
            then=shapes.Object(
                properties=(
                    shapes.Property("offer_id", shapes.Plain("null")),
                    shapes.Property("award_id", shapes.Plain("null")),
                    shapes.Property("revision", shapes.Constant("0")),
                    shapes.Property("text", shapes.String(values.TITLE)),
                    shapes.Property("requested_output", shapes.Plain("any"), required=True),
                    shapes.Property("dispatch", shapes.Plain("any"), required=True),
                )
            ),
            otherwise=shapes.Object(
                properties=(
                    shapes.Property("offer_id", shapes.String(values.EVENT_ID)),
                    shapes.Property("requested_output", shapes.Plain("never")),
                    shapes.Property("contribution", shapes.Plain("never")),
                )
            ),
        ),
        shapes.ObjectCase(
            "The details of a claim are a dispatch and nothing else.",
            when=shapes.Object(
                properties=(
                    shapes.Property("type", shapes.Constant('"claim_details"'), required=True),
                )
            ),
            then=shapes.Object(
                properties=(
                    shapes.Property("award_id", shapes.Plain("null")),
                    shapes.Property("text", shapes.Constant('""')),
                    shapes.Property("attachments", shapes.Array(shapes.Plain("any"), max_items=0)),
                    shapes.Property("dispatch", shapes.Plain("any"), required=True),
                )
            ),
        ),
        shapes.ObjectCase(
            "Only a task and the details of a claim have a dispatch.",
            when=shapes.Object(
                properties=(shapes.Property("type", shapes.String(values.TYPE), required=True),)
            ),
            otherwise=shapes.Object(
                properties=(shapes.Property("dispatch", shapes.Plain("never")),)
            ),
        ),
        shapes.ObjectCase(
            "This type of body comes after the award, and names it.",
            when=shapes.Object(
                properties=(shapes.Property("type", shapes.String(values.TYPE_2), required=True),)
            ),
            then=shapes.Object(
                properties=(shapes.Property("award_id", shapes.String(values.EVENT_ID)),)
            ),
        ),
        shapes.ObjectCase(
            "A body supersedes another exactly when it is a revision.",
            when=shapes.Object(
                properties=(shapes.Property("revision", shapes.Constant("0"), required=True),)
            ),
            then=shapes.Object(properties=(shapes.Property("supersedes", shapes.Plain("null")),)),
            otherwise=shapes.Object(
                properties=(shapes.Property("supersedes", shapes.String(values.HEX32)),)
            ),
        ),
    ),
)

REQUEST_TRANSPORT = shapes.Object(
    closed=True,
    properties=(
        shapes.Property("t", shapes.Constant('"nostr"'), required=True),
        shapes.Property("a", shapes.String(values.NAME), required=True),
        shapes.Property("g", shapes.Constant('[["n","17"]]'), required=True),
    ),
)

PAYMENT_REQUEST = shapes.Object(
    closed=True,
    properties=(
        shapes.Property("i", shapes.String(values.EVENT_ID), required=True),
        shapes.Property("a", shapes.Integer(0, 18446744073709551615), required=True),
        shapes.Property("u", shapes.Constant('"sat"'), required=True),
        shapes.Property("s", shapes.Constant("true"), required=True),
        shapes.Property(
            "m",
            shapes.Array(shapes.String(values.PRIVATE_MINT), min_items=1, max_items=32),
            required=True,
        ),
        shapes.Property("d", shapes.Plain("null"), always=True),
        shapes.Property(
            "t", shapes.Array(REQUEST_TRANSPORT, min_items=1, max_items=1), required=True
        ),
        shapes.Property("nut10", shapes.Plain("null")),
    ),
)
