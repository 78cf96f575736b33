"""The trained parameters of every method: those shipped, or a site's own."""

import json
import logging
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from recommender.errors import WikitrailError
from recommender.graph.weights import Crd, Hard
from recommender.library.arrays import Array
from recommender.ranking.signals import FEATURES

FILE_NAME = "ranker.json"


@dataclass(frozen=True)
class Network:
    """Standardised features, layers of rectified units, then one score."""

    centre: Array
    scale: Array
    weights: tuple[Array, ...]
    biases: tuple[Array, ...]
    # A weight for each raw feature, added to the score. Descent neither sees nor changes it.
    prior: Array | None = None

    def __call__(self, features: Array) -> Array:
        scores = self.activations(features)[-1][:, 0]
        return scores if self.prior is None else scores + features @ self.prior

    def activations(self, features: Array) -> list[Array]:
        """The input of every layer, and last the output."""
        layers = [features - self.centre]
        layers[0] *= self.scale
        for weights, bias in zip(self.weights, self.biases, strict=True):
            layer = layers[-1] @ weights
            layer += bias
            layers.append(layer if bias is self.biases[-1] else np.maximum(layer, 0, out=layer))
        return layers

    def to_json(self) -> dict[str, Any]:
        def plain(array: Array) -> Any:
            return array.astype(float).round(4).tolist()

        return {
            "centre": plain(self.centre),
            "scale": plain(self.scale),
            "weights": [plain(weights) for weights in self.weights],
            "biases": [plain(bias) for bias in self.biases],
            **({} if self.prior is None else {"prior": plain(self.prior)}),
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        return cls(
            np.array(fields["centre"], np.float32),
            np.array(fields["scale"], np.float32),
            tuple(np.array(weights, np.float32) for weights in fields["weights"]),
            tuple(np.array(bias, np.float32) for bias in fields["biases"]),
            np.array(fields["prior"], np.float32) if "prior" in fields else None,
        )


class RankerFileError(WikitrailError):
    """A ranker's file cannot be used."""


@dataclass(frozen=True)
class RankerModel:
    hard: Hard
    crd: Crd
    network: Network
    # The textbooks that it learnt from, which are no fair test of it.
    books: tuple[str, ...] = ()

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return cls.load(Path(__file__).with_name(FILE_NAME))

    @classmethod
    def for_site(cls, data_dir: Path) -> Self:
        path = data_dir / FILE_NAME
        try:
            return cls.load(path) if path.exists() else cls.shipped()
        except RankerFileError as error:
            logging.getLogger(__name__).warning("%s", error)
            return cls.shipped()

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            fields = json.loads(path.read_bytes())
            if tuple(fields["features"]) != FEATURES:
                raise ValueError("it was fitted on other features")
            network = Network.from_json(fields["network"])
            return cls(
                Hard(**fields["hard"]), Crd(**fields["crd"]), network, tuple(fields["books"])
            )
        except (ValueError, KeyError, TypeError) as error:
            raise RankerFileError(
                f"{path} cannot be used ({error}), so the shipped ranker serves instead. "
                "Delete it, and run `wikitrail train ranker` to fit this site's own again."
            ) from error

    def save(self, path: Path) -> None:
        fields = {
            "hard": asdict(self.hard),
            "crd": asdict(self.crd),
            "books": self.books,
            "features": FEATURES,
            "network": self.network.to_json(),
        }
        draft = path.with_name(f"{path.name}.new")
        draft.write_text(json.dumps(fields, separators=(",", ":")) + "\n", encoding="utf-8")
        draft.replace(path)
