"""The page at `/`: a form to paste events into, and what was found in them.

`review.py` checks the events, and `page.html` lays the answer out. The page runs no script.
"""

from http import HTTPStatus

from mobee_wire._registry import PROFILES

from .._audit.banner import Banner
from .._output.html import render
from .._resources import shipped
from .._text import either, quote
from .form import Form, read_form
from .review import Review, review_of
from .workers import HttpProblem, record_batches

FORM_BYTES = 8 << 20
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'"
_MAX_EVENTS = 1000
_MAX_KEPT_LENGTH = 1_500_000  # A browser takes many seconds to show a longer paste again.
_EXAMPLES = {
    "duplicate-award": "a duplicate award",
    "legacy-pair": "a legacy pair",
    "broken": "broken events",
    "session": "a session",
    "trade": "a healthy trade",
}


def initial(example: str | None) -> tuple[int, str]:
    """The status and the page for a GET: the empty form, or the answer for an example."""
    if example is None:
        return HTTPStatus.OK, _page(Form())
    if example not in _EXAMPLES:
        raise HttpProblem(404, f"There is no example {quote(example)}.")
    events = (shipped("examples") / f"{example}.jsonl").read_text(encoding="utf-8")
    return _answer(Form(events))


def submitted(body: bytes) -> tuple[int, str]:
    """The status and the page for a POST of the form."""
    return _answer(read_form(body))


def refusal(status: int, detail: str, path: str, has_paste: bool) -> str:
    """The page for a request to this path that failed before its form was read."""
    words = HTTPStatus(status).phrase
    if has_paste:
        words = "Nothing was checked"
        detail += " The browser's Back button should have your paste."
    # A relative link still works behind a proxy that serves the page under a longer path.
    home = "../" * (path.count("/") - 1) or "./"
    return _page(Form(), Banner("warning", words, detail), home=home)


def _answer(form: Form) -> tuple[int, str]:
    try:
        review = _review(form)
    except HttpProblem as problem:
        return problem.status, _page(form, Banner("warning", "Nothing was checked", problem.detail))
    return HTTPStatus.OK, _page(form, review.banner, review)


def _review(form: Form) -> Review:
    if form.profile is not None and form.profile not in PROFILES:
        raise HttpProblem(400, f"Expected the profile {either(PROFILES)}: {quote(form.profile)}.")
    batches = record_batches(form.events.encode(), _MAX_EVENTS)
    records = [record for batch in batches for record in batch]
    if not records:
        raise HttpProblem(400, "There are no events in the text.")
    return review_of(records, form.profile, form.strict)


def _page(
    form: Form, banner: Banner | None = None, review: Review | None = None, home: str = "./"
) -> str:
    is_too_long = len(form.events) > _MAX_KEPT_LENGTH
    return render(
        "_service/page.html",
        form=form._replace(events="") if is_too_long else form,
        dropped=is_too_long,
        banner=banner,
        review=review,
        home=home,
        profiles=list(PROFILES),
        examples=_EXAMPLES,
    )
