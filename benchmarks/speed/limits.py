"""The time that a model's matrix products alone would take, at this processor's measured best."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2
import sentencex
from safetensors.numpy import load_file

import esglean
from esglean.cores import available_cores
from esglean.models.card import WEIGHTS_FILE
from esglean.models.graphs.builder import FLOATS, RUNTIME_DOMAIN, Graph
from esglean.models.graphs.quantising import in_seven_bits
from esglean.models.hub import TOKENIZER_FILE, base_folder
from esglean.models.merging import Merger
from esglean.models.sessions import open_graph
from esglean.models.windows import Packer

MINILM, ROBERTA = (6, 384), (12, 768)  # layers and width
ROWS, RUNS = 512, 100


@cache
def throughput(int8: bool) -> float:
    """Operations a second on all cores, for the largest product in a layer of MiniLM."""
    random, add, width = np.random.default_rng(0), Graph(), MINILM[1]
    weight, rows = (random.normal(size=(n, width)).astype(np.float32) for n in (4 * width, ROWS))
    given = add.input("rows", FLOATS, ROWS, width)
    if int8:
        integers, scales = in_seven_bits(weight)
        product = add("DynamicQuantizeMatMul", given, integers.T, scales, domain=RUNTIME_DOMAIN)
    else:
        product = add("MatMul", given, weight.T)
    with TemporaryDirectory() as folder:
        (file := Path(folder, "product.onnx")).write_bytes(
            add.model({"product": product}).SerializeToString()
        )
        session = open_graph(file)

    def work(_: int) -> None:
        for _ in range(RUNS):
            session.run(None, {"rows": rows})

    times, cores = [], available_cores()
    with ThreadPoolExecutor(cores) as pool:
        for _ in range(5):
            start = time.perf_counter()
            list(pool.map(work, range(cores)))
            times.append(time.perf_counter() - start)
    return cores * RUNS * 2 * ROWS * weight.size / min(times)


def least_seconds(lengths: list[int], layers: int, width: int, int8: bool) -> float:
    """For sequences of those lengths, with no padding. Attention is always in floats."""
    linear = 2 * 12 * width**2 * sum(lengths)
    attention = 2 * 2 * width * sum(length**2 for length in lengths)
    return layers * (linear / throughput(int8) + attention / throughput(False))


def sentence_lengths(files: list[Path], base: str, context: int, most: int) -> list[int]:
    """In tokens, as the scripts give them to their models."""
    packer, lengths = Packer(base_folder(base, "main") / TOKENIZER_FILE), []
    for file in files:
        with pypdfium2.PdfDocument(file) as document:
            texts = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
        for text in texts:
            page = [len(ids) + 1 for ids in packer.tokenise(list(sentencex.segment("en", text)))]
            lengths += [
                min(sum(page[max(place - context, 0) : place + context + 1]) + 1, most)
                for place in range(len(page))
            ]
    return lengths


def our_lengths(pages: list[list[str]]) -> tuple[list[int], list[int]]:
    """Each window's tokens, and the rows that `english` merges them into."""
    installed = esglean.describe_model("english")
    packer, recipe = Packer(installed.cache / TOKENIZER_FILE), installed.card.recipe
    merger, tokens, rows = Merger(load_file(installed.folder / WEIGHTS_FILE)), [], []
    for units in map(packer.tokenise, pages):
        skimmed = merger.skimmed(units, recipe["skim_below"])
        for window in packer.pack(units, recipe["window_tokens"]):
            tokens.append(len(window.ids))
            rows.append(int(merger.rows(window, skimmed)[-1]) + 1)
    return tokens, rows
