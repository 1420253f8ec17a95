"""A recipe's networks and kernel member, trained, with the threshold for their average."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from esglean.errors import InputError
from esglean.evaluation.issues import issue_f1, issue_threshold, top_only
from esglean.models.kernel import KernelMember
from esglean.models.news import SINGLE
from esglean.progress import Progress, silent
from esglean.training.encoder.news.member import fit_member
from esglean.training.encoder.news.network import NewsNetwork
from esglean.training.news.corpus import NewsCorpus
from esglean.training.news.items import OUTPUTS, Item, targets_of
from esglean.training.news.kernel import MOST_TEXTS, fit_kernel
from esglean.training.news.settings import News
from esglean.training.recipe import Recipe, read_recipe


@dataclass(frozen=True)
class Ensemble:
    settings: News
    members: Sequence[tuple[Recipe, NewsNetwork]]
    kernel: tuple[list[str], dict[str, np.ndarray]] | None

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        """A column for each of `OUTPUTS`, from each text's first window."""
        vectors, each = zip(*(network.read(texts) for _, network in self.members), strict=True)
        scores = np.mean(each, axis=0)
        if self.kernel:
            single = self.settings.head == SINGLE
            by_kernel = KernelMember(*self.kernel).probabilities(texts, vectors[0], single)
            scores += self.settings.kernel_share * (by_kernel - scores)
        return np.asarray(scores)


@dataclass(frozen=True)
class Validation:
    """Items, with the scores of members that did not learn from them."""

    items: Sequence[Item]
    scores: np.ndarray
    settings: News

    @property
    def single(self) -> bool:
        return self.settings.head == SINGLE

    @property
    def threshold(self) -> float:
        sources = [item.source for item in self.items]
        return issue_threshold(self._truth(), self.scores[:, :-1], sources, self.single)[0]

    def flagged(self, scores: np.ndarray) -> np.ndarray:
        """For these scores or any others."""
        chosen, issues = scores >= self.threshold, scores[:, :-1]
        chosen[:, :-1] |= top_only(issues) & (issues >= self.settings.top_threshold)
        if self.single:
            chosen[:, :-1] &= top_only(issues)
        return chosen

    def by_source(self) -> dict[str, dict[str, float]]:
        truth, flagged = self._truth(), self.flagged(self.scores)[:, :-1]
        sources = np.array([item.source for item in self.items])
        return {
            str(source): {"texts": int((rows := sources == source).sum())}
            | {
                f"{name}_f1": round(f1, 4)
                for name, f1 in issue_f1(truth[rows], flagged[rows]).items()
            }
            for source in np.unique(sources)
        }

    def _truth(self) -> np.ndarray:
        return targets_of(self.items, self.single)[:, :-1] > 0


def fit_ensemble(
    recipe: Recipe, corpus: NewsCorpus, progress: Progress = silent
) -> tuple[Ensemble, Validation]:
    """Each turn has its own seed and holds out other articles, so that together they see all."""
    settings = recipe.method
    assert isinstance(settings, News)
    recipes = [recipe, *_partners(recipe, settings)]
    if settings.kernel_share and len(corpus.training) > MOST_TEXTS:
        raise InputError(
            recipe.path, f"the kernel learns at most {MOST_TEXTS:,} texts. Take out `kernel_share`."
        )
    domain = sorted({*corpus.unlabelled, *(item.text for item in corpus.training)})

    def fitted(part: NewsCorpus, turn: int) -> tuple[Ensemble, Validation]:
        members = [
            (one, fit_member(one, part, domain, recipe.seed + turn, progress)) for one in recipes
        ]
        ensemble = _joined(members, part.training, settings)
        scores = ensemble.probabilities([item.text for item in part.validation])
        return ensemble, Validation(part.validation, scores, settings)

    turns = []
    learnt: list[Item] = []
    for turn in range(settings.ensemble):
        part = corpus.holding_out(recipe.data.validation_share, recipe.seed + turn)
        result = fitted(part, turn)
        if settings.self_training_share:
            part = replace(part, training=[*part.training, *_guessed(*result, part.unlabelled)])
            result = fitted(part, turn)
        turns.append(result)
        learnt += part.training
    if len(turns) == 1:
        return turns[0]
    members = [member for ensemble, _ in turns for member in ensemble.members]
    items = [item for _, validation in turns for item in validation.items]
    return (
        _joined(members, list(dict.fromkeys(learnt)), settings),
        Validation(items, np.vstack([validation.scores for _, validation in turns]), settings),
    )


def _guessed(teacher: Ensemble, validation: Validation, texts: Sequence[str]) -> list[Item]:
    """Self-training: the texts that the teacher is surest of, under the labels that it gives."""
    scores = teacher.probabilities(texts)
    flagged = top_only(scores) if validation.single else validation.flagged(scores)
    count = round(teacher.settings.self_training_share * len(texts))
    return [
        Item(texts[place], tuple(np.array(OUTPUTS)[flagged[place]].tolist()), texts[place])
        for place in np.argsort(-scores.max(axis=1), kind="stable")[:count]
    ]


def _joined(
    members: Sequence[tuple[Recipe, NewsNetwork]], items: Sequence[Item], settings: News
) -> Ensemble:
    if not settings.kernel_share:
        return Ensemble(settings, members, None)
    texts, first = [item.text for item in items], members[0][1]
    vectors = first.read(texts)[0] if settings.kernel_vectors else None
    return Ensemble(settings, members, fit_kernel(items, vectors, settings))


def _partners(recipe: Recipe, settings: News) -> list[Recipe]:
    """Other recipes, of which only the network's settings count."""
    partners = [read_recipe(recipe.locate(name)) for name in settings.partners]
    for partner in partners:
        if not isinstance(partner.method, News) or partner.method.head != settings.head:
            raise InputError(
                partner.path,
                f'a partner of {recipe.name} needs a [news] section with head = "{settings.head}".',
            )
    return partners
