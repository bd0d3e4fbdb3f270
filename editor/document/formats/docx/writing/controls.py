"""Content controls whose text was edited. Left as they were, Word would put their old value back."""

import re
from contextlib import suppress
from difflib import SequenceMatcher

from lxml import etree

from editor.document.formats.docx.names import W
from editor.document.formats.docx.properties import child
from editor.document.formats.docx.writing.output import Output
from editor.document.formats.kept_markup import PartMarkup, fingerprint
from editor.document.formats.package import Element
from ml.refusal import Refusal

_PROPERTY_STORES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "core-properties",
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": "extended-properties",
}
_PLAIN_PATH = re.compile(r"(?:/[\w:.-]+(?:\[\d+\])?)+")  # no other kind is evaluated
_STORED_OTHERWISE = ("date", "dropDownList", "comboBox", "picture")
_STILL_THE_PROMPT = 0.6  # as like as this, a prompt has only been touched by Replace, and not filled in


def with_controls_updated(content: str, name: str, markup: PartMarkup, output: Output) -> str:
    """A filled prompt is one no more, and a bound control's new text goes into the data that it shows."""
    if ("dataBinding" not in content and "showingPlcHdr" not in content) or name not in output.file.package:
        return content
    controls = output.file.package.xml(name).iter(W + "sdt")
    as_read = {fingerprint(child(each, "sdtPr")): _text(each) for each in controls}
    root, is_changed = markup.parsed(content), False
    for control in root.iter(W + "sdt"):
        own, text = child(control, "sdtPr"), _text(control)
        was, prompt = as_read.get(fingerprint(own), text), child(own, "showingPlcHdr")
        if text == was or (
            prompt is not None and SequenceMatcher(None, was[:200], text[:200]).ratio() >= _STILL_THE_PROMPT
        ):
            continue
        binding = child(own, "dataBinding")
        is_stored = binding is not None and _store(binding, text, output)
        for each in (prompt, None if is_stored else binding):
            if each is not None:
                each.getparent().remove(each)
                is_changed = True
    return markup.texts(root) if is_changed else content


def _text(control: Element) -> str:
    return "".join(control.itertext(W + "t", with_tail=False))


def _store(binding: Element, text: str, output: Output) -> bool:
    path, store = binding.get(W + "xpath", ""), binding.get(W + "storeItemID", "").upper()
    is_plain = all(child(binding.getparent(), kind) is None for kind in _STORED_OTHERWISE)
    with suppress(Refusal, etree.XPathError):
        if is_plain and _PLAIN_PATH.fullmatch(path) and (name := _store_part(store, output)):
            prefixes = dict(re.findall(r"xmlns:(\w+)=['\"]([^'\"]+)", binding.get(W + "prefixMappings", "")))
            for node in output.part_tree(name).xpath(path, namespaces=prefixes)[:1]:
                node.text = text
                return True
    return False


def _store_part(store: str, output: Output) -> str | None:
    file = output.file
    if store in _PROPERTY_STORES:
        part = file.root.related(_PROPERTY_STORES[store])
        return part.name if part else None
    for each in file.main.relationships.values():
        if each.kind == "customXml" and each.is_part:
            described = file.package.part(each.target).related_xml("customXmlProps")
            if described is not None and store in map(str.upper, described.values()):
                return each.target
    return None
