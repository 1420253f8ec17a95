"""Telling the Chinese, Japanese and Korean encodings apart, in as little as one headline."""

import math
import re
from collections import Counter, defaultdict
from functools import cache

# Each with its language, and the log of the odds that a file has them.
_CANDIDATES = (
    ("gb18030", "simplified", 0),
    ("gb18030", "traditional", 0),
    ("cp950", "traditional", 0),
    ("big5hkscs", "traditional", 0),
    ("cp932", "japanese", -5),
    ("euc_jp", "japanese", -5),
    ("cp949", "korean", -2),
)
_ASCII = re.compile("[\0-\x7f]+")
_PUNCTUATION = "，。、：；！？「」『』（）《》〈〉【】“”‘’—…·％／｜～\u3000"
_LATIN = "àâçèéêëîïôùûüœÀÉäößñ«»€–\xa0"
# A Western file gives characters too, but lone ones, from an accented letter and the next.
_TELLING = re.compile("[\u3000-\u9fff\uac00-\ud7a3\uff01-\uff20]{2,}|[“”‘’à-ü]")
_UNLIKELY = math.log(1e-7)
_LEAST_KNOWN, _MOST_DAMAGED = 0.7, 0.05
_USUAL_IN_BOTH = (
    "的一是不了在人有我他中大上到以要就出也你生能而子那得下自之年作用道行所然家事成方多去法如都同"
    "起看定天分好小部其些主理心本前但因只想日者意力把十民第公此已工使情明性知全三又正外高由很最重物"
    "手向文政美相被利二等新己制果加月合回特代信表化老世位次度任常先海通教原提立比水名真走各入口平系"
    "活更打女四神何安少才目太量感建做接必件管期市直命山金指克保至形社便空治展科司基非界光放即王思完"
    "式色路南品告求程北死交拉格共受收今元百推台股金融投低排放碳污染源永企董材料油能源食品全球省"
)
_USUAL_SIMPLIFIED = _USUAL_IN_BOTH + (
    "这个们来为国说时会对于发后过里种经学现当没动还进样开从实无与长机关点业将两间问战体产东声员论处"
    "义认条气题别变总电数报结务计资统许区决马书则达权设记类据规万环银绿减续碳风险质厂车亿济调节废"
)
_USUAL_TRADITIONAL = _USUAL_IN_BOTH + (
    "這個們來為國說時會對於發後過裡種經學現當沒動還進樣開從實無與長機關點業將兩間問戰體產東聲員論處"
    "義認條氣題別變總電數報結務計資統許區決馬書則達權設記類據規萬環銀綠減續灣風險質廠車億濟調節廢"
)
_USUAL_KOREAN = (
    "이다는의에을를한고가하로지기사서은도자리대정시인수일나어적해전있부보제상국업원소주장으스과경성동"
    "공위화개회발했들구산년만계그것비중아여환출배"
)


def east_asian_encoding(sample: bytes) -> str | None:
    """The one in which the sample is the likeliest text, if it is likely in any."""
    likeliest, most = None, -math.inf
    for encoding, language, odds in _CANDIDATES:
        text = sample.decode(encoding, "replace")
        counts = Counter(_ASCII.sub("", text))
        chances, total = _chances(language), counts.total()
        known = sum(count for letter, count in counts.items() if letter in chances)
        if (
            known < _LEAST_KNOWN * total
            or counts["\ufffd"] > _MOST_DAMAGED * total
            or sum(map(len, _TELLING.findall(text))) <= total / 3
        ):
            continue
        score = odds + sum(count * chances.get(one, _UNLIKELY) for one, count in counts.items())
        if score > most:
            likeliest, most = encoding, score
    return likeliest


@cache
def _chances(language: str) -> dict[str, float]:
    """The log of each character's share of text. Each standard lists the common ones first."""
    groups = {
        "simplified": [(_between("gb2312", 0xB0A1, 0xD7F9), 0.45), (_USUAL_SIMPLIFIED, 0.45)],
        "traditional": [(_between("big5", 0xA440, 0xC67E), 0.45), (_USUAL_TRADITIONAL, 0.45)],
        "japanese": [
            (_between("euc_jp", 0xB0A1, 0xCFD3), 0.5),
            (_between("euc_jp", 0xA4A1, 0xA5F6) + "ー", 0.4),
        ],
        "korean": [(_between("euc_kr", 0xB0A1, 0xC8FE), 0.3), (_USUAL_KOREAN, 0.6)],
    }[language]
    shares = defaultdict[str, float](float)
    for letters, share in [*groups, (_PUNCTUATION, 0.1), (_LATIN, 0.001)]:
        for letter in letters:
            shares[letter] += share / len(letters)
    return {letter: math.log(share) for letter, share in shares.items()}


def _between(encoding: str, first: int, last: int) -> str:
    letters = (code.to_bytes(2).decode(encoding, "replace") for code in range(first, last + 1))
    return "".join(one for one in letters if len(one) == 1 and one != "\ufffd")
