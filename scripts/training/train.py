"""The third stage: fits a network to the samples with AdamW, and quantises it."""

import hashlib
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plyworks.engines.core import network_file
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.network_file import HIDDEN_UNIT, OUTPUT_UNIT, SCORE_UNIT, Shape
from scripts.training.kernel import learn
from scripts.training.samples import Samples

BATCH = 8192
RATE = 0.002  # it falls in a straight line to nothing
WEIGHT_DECAY = 0.1
MOST_WEIGHT = 1.98  # so that hidden value x output weight fits 16 bits
CHECKPOINT_VERSION = 1

Floats = NDArray[np.float32]


@dataclass
class Trainer:
    shape: Shape
    weights: Floats  # in the order of the network file
    momentum: Floats
    variance: Floats
    losses: list[list[float]] = field(default_factory=list)  # training and held-out, for each epoch done
    start: str = ""  # the digest of the network that it began from, if any

    def epochs(
        self, samples: Samples, held_out: Samples, total: int, rate: float, batch: int
    ) -> Iterator[list[float]]:
        """Trains until `total` epochs are done, and pauses after each."""
        steps = -(-len(samples) // batch)
        for epoch in range(len(self.losses), total):
            order = np.random.default_rng(epoch).permutation(len(samples))
            loss = 0.0
            for step in range(steps):
                done = epoch * steps + step
                share = min((done + 1) / 200, 1 - done / (total * steps))
                chosen = samples.take(order[step * batch : (step + 1) * batch], axis=0)
                loss += self._step(chosen, rate * share)
            self.losses.append([loss / len(samples), self.loss(held_out)])
            yield self.losses[-1]

    def loss(self, samples: Samples) -> float:
        return learn(self.weights, np.zeros_like(self.weights), samples, self.shape) / len(samples)

    def _step(self, batch: Samples, rate: float) -> float:
        gradient = np.zeros_like(self.weights)
        loss = learn(self.weights, gradient, batch, self.shape)
        self.momentum += 0.1 * (gradient - self.momentum)
        self.variance += 0.005 * (gradient * gradient - self.variance)
        self.weights -= rate * (self.momentum / (np.sqrt(self.variance) + 1e-5) + WEIGHT_DECAY * self.weights)
        np.clip(self.weights, -MOST_WEIGHT, MOST_WEIGHT, out=self.weights)
        return loss

    def network(self) -> bytes:
        """The network file."""
        scaled = self.weights * units(self.shape)
        return network_file.pack(self.shape, scaled.round().astype("<i2").tobytes())

    def checkpoint(self) -> bytes:
        file = io.BytesIO()
        state = np.stack([self.weights, self.momentum, self.variance])
        np.savez(
            file,
            version=CHECKPOINT_VERSION,
            shape=self.shape,
            state=state,
            losses=self.losses,
            start=self.start,
        )
        return file.getvalue()


def units(shape: Shape) -> Floats:
    """What stands for 1.0 at each place in a network file."""
    counts = np.diff([0, *shape.offsets()[1:], shape.weight_count()])
    return np.repeat(np.array([HIDDEN_UNIT, OUTPUT_UNIT, SCORE_UNIT], np.float32), counts)


def random_weights(shape: Shape) -> Floats:
    weights = np.random.default_rng(0).normal(0, 0.04, shape.weight_count()).astype(np.float32)
    biases, output_rows, output_biases = shape.offsets()
    weights[biases:output_rows] = 0.1
    weights[output_biases:] = 0
    return weights


def stored_weights(path: Path, shape: Shape) -> Floats:
    stored, data = network_file.read(path, shape.inputs)
    if stored != shape:
        raise RecordError(f"{path} has the shape {tuple(stored)}, not {tuple(shape)}: see --width")
    return np.frombuffer(data, "<i2").astype(np.float32) / units(shape)


def new_trainer(shape: Shape, start: Path | None = None) -> Trainer:
    weights = stored_weights(start, shape) if start else random_weights(shape)
    return Trainer(shape, weights, np.zeros_like(weights), np.zeros_like(weights), start=_digest(start))


def resume_trainer(path: Path, shape: Shape, start: Path | None = None) -> Trainer:
    with np.load(path) as saved:
        if saved["version"] != CHECKPOINT_VERSION or saved["state"].shape != (3, shape.weight_count()):
            raise RecordError(f"{path} is of another version or width: give another --name")
        begun = str(saved.get("start", ""))
        if start and _digest(start) != begun:
            raise RecordError(
                f"{path} is not known to have begun from {start}: "
                "give another --name to start from that, or drop --start to go on from the checkpoint"
            )
        weights, momentum, variance = saved["state"]
        return Trainer(shape, weights, momentum, variance, saved["losses"].tolist(), begun)


def _digest(path: Path | None) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path else ""
