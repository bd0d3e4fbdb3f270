"""Full dates as they are spelt, those in citations and those that no calendar has included."""

import datetime
import re
from typing import NamedTuple

from ml.russian.citations import MONTHS

_DATE = re.compile(
    r"(?<![\d/])(?<!ФИО)(?!00\.00\.00)(?:(?<!\d[.,-])(?P<d>\d{1,2})\. ?(?P<m>\d{2})\. ?(?P<y>\d{4,5}|\d{2})"
    r"(?![.,:/-]?\d)"
    rf"|(?<!\d[.,])[«\"“]? ?(?P<day>\d{{1,2}}) ?[»\"”]?\s*(?P<month>{'|'.join(MONTHS)})\s*"
    rf"(?P<year>\d{{4,5}})(?!\d))"
    r"(?P<word>\s?(?:года\b|г\b\.?))?",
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

    @property
    def value(self) -> datetime.date | None:
        try:
            return datetime.date(self.year, self.month, self.day)
        except ValueError:
            return None


def find_dates(text: str) -> list[WrittenDate]:
    dates = []
    for match in _DATE.finditer(text):
        start = match.start() + match[0].startswith(" ")
        if match["day"]:
            month = MONTHS.index(match["month"].lower()) + 1
            dates.append(WrittenDate(start, match.end(), int(match["day"]), month, int(match["year"]), True))
        elif len(match["y"]) > 2 or match["word"] or text[max(0, start - 3) : start] == "от ":
            year = int(match["y"])
            if len(match["y"]) == 2:
                year += 2000 if year < 50 else 1900
            dates.append(WrittenDate(start, match.end(), int(match["d"]), int(match["m"]), year, False))
    return dates


def parse_date(text: str) -> datetime.date | None:
    """The date that the whole of `text` names: 05.03.2027, 5 марта 2027 года or 2027-03-05."""
    text = " ".join(text.split())
    if iso := _ISO.fullmatch(text):
        text = f"{iso[3]}.{iso[2]}.{iso[1]}"
    dates = find_dates(text + " г." * text[-1:].isdigit())
    return dates[0].value if dates and dates[0].start == 0 and dates[0].end >= len(text) else None


def write_date(date: datetime.date, in_words: bool = True) -> str:
    if in_words:
        return f"{date.day} {MONTHS[date.month - 1]} {date.year} года"
    return f"{date.day:02}.{date.month:02}.{date.year}"
