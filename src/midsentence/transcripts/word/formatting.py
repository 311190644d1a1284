"""The formatting that changes what a run of text says: hiding, striking out, and the Symbol font."""

import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from midsentence.transcripts.xml_tree import local_name

Formatting = dict[str, bool]  # "vanish", "strike", "dstrike" and "symbol", where they are set

_HIDING = ("vanish", "strike", "dstrike")
_DEEPEST = 20  # styles, each based on the next
_FONT_AREA = 0xF000  # Word stores the characters of picture fonts from this private code point on
_PICTURES = re.compile("[\uf000-\uf0ff]")
# Adobe's Symbol encoding, where it differs from ASCII. The pieces of large brackets are left out.
_SYMBOL = {
    **dict(zip(b"\"$'*-@", "∀∃∋∗−≅", strict=True)),
    **dict(enumerate("ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", ord("A"))),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA0)),
    **dict(enumerate("ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xC0)),
}
_FROM_SYMBOL = {_FONT_AREA + code: _SYMBOL.get(code, chr(code) if code < 0x7F else " ") for code in range(0x20, 0x100)}
_FROM_SYMBOL |= _SYMBOL


def formatting_in(name: str, attributes: Mapping[str, str]) -> Formatting:
    """What one element of a run's properties sets."""
    if name in _HIDING:
        return {name: attribute(attributes, "val") not in ("0", "false", "off")}
    if name == "rFonts" and (font := attribute(attributes, "ascii")):
        return {"symbol": font == "Symbol"}
    return {}


def as_seen(text: str, formatting: Formatting) -> str:
    """The characters that a reader of the document takes for its text."""
    if any(formatting.get(name) for name in _HIDING):
        return ""
    return text.translate(_FROM_SYMBOL) if formatting.get("symbol") else _PICTURES.sub(" ", text)


def attribute(attributes: Mapping[str, str], name: str) -> str:
    return next((value for key, value in attributes.items() if local_name(key) == name), "")


class Styles:
    """A document's named styles."""

    def __init__(self, elements: Iterable[Element] = ()) -> None:
        self._own: dict[str, Formatting] = {}
        self._bases: dict[str, str] = {}
        for style in elements:
            name = attribute(style.attrib, "styleId")
            properties = [formatting_in(local_name(one.tag), one.attrib) for one in style.iterfind("{*}rPr/*")]
            self._own[name] = {key: value for one in properties for key, value in one.items()}
            for base in style.iterfind("{*}basedOn"):
                self._bases[name] = attribute(base.attrib, "val")

    def formatting(self, name: str) -> Formatting:
        """What a style sets, with what it takes from those that it is based on."""
        found: Formatting = {}
        for _ in range(_DEEPEST):
            if not name:
                break
            found = self._own.get(name, {}) | found
            name = self._bases.get(name, "")
        return found
