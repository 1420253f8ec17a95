"""Telling which columns of a user's table hold the text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import mean

from esglean.errors import InputError, UsageError
from esglean.tables import Table
from esglean.tables.header import SAMPLE_ROWS, count_words, plain_name
from esglean.tables.row import key_of

# In the order in which they are tried.
_TEXT = "text texts texte texto sentence sentences passage paragraph 文本".split()
_TITLE = """title headline news_title news_headline article_title headlines titre titel título 标题
    標題 新闻标题 新聞標題 文章标题 文章標題""".split()
_BODY = """body content news_content full_text article_text article_body body_text abstract
    description summary contenu corps résumé chapô inhalt 正文 内容 內容 内文 內文 全文 新闻内容
    新聞內容 摘要""".split()
HEADINGS = (*_TEXT, *_TITLE, *_BODY)

_ADDRESS = re.compile(r"\w+://\S+")
_FEWEST_WORDS, _MOST_TITLE_WORDS = 3, 40
_BODY_TO_TITLE = 2  # a body is at least so many times as long


def choose_columns(table: Table, named: Sequence[str]) -> list[str]:
    """The keys of the columns whose cells, joined, are a row's text."""
    if not table.rows:
        return []
    return (
        _named(table, named)
        or _first_of(table, _TEXT)
        or _first_of(table, _TITLE) + _first_of(table, _BODY)
        or _only_column(table)
    )


def title_and_body(table: Table, named: Sequence[str]) -> tuple[list[str], list[str]]:
    """The key of the articles' title, if they have one, and the keys of their body."""
    if not table.rows:
        return [], []
    if chosen := _named(table, named):
        title = [key for key in _first_of(table, _TITLE) if key in chosen]
        if not title and chosen[1:] and _prose(table).get(chosen[0], 0) <= _MOST_TITLE_WORDS:
            title = chosen[:1]
        return title, [key for key in chosen if key not in title]
    title, body = _first_of(table, _TITLE), _first_of(table, (*_TEXT, *_BODY))
    if body:
        return title, body
    prose = _prose(table)
    longest, *others = sorted(prose, key=lambda key: -prose[key]) or [""]
    if title:
        least = _BODY_TO_TITLE * max(prose.get(title[0], 0), _FEWEST_WORDS * 2)
        return title, [longest] if prose.get(longest, 0) >= least else []
    if not longest:
        return [], _only_column(table)
    # Beside a headline, a shorter column is more likely a name or a source.
    most = min(prose[longest] / _BODY_TO_TITLE, _MOST_TITLE_WORDS)
    return [key for key in others if _FEWEST_WORDS < prose[key] <= most][:1], [longest]


def stand_ins(table: Table) -> dict[str, list[str]]:
    """For the title's and the body's key, the other columns with a heading of that kind."""
    kinds = (_all_of(table, names) for names in (_TITLE, (*_TEXT, *_BODY)))
    return {keys[0]: keys[1:] for keys in kinds if keys[1:]}


def guess_warnings(table: Table) -> Iterator[str]:
    """Where `title_and_body` goes by what the cells hold, for want of a known heading."""
    if len(table.columns) == 1 or _first_of(table, (*_TEXT, *_BODY)):
        return
    title, body = ([table.columns[key] for key in keys] for keys in title_and_body(table, ()))
    if body:
        taken = f'"{title[0]}" for the title and "{body[0]}"' if title else f'"{body[0]}"'
        yield f"Took {taken} for the text, by their look. --column names other columns."


def is_headed_by_news(table: Table) -> bool:
    """Whether a short headline, or one that asks a question, was taken for a heading."""
    if _first_of(table, HEADINGS):
        return False
    sizes = {key: count_words(heading) for key, heading in table.columns.items()}
    return any(
        heading.endswith(("?", "？")) or sizes[key] >= max(_FEWEST_WORDS + 1, usual / 2)
        for key, usual in _prose(table).items()
        if (heading := table.columns[key]) and usual <= _MOST_TITLE_WORDS
    )


def listed(table: Table) -> str:
    shown = [f'"{heading[:40]}"' for heading in table.columns.values()]
    return ", ".join(shown[:20]) + (f" and {len(shown) - 20} more" if len(shown) > 20 else "")


def _first_of(table: Table, names: Iterable[str]) -> list[str]:
    return _all_of(table, names)[:1]


def _all_of(table: Table, names: Iterable[str]) -> list[str]:
    keys = {plain_name(key): key for key in reversed(table.columns)}
    return [keys[plain] for plain in map(plain_name, names) if plain in keys]


def _named(table: Table, named: Sequence[str]) -> list[str]:
    chosen = []
    for name in named:
        found = [key_of(name)] if key_of(name) in table.columns else _first_of(table, [name])
        if not found:
            problem = f'no column is named "{name}". Use one of: {listed(table)}.'
            raise UsageError(f"{table[0].path}: {problem}")
        chosen += found
    return list(dict.fromkeys(chosen))


def _prose(table: Table) -> dict[str, float]:
    """The mean number of words in each column that holds phrases, and seldom the same one."""
    sample, words = table.rows[:SAMPLE_ROWS], {}
    for key in table.columns:
        values = (row.fields.get(key) for row in sample)
        cells = [value for value in values if isinstance(value, str) and value.strip()]
        if cells:
            size = mean(count_words(_ADDRESS.sub("", cell[:2000])) for cell in cells)
            is_varied = len(set(cells)) > len(cells) / 2 or size > _FEWEST_WORDS * 2
            if size >= _FEWEST_WORDS and is_varied:
                words[key] = size
    return words


def _only_column(table: Table) -> list[str]:
    if len(table.columns) == 1:
        return list(table.columns)
    sample = table.rows[:SAMPLE_ROWS]
    sizes = {
        heading: sum(len(str(row.fields.get(key) or "")) for row in sample)
        for key, heading in table.columns.items()
    }
    longest = max(sizes, key=sizes.__getitem__, default="NAME")
    raise InputError(
        table[0].path,
        f'no column is named "text", "title" or "body". It has: {listed(table) or "none"}. '
        f'Name the one to classify, as in --column "{longest}".',
    )
