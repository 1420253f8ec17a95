"""Currencies and scales as cells, headings and number formats write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# Codes that are words or financial terms too (ALL, TOP, ROE) count only in a currency column.
_CODES = """AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR
    ISK JPY KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN QAR RON RUB SAR SEK SGD
    THB TRY TWD UAH USD VND ZAR"""
_OTHER_NAMES = """€:EUR euro:EUR euros:EUR £:GBP ₹:INR ₩:KRW ₽:RUB ₺:TRY ₪:ILS ₫:VND ฿:THB ₱:PHP
    ₦:NGN us$:USD $us:USD a$:AUD au$:AUD c$:CAD ca$:CAD s$:SGD hk$:HKD nz$:NZD nt$:TWD r$:BRL
    rmb:CNY cn¥:CNY jp¥:JPY ntd:TWD zł:PLN kč:CZK rm:MYR 人民币:CNY 人民幣:CNY 美元:USD 港元:HKD
    欧元:EUR 歐元:EUR 新台币:TWD 新台幣:TWD 円:JPY $:$ ¥:¥ kr:kr rs:Rs 元:元"""
_NAMES = {code.lower(): code for code in _CODES.split()} | dict(
    pair.split(":") for pair in _OTHER_NAMES.split()
)
# A sign that several currencies share is taken for one of them only where the table says which.
_SHARED = {
    "$": "USD AUD CAD SGD HKD NZD TWD MXN ARS CLP COP BRL",
    "¥": "JPY CNY",
    "kr": "SEK NOK DKK ISK",
    "Rs": "INR PKR LKR",
    "元": "CNY TWD HKD",
}
# A number format tells one dollar, yen or krone from another by a Windows locale.
_LOCALES = dict(
    pair.split(":")
    for pair in """409:USD C09:AUD 1009:CAD C0C:CAD 1409:NZD 4809:SGD 3C09:HKD 80A:MXN 411:JPY
    804:CNY 41D:SEK 414:NOK 406:DKK""".split()
)
_SCALES = {
    word: scale
    for scale, words in {
        1e3: "k 000 000s thousand thousands ths tsd milliers 千",
        1e4: "万 萬",
        1e5: "lakh lakhs",
        1e6: "m mm mn mln mil mill mio million millions millionen 百万 百萬",
        1e7: "cr crore crores",
        1e8: "亿 億",
        1e9: "b bn bln billion billions md mds mrd milliard milliards milliarden",
        1e12: "tn trn trillion trillions",
    }.items()
    for word in words.split()
}
SCALE_NAMES = {1e3: "thousand", 1e4: "ten thousand", 1e5: "lakh", 1e6: "million", 1e7: "crore"} | {
    1e8: "hundred million",
    1e9: "billion",
    1e12: "trillion",
}


def _any_of(words: dict[str, str] | dict[str, float]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_CURRENCY, _SCALE = _any_of(_NAMES), _any_of(_SCALES)
_MARK = re.compile(
    rf"(?<![a-z0-9])(?:(?P<a>{_CURRENCY})[ '’]?(?P<b>{_SCALE})?"
    rf"|(?P<c>{_SCALE})(?: ?(?:d['’])?(?P<d>{_CURRENCY}))?)(?![a-z0-9&])"
    r"|(?P<e>[€£$¥])"
)
_FILLING = re.compile(r"\b(?:in|en|of)\b|[\W_]+")


class Marks(NamedTuple):
    """What a text says of its numbers. `rest` is its other words, in lower case."""

    currency: str | None = None
    scale: float | None = None
    is_percent: bool = False
    rest: str = ""


@lru_cache(maxsize=2**12)
def marks_of(text: str) -> Marks:
    """Of "Revenue (in EUR m)", "revenue_musd" or "£’000"."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("_", " ")
    plain = re.sub(r"\bt(?:eur|€)", "k€", plain)  # the German "Tausend"
    found = list(_MARK.finditer(plain))
    # A lone letter is a scale only beside a currency, in brackets or at the end: not in "P/B".
    found = [one for one in found if len(one[0]) > 1 or not one["c"] or _is_set_off(one)]
    named = [_NAMES[name] for one in found if (name := one["a"] or one["d"] or one["e"])]
    scales = [_SCALES[word] for one in found if (word := one["b"] or one["c"])]
    rest = plain
    for one in reversed(found):
        rest = f"{rest[: one.start()]} {rest[one.end() :]}"
    rest, percents = re.subn(r"%|\b(?:pct|percent|per cent)\b", " ", rest)
    return Marks(
        settled(*named),
        scales[0] if scales else None,
        percents > 0,
        " ".join(_FILLING.sub(" ", rest).split()),
    )


def _is_set_off(found: re.Match[str]) -> bool:
    before, after = found.string[: found.start()], found.string[found.end() :]
    is_last = after.startswith((")", "]")) or not (
        after.strip(" .") or (before and found[0] == "b")
    )
    return not found[0].isascii() or (is_last and not before.endswith(("/", "&", "-")))


@lru_cache(maxsize=2**8)
def marks_of_format(format: str) -> Marks:
    """Of a spreadsheet's number format, such as `[$€-407]#,##0` or `0.0%`."""
    first = format[:255].split(";")[0]  # Excel allows no longer one
    first = re.sub(r"[_*].", "", first)  # padding as wide as a sign shows no sign
    tagged = re.findall(r"\[\$([^\]-]+)", first)
    shown = re.sub(r"\[[^\]]*\]", "", first)
    words = re.sub(r"General|[0#?,.]", " ", shown).replace('"', "").replace("\\", "")
    marks = marks_of(" ".join([*tagged, words]))
    is_percent = "%" in re.sub(r'"[^"]*"|\\.', "", shown)  # a quoted one multiplies nothing
    sign = marks.currency or (tagged[0].strip() if tagged else None)
    locale = re.search(r"\[\$[^\]-]+-0*(\w+)\]", first)
    return Marks(
        settled(sign, _LOCALES.get(locale[1].upper()) if locale else None), None, is_percent
    )


def settled(*currencies: str | None) -> str | None:
    """The first that is given; for a shared sign such as $, the first later one that has it."""
    given = [one for one in currencies if one]
    sharing = _SHARED.get(given[0], "").split() if given else []
    return next((one for one in given if one in sharing), given[0] if given else None)
