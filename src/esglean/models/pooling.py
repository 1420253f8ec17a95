"""Summaries of a unit's token vectors that, unlike their mean, depend on the order of the words.

Deshayes and Murnaghan propose both. Each takes [tokens, width] and gives `PARTS` vectors, joined.
"""

from collections.abc import Callable

import numpy as np

PARTS = 2
_RANK = 4  # a sentence has few tokens, and further modes fit only their noise
_NEGLIGIBLE = 1e-6


def dynamic_modes(tokens: np.ndarray) -> np.ndarray:
    """EigenSent (Kayal and Tsatsaronis, 2019): the leading mode, from one token back and two."""
    return np.concatenate([leading_mode(tokens, delays) for delays in range(1, PARTS + 1)])


def leading_mode(tokens: np.ndarray, delays: int = 1) -> np.ndarray:
    """What the strongest mode of a dynamic mode decomposition adds to the first token.

    A mode alone has no sign or scale, so it is taken with its amplitude.
    """
    if len(tokens) <= delays or not tokens.any():
        return np.asarray(tokens.mean(axis=0))
    count = len(tokens) - delays + 1
    states = np.hstack([tokens[delay : delay + count] for delay in range(delays)], dtype=np.float64)
    products = states @ states.T  # all that follows is in the span of the few states
    energies, mixes = np.linalg.eigh(products[:-1, :-1])
    kept = np.flatnonzero(energies > _NEGLIGIBLE * energies[-1])[-_RANK:]
    if not kept.size:
        return np.asarray(tokens.mean(axis=0))
    basis = mixes[:, kept] / np.sqrt(energies[kept])
    rates, modes = np.linalg.eig(basis.T @ products[:-1, 1:] @ basis)
    amplitudes = np.linalg.lstsq(modes, basis.T @ products[:-1, 0], rcond=_NEGLIGIBLE)[0]
    lasting = (np.abs(rates).clip(max=1)[:, None] ** np.arange(count)).sum(axis=1)
    best = np.argmax(np.abs(amplitudes) * lasting)
    shares = basis @ (modes[:, best] * amplitudes[best]).real
    return np.asarray(shares @ tokens[: count - 1], dtype=tokens.dtype)


def wavelet_details(tokens: np.ndarray) -> np.ndarray:
    """Of a Haar transform along the tokens: the energy of the details, and the coarsest detail."""
    details = haar_details(tokens)
    if not details:
        return np.zeros(PARTS * tokens.shape[1], dtype=tokens.dtype)
    energy = np.sqrt(np.square(np.concatenate(details)).mean(axis=0))
    return np.concatenate([energy, details[-1][0]])


def haar_details(tokens: np.ndarray) -> list[np.ndarray]:
    """Half-differences of neighbours, finest first. An odd one out joins the next level."""
    details = []
    while len(tokens) > 1:
        paired = len(tokens) // 2 * 2
        first, second = tokens[0:paired:2], tokens[1:paired:2]
        details.append((first - second) / 2)
        tokens = np.concatenate([(first + second) / 2, tokens[paired:]])
    return details


POOLINGS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "dmd": dynamic_modes,
    "wavelet": wavelet_details,
}
