"""What the audit's report and the service's page share."""

from html import escape
from pathlib import Path

from .._findings import Finding
from .._schema.requirements import requirements
from .._text import printable


def text(value: object) -> str:
    """Every value on a page goes through here."""
    return escape(printable(str(value)))


def stylesheet(module: str) -> str:
    """The common style, then the one that lies beside this module's file."""
    paths = (Path(each).with_suffix(".css") for each in (__file__, module))
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def finding_block(finding: Finding, aside: str = "") -> str:
    """`aside` is HTML."""
    title = f"<b>{finding.severity} {text(finding.rule)}</b>"
    cited = requirements().get(finding.requirement or "")
    wording = " ".join(cited.blocks[0].split()) if cited else ""
    cite = f'<abbr title="{cited.place}: {text(wording)}">{cited.id}</abbr>' if cited else ""
    return f"""<p class="finding {finding.severity}">{title}
<span class="quiet">{cite} {aside}</span><br>{text(finding.message)}</p>"""
