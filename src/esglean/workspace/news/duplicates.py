"""Telling copies of one story from stories that only look alike.

A wrong merge hides an article, so in doubt two stay apart.
"""

import hashlib
import re
import zlib
from collections.abc import Sequence
from difflib import SequenceMatcher
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

import numpy as np

from esglean.workspace.news.tokens import Token, keys_of, tokens_of
from esglean.workspace.words import is_unspaced

FEWEST_WORDS = 20  # one word changes the meaning of a shorter text
_MOST_CHARACTERS = 12_000  # that are compared
_RUN, _BANDS, _ROWS = 3, 16, 3
_LEAST_OVERLAP = 0.6
_TRACKING = re.compile(r"utm_.*|fbclid|gclid|ocid|cmpid|mc_[ce]id|xtor|spm|ref|amp", re.I)
_DATELINE = re.compile(r"\A[^.\n]{0,60}?(?:\)|[A-Z]{3}|\d) ?[-–—]+ |\A[(（【〔].{0,40}?[)）】〕]")
_SITE = re.compile(r"\s+[-–—|]\s+[^-–—|]{1,40}\Z")
# Stored bands depend on these, so they must not come from a generator that may change.
_FACTORS = np.frombuffer(hashlib.shake_128(b"bands").digest(8 * _BANDS * _ROWS), "<u8") | 1


def digest_of(title: str, body: str, source: str | None = None) -> str:
    """The same whatever the case, spacing and punctuation, and the site's name after the title."""
    if (site := _SITE.search(title)) and keys_of(site[0]) == keys_of(source or ""):
        title = title[: site.start()]
    text = f"{title}\n{body}"
    return hashlib.sha256((" ".join(keys_of(text)) or text).encode()).hexdigest()


def host_of(url: str | None) -> str | None:
    try:
        host = re.sub(r"^(?:www|m|amp)\.", "", _split(url or "").hostname or "")
    except ValueError:
        return None
    return host if re.fullmatch(r"[\w-]+(?:\.[\w-]+)+", host) else None


def address_of(url: str | None) -> str | None:
    """What stays the same as a link is passed on. None unless it names a page of a site."""
    if not (host := host_of(url)):
        return None
    parts = _split(url or "")
    path = unquote(parts.path).rstrip("/").removesuffix("/amp")
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    query = urlencode(sorted(pair for pair in pairs if not _TRACKING.fullmatch(pair[0])))
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return f"{host}{path}?{query}#{route}" if path or query or route else None


def bands_of(title: str, body: str) -> list[int]:
    """MinHash (Broder, 1997). Texts that overlap by 0.6 share a band 98 times in 100."""
    keys = keys_of(_story(title, body))
    if len(keys) < FEWEST_WORDS:
        return []
    hashes = np.array([zlib.crc32(run.encode()) for run in _runs(keys)], np.uint64)
    least = ((hashes[:, None] * _FACTORS).min(axis=0)).astype("<u8").reshape(_BANDS, _ROWS)
    return [int.from_bytes(hashlib.sha256(band.tobytes()).digest()[:7]) for band in least]


def are_copies(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Each is a title and a body."""
    first, second = (tokens_of(_story(*text)) for text in (one, other))
    runs, other_runs = (_runs([token.key for token in its]) for its in (first, second))
    if len(runs & other_runs) < _LEAST_OVERLAP * len(runs | other_runs):
        return False
    return not _swaps_a_fact(first, second) and _titles_agree(one, other)


def _split(url: str) -> SplitResult:
    return urlsplit(url if "//" in url else f"//{url}")


def _story(title: str, body: str) -> str:
    """Without what each paper changes: the headline and the dateline."""
    story = _DATELINE.sub("", body[:_MOST_CHARACTERS])
    return story if len(keys_of(story[:1000])) >= FEWEST_WORDS else f"{title}\n{story}"


def _runs(keys: Sequence[str]) -> set[str]:
    return {" ".join(keys[at : at + _RUN]) for at in range(len(keys) - _RUN + 1)}


def _swaps_a_fact(first: Sequence[Token], second: Sequence[Token]) -> bool:
    """As a template does, when it is filled in with another name or number."""
    keys, other_keys = ([token.key for token in its] for its in (first, second))
    matcher = SequenceMatcher(None, keys, other_keys)
    for change, start, end, other_start, other_end in matcher.get_opcodes():
        sides = first[start:end], second[other_start:other_end]
        is_a_credit = end == len(first) and max(map(len, sides)) > 2
        if change == "replace" and not is_a_credit and all(map(_holds_a_fact, sides)):
            return True
    return False


def _holds_a_fact(tokens: Sequence[Token]) -> bool:
    unspaced = sum(is_unspaced(token.key) for token in tokens)
    starts = [token.written[0] for token in tokens]
    return unspaced > 1 or any(start.isupper() or start.isdigit() for start in starts)


def _titles_agree(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Many articles have the same body where that is only a paywall's notice."""
    titles = [tokens_of(_SITE.sub("", title[:1000])) for title, _ in (one, other)]
    known = [set(keys_of("\n".join(text)[:_MOST_CHARACTERS])) for text in (other, one)]
    # The words of each title that the other text lacks.
    news = [
        [token for token in title if token.key not in words]
        for title, words in zip(titles, known, strict=True)
    ]
    if any(len(new) > 0.6 * len(title) for new, title in zip(news, titles, strict=True)):
        return False
    keys, other_keys = ({token.key for token in title} for title in titles)
    are_twins = 2 * len(keys & other_keys) >= max(len(keys), len(other_keys))
    return not (are_twins and all(map(_holds_a_fact, news)))
