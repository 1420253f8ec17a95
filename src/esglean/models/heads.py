"""What follows the encoder, in numpy: a GRU over the page's units, then the heads."""

from collections.abc import Mapping

import numpy as np

from esglean.models.card import sigmoid

Weights = Mapping[str, np.ndarray]


def in_context(vectors: np.ndarray, weights: Weights) -> np.ndarray:
    """One page's unit vectors, each with what the GRU carries to it from both sides."""
    if "context.weight_ih_l0" not in weights:
        return vectors
    forwards = _gru(vectors, weights, "l0")
    backwards = _gru(vectors[::-1], weights, "l0_reverse")[::-1]
    return np.hstack([vectors, forwards, backwards])


def head_logits(vectors: np.ndarray, weights: Weights) -> dict[str, np.ndarray]:
    names = {key.split(".")[1] for key in weights if key.startswith("heads.")}
    return {
        name: _linear(vectors, weights[f"heads.{name}.weight"], weights[f"heads.{name}.bias"])
        for name in names
    }


def link_logits(
    vectors: np.ndarray, ends: np.ndarray, cues: np.ndarray, weights: Weights
) -> dict[str, np.ndarray]:
    """What comparing each unit with the one before adds to the logits of tags and kinds.

    `vectors` are in context. `ends` holds those of each unit's first token and of its separator.
    """

    def layer(name: str, *inputs: np.ndarray) -> np.ndarray:
        joined = np.hstack(inputs)
        return _linear(joined, weights[f"links.{name}.weight"], weights[f"links.{name}.bias"])

    means, context = np.split(vectors, [ends.shape[1] // 2], axis=1)
    form, subject = layer("form", means, ends, cues), layer("subject", means)
    last_form, last_subject = (np.pad(one, ((1, 0), (0, 0)))[:-1] for one in (form, subject))
    compared = subject * last_subject, np.abs(subject - last_subject)
    hidden = layer("hidden", form, last_form, *compared, context, cues).clip(0)
    return {name: layer(name, hidden) for name in ("tags", "kinds")}


def _gru(vectors: np.ndarray, weights: Weights, direction: str) -> np.ndarray:
    """PyTorch's gate order: reset, update, new."""
    input_weight, input_bias, state_weight, state_bias = (
        weights[f"context.{part}_{direction}"]
        for part in ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
    )
    size = state_weight.shape[1]
    states = np.zeros((len(vectors) + 1, size), dtype=np.float32)
    for place, fresh in enumerate(_linear(vectors, input_weight, input_bias)):
        carried = _linear(states[place], state_weight, state_bias)
        reset, update = sigmoid(fresh[: 2 * size] + carried[: 2 * size]).reshape(2, size)
        new = np.tanh(fresh[2 * size :] + reset * carried[2 * size :])
        states[place + 1] = new + update * (states[place] - new)
    return states[1:]


def _linear(vectors: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> np.ndarray:
    # Not `@`: BLAS would wake threads that spin and take the cores from the encoder.
    return np.asarray(np.einsum("...i,oi->...o", vectors, weight) + bias)
