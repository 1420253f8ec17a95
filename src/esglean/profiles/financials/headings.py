"""What the headings of a financial table say: which are its keys, sizes, amounts and labels."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from esglean.profiles.financials.currencies import Marks, marks_of
from esglean.workspace.words import words_of


def _plain(text: str) -> str:
    return " ".join(words_of(text))


def _listed(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]


# Where a table has several of a kind, the earliest in the list counts.
_KEYS = {
    "company": """company, company name, organisation, organization, issuer, issuer name, firm,
        firm name, entity, entity name, companies, conm, name, entreprise, société, unternehmen,
        firma, 公司, 公司名称, 公司名稱, 企业名称, ticker, symbol""",
    "year": """year, fiscal year, financial year, report year, reporting year, fy, fyear, yr,
        reporting period, period, year end, fiscal year end, period end, période, année, exercice,
        jahr, geschäftsjahr, 年份, 年度, date""",
    "currency": """currency, reporting currency, currency code, ccy, curr, cur, curcd, devise,
        monnaie, währung, 币种, 货币, 幣別""",
    "unit": "unit, units, scale, unité, einheit, 单位, 單位",
}
EXPECTED = tuple(name for names in _KEYS.values() for name in _listed(names))

_SIZES = {
    "revenue": """revenue, revenues, total revenue, total revenues, net revenue, net revenues,
        annual revenue, group revenue, operating revenue, sales, net sales, total sales, turnover,
        net turnover, sales revenue, rev, revt, chiffre d affaires, ca, umsatz, umsatzerlöse,
        营业收入, 營業收入, 营收, 營收""",
    "employees": """employees, total employees, number employees, no employees, employee count,
        headcount, staff, workforce, fte, ftes, effectif, effectifs, salariés, mitarbeiter,
        员工人数, 員工人數""",
    "capital": """evic, enterprise value, total assets, assets, market cap, market capitalisation,
        market capitalization, total actif, bilanzsumme, 总资产, 總資產""",
}
_LABEL = re.compile(
    r"(?:.* )?(?:id|code|cik|sedol|cusip|isin|lei|gvkey|permno|permid|sic|naics|nace|gics|zip|"
    r"postcode|phone|ticker|symbol)|index|no|nr|row|unnamed \d+|column 1|"
    r"(?: ?(?:fiscal|financial|calendar|report|reporting|filing|founded|founding|ipo|start|end|"
    r"year|month|quarter|date|period|fy))*"
)
_COUNT = re.compile(
    r"\b(?:employees|headcount|staff|workforce|ftes?|effectifs?|mitarbeiter|number|count|shares|"
    r"k?t|tonnes|tons|[kmgt]wh|m[23]|sqm|boe|barrels)\b|人 数"
)
_RATIO = re.compile(
    r"\b(?:ratio|margin|marge|growth|yield|return|rate|ro[aeis]|ro[ic][ce]|tsr|p ?e|p ?b|beta|"
    r"score|rating|rank|multiple|tobin|volatility|leverage|gearing)\b|率|(?<!able) to "
)
_REMARK = re.compile(r"\((?![^)]*(?:/|\bper\b|growth|change|yoy|log|prior|share))[^)]*\)", re.I)
_LARGEST_RATIO = 200
_PER_SHARE = re.compile(r"\b(?:share|eps|dps|price|per employee)\b")


def key_columns(columns: Mapping[str, str]) -> dict[str, str]:
    """The key in `Row.fields` of the company, year, currency and unit, where there is one."""
    keys = {
        _plain(re.sub(r"\(.*\)", "", _parted(heading))): key
        for key, heading in reversed(list(columns.items()))
    }
    return {
        kind: keys[found[0]]
        for kind, names in _KEYS.items()
        if (found := [plain for name in _listed(names) if (plain := _plain(name)) in keys])
    }


def marks_of_heading(heading: str) -> Marks:
    return marks_of(_parted(heading))


def subject_of(heading: str) -> str:
    """Its words, without currency, scale and punctuation."""
    return _plain(marks_of_heading(heading).rest)


def is_label(heading: str) -> bool:
    """Of numbers that name something, and measure nothing."""
    return _LABEL.fullmatch(_plain(_parted(heading))) is not None


def may_be_money(heading: str, usual: float) -> bool:
    """In doubt it may, which keeps currencies apart. `usual` is the size of its numbers."""
    subject = subject_of(heading)
    if re.search(r"(?:/ ?|\bper )(?:share|employee|fte)\b", heading, re.I):
        return True
    if _COUNT.search(subject) or size_of(heading) == "employees":
        return False
    is_quotient = re.search(r"[^\W\d] ?/ ?[^\W\d]", heading) and "loss" not in subject
    return usual > _LARGEST_RATIO or not (is_quotient or _RATIO.search(subject))


def is_per_share(heading: str) -> bool:
    return _PER_SHARE.search(subject_of(heading)) is not None


@lru_cache(maxsize=2**10)
def size_of(heading: str) -> str | None:
    if marks_of(heading).is_percent:
        return None
    subjects = subject_of(heading), subject_of(_REMARK.sub("", heading))
    return next(
        (size for size, names in _SIZES.items() if set(subjects) & {*map(_plain, _listed(names))}),
        None,
    )


def detected_sizes(headings: Iterable[str]) -> list[str]:
    """Revenue and employees; without revenue, assets or market value in its place."""
    first = {size_of(heading): heading for heading in reversed(list(headings))}
    found = first.get("revenue") or first.get("capital"), first.get("employees")
    return [heading for heading in found if heading]


def _parted(heading: str) -> str:
    """Two words for "TotalRevenue" or "RevenueUSD"."""
    return re.sub(r"(?<=[a-z]{3})(?=[A-Z][A-Za-z])", " ", heading)
