"""Words whose full stop need not end a sentence."""

from functools import lru_cache

import sentencex

from esglean.reading.function_words import FUNCTION_WORDS

# Something always follows these.
LEADING = frozenset(
    """mr mrs ms messrs dr drs prof hon rev mme mmes mlle sr sra srta sres dña dott dott.ssa sig
    sig.ra ing avv mevr dhr e.g i.e eg ie cf viz vs approx incl excl z.b d.h bzw vgl ggf inkl exkl
    sog zzgl einschl bzgl insb gem p.ex c.-à-d p.ej p.es bijv o.a d.w.z bl.a t.ex f.eks m.in tzw
    např esim dipl""".split()
)
# These stand before a number, and are often ordinary words elsewhere.
BEFORE_NUMBER = frozenset(
    """no nos nr n n.º núm num p pp pg pág págs pag pagg blz art arts artt fig figs tab vol sec
    sect ch chap cap kap para par abs ziff abb ref reg dec jan feb mar apr jun jul aug sep sept oct
    okt nov dez janv févr avr juil déc c ca circa env rd ong est min max tel tél ext ed rn al lit
    s avg aprox rs rp kr fr""".split()
)
# These end a sentence only if what follows plainly begins one.
_ORDINARY = frozenset(
    """inc corp co ltd pte pty bhd sdn bros cie ltda etc al resp dept govt univ assn intl jr st mt
    ft lb lbs oz sq gal hrs yr yrs qtr ave blvd mio mrd tsd mln mld mill ff usw evtl entspr ecc
    enz lgs d.lgs s.r.l ph.d sp zł tys mdr mkr mia milj""".split()
)
_ORDINARY_IN = {"fr": {"mm", "me", "hab", "éq", "av", "bd"}, "it": {"on", "es", "rag", "soc"}}
_LONGEST = 8
# The splitter's lists hold these, but in reports they are words and units that end sentences.
_WORDS = frozenset(
    """man mass miss ill wash ore penn pa kg km cm mm ml mg ha kw mw gw kwh mwh gwh bn us all
    plan act net gas co2 un it may do sat sun eau an ans""".split()
)


def is_abbreviation(word: str, language: str) -> bool:
    """`word` is given without its last full stop."""
    lower = word.lower()
    if lower in _ORDINARY or lower in _ORDINARY_IN.get(language, ()):
        return True
    if "." in word:  # U.S, S.p.A, u.a; but neither example.com nor 4.5
        return all(part.isalpha() and len(part) <= 2 for part in word.replace("-", "").split("."))
    if len(word) > _LONGEST or not word.isalpha() or word.isupper() or lower in _WORDS:
        return False
    return lower not in BEFORE_NUMBER and _is_listed(word, language)


@lru_cache(maxsize=20_000)
def _is_listed(word: str, language: str) -> bool:
    """sentencex has a list for each language, but shows it only by how it cuts.

    Asking once for each word is also several times faster than having it cut each paragraph.
    """
    if word.lower() in FUNCTION_WORDS.get(language, ()):
        return False
    return len(sentencex.segment(language, f"Xyz xyz {word}. Xyzzy xyz.")) == 1
