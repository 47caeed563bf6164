"""The third stage: fits a network to the samples with AdamW, and quantises it."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.core import network_file
from engines.core.errors import RecordError
from engines.core.network_file import HIDDEN_UNIT, OUTPUT_UNIT, SCORE_UNIT, Shape
from scripts.training.kernel import learn
from scripts.training.samples import Samples

BATCH = 8192
LEARNING_RATE = 0.002  # it falls in a straight line to nothing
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

    def epochs(self, samples: Samples, held_out: Samples, total: int) -> Iterator[list[float]]:
        """Trains until `total` epochs are done, and pauses after each."""
        steps = -(-len(samples) // BATCH)
        for epoch in range(len(self.losses), total):
            order = np.random.default_rng(epoch).permutation(len(samples))
            loss = 0.0
            for step in range(steps):
                done = epoch * steps + step
                rate = LEARNING_RATE * min((done + 1) / 200, 1 - done / (total * steps))
                loss += self._step(samples.take(order[step * BATCH : (step + 1) * BATCH], axis=0), rate)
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
        hidden, output, biases = np.split(self.weights, self.shape.offsets()[1:])
        scaled = np.concatenate([hidden * HIDDEN_UNIT, output * OUTPUT_UNIT, biases * SCORE_UNIT])
        return network_file.pack(self.shape, scaled.round().astype("<i2").tobytes())

    def checkpoint(self) -> bytes:
        file = io.BytesIO()
        state = np.stack([self.weights, self.momentum, self.variance])
        np.savez(file, version=CHECKPOINT_VERSION, shape=self.shape, state=state, losses=self.losses)
        return file.getvalue()


def new_trainer(shape: Shape) -> Trainer:
    weights = np.random.default_rng(0).normal(0, 0.04, shape.weight_count()).astype(np.float32)
    biases, output_rows, output_biases = shape.offsets()
    weights[biases:output_rows] = 0.1
    weights[output_biases:] = 0
    return Trainer(shape, weights, np.zeros_like(weights), np.zeros_like(weights))


def resume_trainer(path: Path, shape: Shape) -> Trainer:
    with np.load(path) as saved:
        if saved["version"] != CHECKPOINT_VERSION or saved["state"].shape != (3, shape.weight_count()):
            raise RecordError(f"{path} is of another version or width: give another --name")
        weights, momentum, variance = saved["state"]
        return Trainer(shape, weights, momentum, variance, saved["losses"].tolist())
