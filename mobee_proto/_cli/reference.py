"""The `schema` and `explain` commands."""

import json

import click

from .._output.explain import Explainer
from .._output.terminal import Style
from .._schema.published import message_schema, shipped_wire
from .options import PROFILE, CannotRun, profile_option, show


@click.command()
@click.argument("profile", type=PROFILE, metavar="PROFILE")
@click.argument("message")
@click.option(
    "--annotations", is_flag=True, help="Keep the x- keywords, such as each value's field name."
)
def schema(profile: str, message: str, annotations: bool) -> None:
    """Print one self-contained JSON Schema for a message, at the reader level.

    MESSAGE is a name such as offer or award, or payment for the payload of a gift wrap.
    """
    try:
        show([json.dumps(message_schema(profile, message, annotations), indent=2)])
    except LookupError as error:
        raise CannotRun(str(error)) from None


@click.command()
@click.argument("topic", required=False, metavar="[RULE|KIND|MESSAGE|PROFILE|REQUIREMENT]")
@profile_option("Speak of this profile alone.")
def explain(topic: str | None, profile: str | None) -> None:
    """Explain a rule, kind, message, profile or requirement, or list the profiles and rules."""
    explainer = Explainer(shipped_wire(), Style.detect(), profile)
    try:
        show(explainer.index() if topic is None else explainer.explain(topic))
    except LookupError as error:
        raise CannotRun(str(error)) from None
