"""Markdown, read as the HTML that it stands for."""

import re

from esglean.reading.documents.blocks import Document
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.html.parser import parse_html
from esglean.reading.documents.text.paragraphs import parse_text

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])(?s:.*?)\n(?:\1|\.\.\.) *\n")
_NOTE = re.compile(r"^\[\^[\w-]{1,30}\]:[ \t]*", re.M)
_NOTE_MARK = re.compile(r"\[\^[\w-]{1,30}\]")
_TASK_BOX = re.compile(r"^([ \t]*[-*+] )\[[ xX]\] ", re.M)
_DEEP_QUOTE = re.compile(r"^(?:> ?){20,}", re.M)  # the parser drops what is nested too deep
_PAGE_BREAK = '\n\n<hr style="break-after: page">\n\n'


def parse_markdown(text: str, beat: Heartbeat) -> Document:
    from markdown_it import MarkdownIt

    def tick(*_: object) -> bool:
        beat()
        return False  # a rule that never matches

    text = _TASK_BOX.sub(r"\1", _FRONT_MATTER.sub("", text)).replace("\f", _PAGE_BREAK)
    text = _NOTE_MARK.sub("", _NOTE.sub("\n<sup>1</sup> ", text))
    text = _DEEP_QUOTE.sub("> ", text)
    markdown = MarkdownIt("js-default", {"html": True})
    markdown.block.ruler.before("table", "heartbeat", tick)
    markdown.inline.ruler.before("text", "heartbeat", tick)
    tokens = markdown.parse(text)
    if any(token.level >= markdown.options.maxNesting - 1 for token in tokens):
        return parse_text(text, beat)  # the parser drops what is nested deeper
    return parse_html(markdown.renderer.render(tokens, markdown.options, {}), beat)
