"""Keeping the passwords and keys in a URL out of tables and messages."""

import re
from urllib.parse import unquote

_URL = re.compile(r"[A-Za-z][\w+.-]+://[^\s'\"<>]+")
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
# What signs a link: S3's, Google's, Azure's and CloudFront's parameters, and the usual words.
_SECRET_NAME = re.compile(
    r"x-(?:amz|goog)-.*|s[eiprtv]|s[kr][a-z]{1,3}|sp?r|ss|sig|expires|policy|code|jwt|pwd?|pass"
    r"|.*(?:signature|token|secret|passw|credential|auth(?!or)|session|accessid|keyid|pair-id).*"
    r"|(?:.*[_-]|api|access|rl|app)?key",
    re.I,
)


def without_secrets(url: str) -> str:
    """Other parameters stay, since `get.aspx?id=7` and `get.aspx?id=8` are two reports."""
    address, _, query = _LOGIN.sub("", url, count=1).partition("?")
    kept = [pair for pair in query.split("&") if pair and not _is_secret(pair)]
    return f"{address}?{'&'.join(kept)}" if kept else address


def scrubbed(text: str, url: str) -> str:
    """A library's message about `url`, which may quote it whole, in parts, or redirected."""
    text = _URL.sub(lambda found: without_secrets(found[0]), text)
    login = "".join(_LOGIN.findall(url)[:1]).removesuffix("@")
    values = [
        pair.partition("=")[2] for pair in url.partition("?")[2].split("&") if _is_secret(pair)
    ]
    for value in (login.partition(":")[2] or login, *values):
        if len(value) > 3:
            text = text.replace(value, "…").replace(unquote(value), "…")
    return text


def _is_secret(pair: str) -> bool:
    name, equals, _ = pair.partition("=")
    return bool(equals and _SECRET_NAME.fullmatch(unquote(name)))
