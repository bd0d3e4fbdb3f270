"""Provisions as rich text."""

from html import escape

from editor.ui.translation import tr
from ml.statutes.provisions import Provision
from ml.statutes.statute import Edition, written_date


def edition_of(edition: Edition) -> str:
    if not edition.date:
        return tr("редакция не указана")
    return tr("в редакции от {date}").format(date=written_date(edition.date))


def as_html(provision: Provision, longest: int | None = None) -> str:
    """With its citation, title and edition. A longer text is cut at a word."""
    text = f"{provision.lead_in}\n{provision.text}".strip()
    if longest and len(text) > longest:
        text = text[:longest].rpartition(" ")[0] + "…"
    title = f" {escape(provision.article.title)}" * bool(provision.article.title)
    lacking = f"<br><b>{tr('Такой части или пункта в статье нет.')}</b>" * provision.stands_in
    lines = "".join(f"<p style='margin: 3px 0'>{escape(line)}</p>" for line in text.split("\n"))
    heading = f"<b>{escape(provision.citation())}.</b>{title}<br><i>{edition_of(provision.edition)}</i>"
    return f"<p>{heading}{lacking}</p>{lines}"
