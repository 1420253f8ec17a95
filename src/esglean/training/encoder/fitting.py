"""From a recipe to a trained network, by way of its first stage where it names one."""

import logging
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from transformers import logging as transformers_logging

from esglean.errors import InputError
from esglean.labelled import LabelledPage, labelled_spans
from esglean.labelled.known import learnable_topics
from esglean.models.card import Base
from esglean.models.spans import TAG_COUNT, tags_of
from esglean.progress import Progress
from esglean.storage import replacing
from esglean.training.bases import find_base
from esglean.training.checkpoints import checkpoint_folder, loading
from esglean.training.corpus import Corpus, load_corpus, unlabelled_pages
from esglean.training.encoder.backbone import is_plain_bert
from esglean.training.encoder.export import export_network
from esglean.training.encoder.loop import fit
from esglean.training.encoder.network import Network
from esglean.training.encoder.page_task import PageTask
from esglean.training.encoder.tagger import Tagged, TaggerNetwork, TaggerTask
from esglean.training.encoder.teaching import lessons_of
from esglean.training.recipe import Recipe, first_stage, teacher_of
from esglean.training.settings import Encoder, Tagger, Tuning

log = logging.getLogger(__name__)


def train_encoder(
    recipe: Recipe, settings: Tuning, corpus: Corpus, folder: Path, progress: Progress
) -> Base:
    """Write the model's graph and weights into `folder`, and say what base they need."""
    network = fit_network(recipe, corpus, progress).network
    topics = learnable_topics([unit for page in corpus.training for unit in page])
    if isinstance(network, Network) and topics:
        network.keep_topics(topics)
    is_built = isinstance(network, Network) and is_plain_bert(network.encoder.config)
    export_network(network, settings.window_tokens, folder, traced=not is_built)
    return find_base(recipe, settings)[1]


def fit_network(recipe: Recipe, corpus: Corpus, progress: Progress) -> PageTask | TaggerTask:
    """Train, or take up what an earlier run of the same recipe on the same data left."""
    folder = checkpoint_folder(recipe)
    finished, checkpoint = folder / "finished.safetensors", folder / "unfinished.pt"
    task = _task(recipe, corpus)
    network = task.network
    if finished.exists():
        log.info("%s is already trained: using %s", recipe.name, finished)
        with loading(finished):
            network.load_state_dict(load_file(finished), strict=False)
        return task

    if first := first_stage(recipe):
        start = fit_network(first, load_corpus(first), progress).network
        weights = start.state_dict()
        if first.method.link_size != task.settings.link_size:  # type: ignore[union-attr]
            weights = {name: one for name, one in weights.items() if not name.startswith("links.")}
        network.load_state_dict(weights, strict=False)
        if isinstance(task, PageTask) and task.settings.imitation_share:
            assert isinstance(start, Network)
            task.imitate(start, unlabelled_pages(recipe, corpus))
    elif isinstance(task, PageTask) and task.settings.described_topics:
        task.network.describe_topics(recipe.data.without_topics)
    if isinstance(task, PageTask) and (teacher := teacher_of(recipe)):
        _teach(task, recipe, corpus, teacher, progress)
    if isinstance(task, PageTask):
        task.prepare_merging()
    log.info("Training %s on %d pages (%s)", recipe.name, len(corpus.training), network.device)
    fit(task, task.settings, recipe.seed, checkpoint, progress)
    with replacing(finished) as scratch:
        save_file({name: one.cpu() for name, one in network.own_weights().items()}, scratch)
    checkpoint.unlink(missing_ok=True)
    return task


def _teach(
    pupil: PageTask, recipe: Recipe, corpus: Corpus, teacher: Recipe, progress: Progress
) -> None:
    """The teacher speaks only on pages in the languages that it learnt."""
    its_corpus = load_corpus(teacher)
    its_companies = {page[0].company for page in its_corpus.training}
    if seen := sorted(its_companies & {page[0].company for page in corpus.validation}):
        raise InputError(
            recipe.path,
            f"the teacher learnt from {seen[0]}, which is held out here. "
            f"Give it the validation_share of {teacher.path}.",
        )
    languages = {page[0].language for page in its_corpus.training}
    unlabelled = [one for one in unlabelled_pages(recipe, corpus) if one[0].language in languages]
    pages = [*corpus.training, *unlabelled]
    trained = fit_network(teacher, its_corpus, progress)
    assert isinstance(trained, PageTask)
    asked = [page[0].language in languages and not _is_plainly_empty(page) for page in pages]
    spoken = list(compress(pages, asked))
    lessons = iter(lessons_of(trained.predict, spoken, checkpoint_folder(teacher), progress))
    pupil.take_lessons(unlabelled, [next(lessons) if one else None for one in asked])


def _is_plainly_empty(page: LabelledPage) -> bool:
    """A teacher has little to add there, and asking it takes long."""
    return all(unit.has_topics and not unit.topics for unit in page)


def tagged(pages: Sequence[LabelledPage], settings: Tagger) -> list[Tagged]:
    """Binary tags are 0 outside an initiative and 1 inside."""
    highest = 1 if settings.tags == "binary" else TAG_COUNT
    return [
        (
            [unit.text for unit in page],
            tags_of(labelled_spans(page), len(page)).clip(max=highest).tolist(),
        )
        for page in pages
    ]


def _task(recipe: Recipe, corpus: Corpus) -> PageTask | TaggerTask:
    transformers_logging.disable_progress_bar()
    transformers_logging.set_verbosity_error()
    settings = recipe.method
    assert isinstance(settings, Encoder | Tagger)
    base, _ = find_base(recipe, settings)
    torch.manual_seed(recipe.seed)
    if isinstance(settings, Encoder):
        return PageTask(Network(base, settings), settings, corpus.training, corpus.validation)
    network = TaggerNetwork(base, settings, 2 if settings.tags == "binary" else TAG_COUNT)
    sides = tagged(corpus.training, settings), tagged(corpus.validation, settings)
    task = TaggerTask(network, settings, *sides)
    if not task.samples:
        raise InputError(
            recipe.path,
            f"no training sentence has {settings.min_words} to {settings.max_words} words. "
            "Change `min_words` or `max_words`.",
        )
    return task
