"""Defines the conformance vectors, which `make generate` writes to `conformance/vectors/`.

A vector is one case: an operation, its input, and the output that an implementation must give.
Most start from a healthy trade (`tools/trades.py`, `tools/sessions.py`), change one thing in one
of its unsigned events, and state the verdict:

    draft = sample_trade().offer.put(["amount", "21", "msat"])
    read = ReadCases(MOBEE_0, "offer")
    yield read.invalid("unit-msat", "An amount in msat.", "VAL-1", draft, "tag.value")

`files.py` calls the `cases()` of each module that it lists, signs the drafts, and puts each case in
the file that its id names. Each expected value is spelled out here, or follows from how its case is
built. Nothing in this package reads the schemas or uses mobee_proto, so the vectors are a witness
against both.

To add a vector, yield it from the module for its subject, and run `make generate`:

    A valid form of a message       forms.py; it is then read, decoded, written and spoilt
    A wrong value for a tag         WRONG_VALUES in tag_faults.py
    Another verdict on one event    reading.py, or strict.py at the writer level
    The audit of a job              a Scenario in traces.py, settlements.py or award_accept.py
    JSON, ids and signatures        envelope.py
    Another operation               profiles.py, writing.py, hashes.py, payment.py, delivery.py
                                    or registry.py
    Version 2, or a session         maxplayer2/

`cases.py`, `scenarios.py` and `refitting.py` hold what these modules build their cases with.
"""
