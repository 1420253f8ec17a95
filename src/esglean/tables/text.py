"""A file's text, read piece by piece, as often as it is needed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

_LINE_END = re.compile(r"\r\r?\n|\r")
_MARKS = re.compile("[\0\x1a\ufeff]+")  # padding, the end of a DOS file, and byte order


@dataclass(frozen=True)
class Text:
    pieces: Callable[[], Iterable[str]]

    @classmethod
    def of(cls, text: str) -> "Text":
        return cls(lambda: [text])

    def whole(self) -> str:
        return "".join(self.pieces())

    def head(self, length: int) -> str:
        head = ""
        for piece in self.pieces():
            if len(head := head + piece) >= length:
                break
        return head[:length]

    def lines(self) -> Iterator[str]:
        waiting: list[str] = []
        for piece in self.pieces():
            *ended, rest = piece.split("\n")
            for line in ended:
                yield "".join([*waiting, line])
                waiting.clear()
            waiting.append(rest)
        yield "".join(waiting)

    def with_line_feeds(self) -> "Text":
        def pieces() -> Iterator[str]:
            held = ""  # a line's end may be cut in two
            for piece in self.pieces():
                text = held + piece
                cut = max(len(text.rstrip("\r")), len(text) - 2)
                yield _LINE_END.sub("\n", text[:cut])
                held = text[cut:]
            yield "\n" * len(held)

        return Text(pieces)

    def without_marks(self) -> "Text":
        return Text(lambda: (_MARKS.sub("", piece) for piece in self.pieces()))
