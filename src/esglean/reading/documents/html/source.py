"""Mending HTML's source where a missing or early end tag would cost the text after it."""

import re

_ENDS = re.compile(r"</(?:body|html)\s*>", re.I)
_XML_PREFIX = re.compile(r"(</?)x?html:", re.I)
_SUBMISSION_HEADER = re.compile(r"\A\s*<(?:SEC-)?DOCUMENT>(?s:.{0,20000}?)<TEXT>")
_EMPTY_RAW = re.compile(r"<(script|style|title|textarea|iframe)\b[^<>]{0,500}/>", re.I)
_OPEN_AT_END = re.compile(r"<[a-zA-Z/][^<>]*\Z")
_CONTENT = re.compile(r"<(?:body|main|article|h[1-6]|p|table)[\s>]", re.I)
_CUT_OFF = "The file is cut off, so its end is missing. Download or save it again."


def mended(source: str) -> tuple[str, list[str]]:
    """The source, and what to warn of."""
    is_whole = re.search(r"</(?:\w+:)?html", source[-5000:], re.I) is not None
    is_cut = source.startswith("<?xml") or _OPEN_AT_END.search(source[-5000:]) is not None
    source = _SUBMISSION_HEADER.sub("", source).replace("\0", "").replace("\f", " ")
    source = _ENDS.sub("", _EMPTY_RAW.sub("", _XML_PREFIX.sub(r"\1", source)))
    closed = source.rfind("-->") + 1
    source = source[:closed] + source[closed:].replace("<!--", "")
    for tag in ("title", "script", "style", "textarea", "iframe", "noscript", "nav", "footer"):
        source = _closed(source, tag)
    return source, [_CUT_OFF] * (is_cut and not is_whole)


def _closed(source: str, tag: str) -> str:
    """An element that never ends is ended before the next heading or paragraph."""
    tags = list(re.finditer(rf"<(/?){tag}[\s>]", source, re.I))
    if not tags or tags[-1][1]:
        return source
    following = _CONTENT.search(source, tags[-1].end())
    end = following.start() if following else len(source)
    return f"{source[:end]}</{tag}>{source[end:]}"
