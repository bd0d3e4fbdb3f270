"""Whether a saved package is whole: every part is there, and its XML differs only in how runs are cut.

This is the judge of the writer, so it shares no code with it.
"""

import io
import zipfile

from lxml import etree

_IGNORED = ("proofErr", "lastRenderedPageBreak")
_MAY_CHANGE = ("docProps/core.xml", "docProps/app.xml")
_TEXT = ("t", "delText", "instrText", "delInstrText")


def _name(element):
    return etree.QName(element).localname if isinstance(element.tag, str) else "#comment"


def _attributes(element):
    items = element.items() if isinstance(element.tag, str) else ()
    return tuple(
        sorted(
            each
            for each in items
            if ("}rsid" not in each[0] and not each[0].endswith("}space"))
            or ("wordprocessingml" in each[0] and "}rsid" not in each[0])
        )
    )


def _events(element, mapped):
    """The element as a flat list, in which a run gives each of its characters and objects with its look."""
    name = _name(element)
    if name in _IGNORED:
        return []
    if name != "#comment" and "opendocument" in element.tag:
        return _odf_events(element, mapped)
    if name == "r" and "/math" not in element.tag and "drawingml" not in element.tag:
        look = tuple(event for each in element if _name(each) == "rPr" for event in _events(each, mapped))
        content = [each for each in element if _name(each) != "rPr"]
        events = [] if content else [("empty run", look)]
        for each in content:
            if _name(each) in _TEXT and each.text:
                events += [(_name(each), letter, look) for letter in mapped(each.text)]
            elif inner := _events(each, mapped):
                events += [("in run", look), *inner]
        return events
    events = [
        (
            "open",
            name if name == "#comment" else element.tag,
            _attributes(element),
            mapped(element.text or "").strip(),
        )
    ]
    for each in element:
        events += _events(each, mapped)
    return [*events, ("close", name)]


def _odf_events(element, mapped):
    """In ODF, text stands between elements, and white space counts inside paragraphs."""
    is_in_text = any(_name(each) in ("p", "h") for each in (element, *element.iterancestors()))
    holds_blocks = any(_name(each) in ("p", "h") for each in element)

    def letters(text):
        return list(mapped(text or "") if is_in_text and not holds_blocks else (text or "").strip())

    events = [("open", element.tag, tuple(sorted(element.items()))), *letters(element.text)]
    for each in element:
        events += _events(each, mapped) + letters(each.tail)
    return [*events, ("close", _name(element))]


def parts(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def differences(original, saved, mapped=lambda text: text, events=_events):
    """Nothing when `saved`, with its text passed through `mapped`, is whole."""
    old, new = parts(original), parts(saved)
    found = [f"{name}: {'lost' if name in old else 'added'}" for name in sorted(old.keys() ^ new.keys())]
    for name in sorted(old.keys() & new.keys()):
        if old[name] == new[name] or name in _MAY_CHANGE:
            continue
        was, now = events(etree.fromstring(old[name]), str), events(etree.fromstring(new[name]), mapped)
        if was != now:
            at = next((at for at, pair in enumerate(zip(was, now, strict=False)) if pair[0] != pair[1]), -1)
            found.append(f"{name}: {was[at]} became {now[at]}")
    return found
