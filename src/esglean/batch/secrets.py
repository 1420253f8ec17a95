"""Keeping the passwords and keys in a URL out of tables and messages."""

import hashlib
import re
from urllib.parse import unquote

_URL = re.compile(r"[A-Za-z][\w+.-]+://[^\s'\"<>]+")
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
# These say who may fetch a file and until when, and change with each signing of its link.
_SIGNING = re.compile(
    r"x-(?:amz|goog)-.*|sig|pwd?|pass|.*(?:signature|secret|passw|credential).*", re.I
)
_OF_A_SIGNATURE = re.compile(
    r"s[a-z]{1,4}|expires|policy|key-pair-id|awsaccesskeyid|googleaccessid", re.I
)
# These may be secret, or may be all that tells one report from another.
_DOUBTFUL = re.compile(r"jwt|.*key|.*(?:token|auth(?!or)|session).*", re.I)


def without_secrets(url: str) -> str:
    """Other parameters stay, since `get.aspx?id=7` and `get.aspx?id=8` are two reports."""
    address, _, query = _LOGIN.sub("", url, count=1).partition("?")
    kept = [shown for _, shown in _parameters(query) if shown]
    return f"{address}?{'&'.join(kept)}" if kept else address


def scrubbed(text: str, url: str) -> str:
    """A library's message about `url`, which may quote it whole, in parts, or redirected."""
    text = _URL.sub(lambda found: without_secrets(found[0]), text)
    login = "".join(_LOGIN.findall(url)[:1]).removesuffix("@")
    pairs = [pair for pair, shown in _parameters(url.partition("?")[2]) if pair != shown]
    for value in (login.partition(":")[2] or login, *(pair.partition("=")[2] for pair in pairs)):
        if len(value) > 3:
            text = text.replace(value, "…").replace(unquote(value), "…")
    return text


def _parameters(query: str) -> list[tuple[str, str]]:
    """Each as it is written, and as it may be shown."""
    pairs = [pair.partition("=") for pair in query.split("&")]
    is_signed = any(unquote(name).lower() in ("sig", "signature") for name, _, _ in pairs)
    found = []
    for name, equals, value in pairs:
        written = shown = name + equals + value
        plain = unquote(name)
        if equals and (
            _SIGNING.fullmatch(plain) or (is_signed and _OF_A_SIGNATURE.fullmatch(plain))
        ):
            shown = ""
        elif value and _DOUBTFUL.fullmatch(plain):
            digest = hashlib.sha256(value.encode(errors="replace")).hexdigest()
            shown = f"{name}=hidden-{digest[:12]}"
        found.append((written, shown))
    return found
