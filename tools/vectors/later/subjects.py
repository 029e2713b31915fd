"""The jobs that the later cases start from, and the cases about one form of one message."""

from dataclasses import dataclass, replace

from ...drafts import SELLER, Draft
from ...sessions import PrivateTurn, Turn
from ..cases import COMMIT, RENAMED, SECOND, Case, Event, Reading, needs
from ..forms import Form, a
from ..reading import decoding
from ..writing import writing

PUBLIC = Turn(commit=COMMIT)
PRIVATE = PrivateTurn(commit=COMMIT, target=SELLER)
OPEN = PrivateTurn(commit=COMMIT)
EARLIER = Turn(RENAMED, commit=COMMIT)
JOBS = {"public": PUBLIC, "private": PRIVATE}
OTHER_HASH = "ab" * 32


@dataclass(frozen=True)
class Subject:
    """`key` names a message, or a further form of one such as `private-offer`."""

    profile: str
    key: str

    @property
    def private(self) -> bool:
        return self.key.startswith("private-")

    @property
    def message(self) -> str:
        return self.key.removeprefix("private-").removeprefix("turn-")

    def title(self, words: str) -> str:
        public = self.profile == SECOND and not self.private
        name = f"public {self.key}" if public else self.key.replace("private-", "private ")
        return f"{a(name)} {words}."

    def good(self, name: str, words: str, cites: str, event: Event, strict: bool = False) -> Case:
        case = Reading(self.profile, self.key, strict).good(name, self.title(words), cites, event)
        return self._later(replace(case, expected=case.expected | {"message": self.message}))

    def bad(
        self, name: str, words: str, cites: str, event: Event, rule: str, strict: bool = False
    ) -> Case:
        read = Reading(self.profile, self.key, strict)
        return self._later(read.bad(name, self.title(words), cites, event, rule))

    def second_topic(self, draft: Draft, cites: str) -> Case:
        """Version 1 takes this tag. Here it is both a repeat and another market's name."""
        topical = draft.plus(["t", "self-trade"])
        case = self.bad("extra-topic", "with a second t tag", cites, topical, "tag.repeated")
        return replace(case, also=["tag.value"])

    def decoded(self, form: Form, cites: str) -> Case:
        case = decoding(self.profile, self.key, form, cites)
        title = f"The fields of a{self.title(form.words)[1:]}"
        return self._later(replace(case, title=title))

    def written(self, form: Form, cites: str) -> Case:
        case = writing(self.profile, self.key, form, cites)
        return self._later(replace(case, title=self.title(form.words)))

    def _later(self, case: Case) -> Case:
        return replace(case, profiles=needs(self.profile))


def subject(t: Turn, message: str) -> Subject:
    """The form that this message has in this job."""
    if isinstance(t, PrivateTurn):
        return Subject(SECOND, f"private-{message}")
    return Subject(RENAMED if message == "follow-up" else t.profile, message)
