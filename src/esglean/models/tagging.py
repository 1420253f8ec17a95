"""The rules of Hirlea et al. (2022), which its tagger follows in training and in analysis."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from esglean.models.crf import forward_backward, viterbi
from esglean.models.spans import LETTERS
from esglean.pages import Span

_WORD = re.compile(r"\w+(?:[.,]\d+)*|\S")  # marks count as words, as in the paper's tokeniser
# With IOBES, the paper's five shapes, then any other tag as a singleton.
_RULE = re.compile("BI{0,3}E|[^O]")


def of_usual_length(text: str, shortest: int, longest: int) -> bool:
    """Other sentences are outside every initiative, unread."""
    return shortest <= len(_WORD.findall(text)) <= longest


def around(sentences: Sequence[list[int]], middle: int, context: int) -> list[list[int]]:
    """A sentence between its neighbours. Past either end of the page they are empty."""
    places = range(middle - context, middle + context + 1)
    return [sentences[place] if 0 <= place < len(sentences) else [] for place in places]


def middle_tag(logits: np.ndarray, weights: Mapping[str, np.ndarray]) -> tuple[int, np.ndarray]:
    """The tag of a window's middle sentence, and the probability of each tag there."""
    tag_count, middle = logits.shape[1], len(logits) // 2
    nothing = np.zeros(tag_count)
    steps = weights.get("transitions", nothing[:, None]) + logits[:, None, :]
    steps[0] = weights.get("opening", nothing) + logits[0]
    closing = weights.get("closing", nothing)
    before, after = forward_backward(steps, closing)
    return int(viterbi(steps, closing)[middle]), np.exp(before[middle] + after[middle])


def spans_of(tags: Sequence[int], by_rule: bool) -> list[Span]:
    """Without the rule, neighbours that are not outside make one span, as binary tags must."""
    letters = "".join(LETTERS[tag] for tag in tags)
    if not by_rule:
        return [match.span() for match in re.finditer("[^O]+", letters)]
    return [match.span() for match in _RULE.finditer(letters)]
