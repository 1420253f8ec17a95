"""Repairs to single characters. NFKC is no substitute: it turns 2030¹ into 20301."""

import re
import unicodedata
from itertools import chain

# Radicals that fonts give for the ordinary characters they look like, and NFKC leaves alone.
_LOOK_ALIKES = (
    "⺁厂⺂乛⺃乚⺄乙⺅亻⺆冂⺇几⺈刀⺉刂⺊卜⺋㔾⺌小⺍小⺎兀⺏尣⺐尢⺒巳⺓幺⺔彑⺕彐⺖忄⺗心⺘扌⺙攵⺛旡⺜日⺝月"
    "⺞歺⺟母⺠民⺡氵⺢氺⺣灬⺤爫⺥爫⺦丬⺧牛⺨犭⺩王⺪疋⺫罒⺬示⺭礻⺮竹⺯糹⺰纟⺱罓⺲罒⺳罓⺴罓⺵网⺶羊⺷羊⺸羊"
    "⺹耂⺺肀⺻聿⺼肉⺽臼⺾艹⺿艹⻀艹⻁虎⻂衤⻃覀⻄西⻅见⻆角⻇角⻈讠⻉贝⻊足⻋车⻌辶⻍辶⻎辶⻏阝⻐钅⻑長⻒镸⻓长"
    "⻔门⻕阜⻖阝⻗雨⻘青⻙韦⻚页⻛风⻜飞⻝食⻞食⻟飠⻠饣⻡首⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿"
    "⻯竜⻰龙⻱龜⻲亀⻳龟"
)
_COMPATIBLE = chain(
    range(0xFB00, 0xFB07),  # ligatures
    range(0x2F00, 0x2FD6),  # Kangxi radicals
    range(0xF900, 0xFADA),  # second codes of Chinese characters
    range(0x2080, 0x208A),  # subscript digits
    range(0x2090, 0x209D),  # subscript letters
    (0x33A1, 0x33A2, 0x33A5),  # m2, km2 and m3 as one character
)
_CONTROLS = chain(range(0x09), range(0x0E, 0x1C), range(0x7F, 0x85), range(0x86, 0xA0))
_INVISIBLE = chain(
    (0xAD, 0x34F, 0x61C, 0x180E, 0xFEFF, 0xFFFC, 0xFFFE, 0xFFFF),
    range(0x200B, 0x2010),
    range(0x202A, 0x202F),
    range(0x2060, 0x2070),
    range(0xFE00, 0xFE10),
)
_SPACES = chain(range(0x1C, 0x20), range(0x2000, 0x200B), (0x85, 0xA0, 0x202F, 0x205F))

# For str.translate. Superscripts are not in it, since their repair depends on what they follow.
REPAIRS: dict[int, str | None] = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in _COMPATIBLE},
    **dict(zip(map(ord, _LOOK_ALIKES[::2]), _LOOK_ALIKES[1::2], strict=True)),
    **dict.fromkeys(chain(_CONTROLS, _INVISIBLE)),
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
    **dict.fromkeys((0x2010, 0x2011), "-"),
}

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾"
_LOWERED = str.maketrans(SUPERSCRIPTS, "0123456789+-()")
_NEEDS_REPAIR = re.compile(f"[{re.escape(''.join(map(chr, sorted(REPAIRS))))}]")
_RAISED_RUN = re.compile(f"( ?)([{SUPERSCRIPTS}]+(?:[,˒][{SUPERSCRIPTS}]+)*)")
_LENGTH_UNIT = re.compile(r"(?:(?<![^\W\d])(?:[kcdhmMNS]?m|M|Mm|KM|ft|yd|mi)|[米尺])$|[一-鿿]m$")
_GAS = re.compile(r"(?:CO|SO|NO|(?<![A-Za-z])[NH])$")
_POWER_OF_TEN = re.compile(r"(?:[×*·(（]|(?<![A-Za-z])x) ?10$")
_BARE_TEN = re.compile(r"(?:^|\s)10$")
_SCALED_UNIT = re.compile(
    r" ?(?:m[3³]|㎥|cubic|k?t|tCO[2₂]e?|(?:metric )?ton(?:ne)?s?|kg|[kMG]Wh|[MGT]J|toe|tep|L"
    r"|lit(?:re|er)s|gal(?:lons)?)(?![^\W\d])| ?(?:吨|噸|立方|千瓦)"
)
_MONEY = re.compile(r"[$€£¥] ?[\d.,]+ ?[mM]$")


def repair(text: str) -> str:
    """The text as a reader would type it. Line breaks and tabs stay."""
    if _NEEDS_REPAIR.search(text):
        text = text.translate(REPAIRS)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _RAISED_RUN.sub(_lowered, text))


def raised_meaning(before: str, raised: str, after: str = "") -> str:
    """What stays of raised digits: the power of a unit or of ten, but no footnote mark.

    A bare 10³ is more often ten with a footnote, unless a unit comes `after` it.
    """
    before = before[-10:]
    if raised in ("2", "3") and _LENGTH_UNIT.search(before) and not _MONEY.search(before):
        return raised
    if raised == "2" and _GAS.search(before):  # raised by mistake
        return raised
    is_usual = raised in ("6", "9", "12") or (raised in set("34578") and _SCALED_UNIT.match(after))
    is_scale = is_usual and _BARE_TEN.search(before)
    if (is_scale or _POWER_OF_TEN.search(before)) and raised.lstrip("-").isdigit():
        return f"^{raised}"
    return raised if raised in ("-1", "-2", "-3") and before[-1:].isalpha() else ""


def _lowered(run: re.Match[str]) -> str:
    text, (space, raised) = run.string, run.groups()
    before = text[max(run.start() - 10, 0) : run.start()]
    after = text[run.end() : run.end() + 16]
    kept = "" if space else raised_meaning(before, raised.translate(_LOWERED), after)
    following = after[:1]
    # A mark between two words or two numbers must not leave them joined.
    parts = following.isalnum() and (space or (before[-1:].isalnum() and following.isascii()))
    return kept or (" " if parts else "")
