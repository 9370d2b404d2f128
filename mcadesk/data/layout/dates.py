"""Dates, written as text or counted from a statistical package's origin, as ISO text."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from mcadesk.data.vocabulary import phrases

_CLOCK = r"\d\d?(?::\d\d(?::\d\d(?:[.,]\d+)?)?|\.\d\d\.\d\d|h\d\d)"
# Each locale has its own words for morning and afternoon, before or after the clock: “p. m.”, “nachm.”, “오후”.
_TIME = rf"\.?(?:,?[ T]+(?P<time>\D{{0,5}}{_CLOCK}[^\d+-]{{0,16}}(?:[-+][\d:]+)?))?"
_MONTH = r"(?P<month>[^\x00-@\[-`{-\xbf]{3,12})\.?"
"""Letters of any alphabet. The patterns are otherwise ASCII, so that only plain digits count."""
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_SPELLINGS = [
    re.compile(_WEEKDAY + spelling + _TIME, re.IGNORECASE | re.ASCII)
    for spelling in (
        r"(?P<year>\d{4})[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<day>\d\d?)",
        r"(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?(?P<year>\d{4})",
        r"(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<year>\d\d)",
        r"(?P<first>\d\d)-(?P<second>\d\d)-(?P<year>\d\d)",
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
        rf"(?P<day>\d\d?)[-. ]*(?:de )?{_MONTH}[-, ]*(?:de )?(?P<year>\d{{4}}|\d\d)",
        rf"{_MONTH} (?P<day>\d\d?),? (?P<year>\d{{4}})",
    )
]
_SPSS_DAYS = re.compile(r"([AEJS]?DATE|QYR|MOYR|WKYR|DATETIME|YMDHMS)[\d.]*")
_SAS_DAYS = re.compile(r"(DATE|(DDMMYY|MMDDYY|YYMMDD)[BCDNPS]?|MONYY|WEEKDAT[EX]|WORDDAT[EX]|(IS|[BE])8601DA)[\d.]*")
_SAS_SECONDS = re.compile(r"(DATETIME|DATEAMPM|(IS|[BE])8601DT)[\d.]*")
_SPSS_ORIGIN, _SAS_ORIGIN = datetime(1582, 10, 14), datetime(1960, 1, 1)


def iso_text(moment: date | time | timedelta) -> str:
    if isinstance(moment, datetime):
        return moment.date().isoformat() if moment.time() == time() else moment.isoformat(" ")
    return str(moment)


def _match(text: str) -> dict[str, str] | None:
    """With the month as a number."""
    parts = next((found.groupdict() for spelling in _SPELLINGS if (found := spelling.fullmatch(text))), None)
    if not parts or parts.get("month", "1").isdigit():
        return parts
    months = {match.number for match in phrases("months").matches(parts["month"])}
    return parts | {"month": f"{months.pop():.0f}"} if len(months) == 1 else None


def is_date(value: object) -> bool:
    return isinstance(value, str) and _match(value) is not None


def written_dates(texts: Sequence[str]) -> tuple[list[str], bool] | None:
    """The texts as ISO dates, and whether day before month was assumed without proof. None if one is no date."""
    readings = []
    for day_first in (True, False):
        dates = []
        for text in texts:
            if (iso := _written_date(text, day_first)) is None:
                break
            dates.append(iso)
        else:
            readings.append(dates)
            if texts[0][:4].isdigit():
                break
    return (readings[0], readings[0] != readings[-1]) if readings else None


def _written_date(text: str, day_first: bool) -> str | None:
    if (parts := _match(text)) is None:
        return None
    if "first" in parts:
        parts["day"], parts["month"] = (parts["first"], parts["second"])[:: 1 if day_first else -1]
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    try:
        return f"{date(year, int(parts['month']), int(parts['day']))} {parts['time'] or ''}".strip()
    except ValueError:
        return None


def calendar(file_format: str, display_format: str) -> tuple[datetime, float] | None:
    """The origin and the seconds in one unit, if a variable's display format says that it holds dates."""
    if file_format in ("sav", "por"):
        return (_SPSS_ORIGIN, 1.0) if _SPSS_DAYS.fullmatch(display_format) else None
    if file_format == "dta":
        found = re.match(r"%-?(t[cC]|t?d)", display_format)
        return (_SAS_ORIGIN, 86400.0 if found[1].endswith("d") else 0.001) if found else None
    if _SAS_SECONDS.fullmatch(display_format):
        return _SAS_ORIGIN, 1.0
    return (_SAS_ORIGIN, 86400.0) if _SAS_DAYS.fullmatch(display_format) else None


def counted_date(count: float, origin: datetime, unit: float) -> str:
    try:
        return iso_text(origin + timedelta(seconds=count * unit))
    except OverflowError:
        return f"{count * unit / 86400:.15g} days from {origin.date()}"
