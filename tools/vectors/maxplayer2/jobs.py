"""The jobs that this package starts from, and a maker of the cases about one message."""

from dataclasses import dataclass, replace

from ...drafts import SELLER, Draft
from ...sessions import PrivateTurn, Turn
from ..cases import (
    COMMIT,
    MAXPLAYER_1,
    MAXPLAYER_2,
    CaseDraft,
    Event,
    ReadCases,
    with_article,
    with_version_2,
)
from ..forms import SampleForm
from ..reading import decode_case
from ..writing import write_case

PUBLIC = Turn(commit=COMMIT)
# A private job for one seller, and a private job that is open to any.
PRIVATE = PrivateTurn(commit=COMMIT, target=SELLER)
OPEN = PrivateTurn(commit=COMMIT)
VERSION_1 = Turn(MAXPLAYER_1, commit=COMMIT)
# The two forms of version 2.
JOBS = {"public": PUBLIC, "private": PRIVATE}
OTHER_HASH = "ab" * 32


@dataclass(frozen=True)
class MessageCases:
    """Makes the cases about one message. Each title is its name, followed by `words`."""

    profile: str
    key: str  # a message, or a further form of one such as `private-offer` or `turn-accept`

    @property
    def private(self) -> bool:
        return self.key.startswith("private-")

    @property
    def message(self) -> str:
        return self.key.removeprefix("private-").removeprefix("turn-")

    def title(self, words: str) -> str:
        if self.private:
            name = f"private {self.message}"
        elif self.profile == MAXPLAYER_2:
            name = f"public {self.key}"
        else:
            name = self.key
        return f"{with_article(name)} {words}."

    def valid(
        self, name: str, words: str, cites: str, event: Event, strict: bool = False
    ) -> CaseDraft:
        read = ReadCases(self.profile, self.key, strict)
        case = read.valid(name, self.title(words), cites, event)
        expected = case.expected | {"message": self.message}
        return self._needing_version_2(replace(case, expected=expected))

    def invalid(
        self, name: str, words: str, cites: str, event: Event, rule: str, strict: bool = False
    ) -> CaseDraft:
        read = ReadCases(self.profile, self.key, strict)
        return self._needing_version_2(read.invalid(name, self.title(words), cites, event, rule))

    def second_topic(self, draft: Draft, cites: str) -> CaseDraft:
        """A case with a second t tag, which is both a repeat and another market's name."""
        topical = draft.plus(["t", "self-trade"])
        case = self.invalid("extra-topic", "with a second t tag", cites, topical, "tag.repeated")
        return replace(case, also=["tag.value"])

    def decoded(self, form: SampleForm, cites: str) -> CaseDraft:
        case = decode_case(self.profile, self.key, form, cites)
        sentence = self.title(form.words)
        title = f"The fields of {sentence[0].lower()}{sentence[1:]}"
        return self._needing_version_2(replace(case, title=title))

    def written(self, form: SampleForm, cites: str) -> CaseDraft:
        case = write_case(self.profile, self.key, form, cites)
        return self._needing_version_2(replace(case, title=self.title(form.words)))

    def _needing_version_2(self, case: CaseDraft) -> CaseDraft:
        return replace(case, profiles=with_version_2(self.profile))


def cases_for(trade: Turn, message: str) -> MessageCases:
    """The maker of cases for the message, in the form that it has in this job."""
    if isinstance(trade, PrivateTurn):
        return MessageCases(MAXPLAYER_2, f"private-{message}")
    if message == "follow-up":
        # A public job's follow-up is of version 1 (PRO-9).
        return MessageCases(MAXPLAYER_1, message)
    return MessageCases(trade.profile, message)
