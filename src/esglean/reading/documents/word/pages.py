"""Counting a Word document's pages, which the file records only as breaks."""

from esglean.reading.documents.blocks import Paragraph


class Pages:
    """One turn of the page is often recorded twice: as asked for, and as last rendered."""

    def __init__(self) -> None:
        self.current = self._section_page = 1
        self.is_blank = True
        self._in_section: list[Paragraph] = []
        self._section_turn_is_guessed = False

    def place(self, paragraph: Paragraph) -> None:
        self._in_section.append(paragraph)

    def turn(self) -> None:
        self.current += 1
        self.is_blank = True

    def start_page(self) -> bool:
        """What follows heads a page. Returns whether that took a turn."""
        if not self.is_blank:
            self.turn()
            return True
        if not self._in_section and self.current == self._section_page:
            self._section_turn_is_guessed = False
        return False

    def end_section(self, began_page: bool, is_last: bool) -> None:
        """Only at its end does a section say whether it began a page. Until then, it is guessed."""
        if self._section_turn_is_guessed and not began_page:
            self.current -= 1
            for paragraph in self._in_section:
                paragraph.page -= 1
        self._in_section = []
        self._section_turn_is_guessed = not is_last and not self.is_blank
        if self._section_turn_is_guessed:
            self.turn()
        self._section_page = self.current
