"""Full dates as they are spelt, those in citations and those that no calendar has included."""

import datetime
import re
from typing import NamedTuple

from ml.facts.citations import MONTHS

_DOTTED = r"\d{1,2}\. ?(?:\d\d\. ?(?:\d{4,5}|\d\d)|\d\.(?:19|20)\d\d)"
_SLASHED = r"[0-3]\d[/-](?:0\d|1[0-2])[/-](?:19|20)\d\d"
_DATE = re.compile(
    rf"(?<![\d/])(?<!ФИО)(?!00\.00\.00)(?:(?<!\d[.,-])(?P<figures>{_DOTTED}|{_SLASHED})(?![.,:/-]?\d)"
    rf"|(?<!\d[.,])(?:[«\"“] ?)?(?P<day>\d{{1,2}}) ?[»\"”]?\s*(?P<month>{'|'.join(MONTHS)})"
    r"\s*(?P<year>\d{4,5})(?!\d))(?P<word>\s?(?:года\b|г\b\.?))?",
    re.IGNORECASE,
)
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ]00:00(?::00)?)?")


class WrittenDate(NamedTuple):
    start: int
    end: int  # after «года» or «г.»
    day: int
    month: int
    year: int
    in_words: bool
    year_end: int

    @property
    def span(self) -> tuple[int, int]:
        """What `write_date` stands in for: with «года» in words, without it in figures."""
        return self.start, self.end if self.in_words else self.year_end

    @property
    def value(self) -> datetime.date | None:
        try:
            return datetime.date(self.year, self.month, self.day)
        except ValueError:
            return None


def find_dates(text: str) -> list[WrittenDate]:
    dates = []
    for match in _DATE.finditer(text):
        if match["day"]:
            day, month, year = int(match["day"]), MONTHS.index(match["month"].lower()) + 1, int(match["year"])
        else:
            *_, short_year = figures = re.findall(r"\d+", match["figures"])
            day, month, year = map(int, figures)
            if len(short_year) == 2:
                if not (match["word"] or text.endswith("от ", 0, match.start())):
                    continue  # likelier the number of a clause
                year += 2000 if year < 50 else 1900
        year_end = match.end() - len(match["word"] or "")
        dates.append(WrittenDate(*match.span(), day, month, year, bool(match["day"]), year_end))
    return dates


def parse_date(text: str) -> datetime.date | None:
    """The date that the whole of `text` names: 05.03.2027, 5 марта 2027 года or 2027-03-05."""
    text = " ".join(text.split())
    if iso := _ISO.fullmatch(text):
        text = f"{iso[3]}.{iso[2]}.{iso[1]}"
    # With slashes, the month may have been put first.
    dates = [] if "/" in text else find_dates(text + " г." * text[-1:].isdigit())
    return dates[0].value if dates and dates[0].start == 0 and dates[0].end >= len(text) else None


def write_date(date: datetime.date, in_words: bool = True) -> str:
    if in_words:
        return f"{date.day} {MONTHS[date.month - 1]} {date.year} года"
    return f"{date.day:02}.{date.month:02}.{date.year}"
