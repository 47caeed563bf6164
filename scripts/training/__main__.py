"""python -m scripts.training GAME play|label|train. Each stage skips what is already on disk."""

import argparse
import shlex
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from arena.pool import open_pool
from engines.core.errors import InputError
from engines.core.files import replace_file
from engines.core.network_file import WIDTHS, Shape
from scripts.training.label import LabelTask, label_shard
from scripts.training.play import PlayTask, play_shard
from scripts.training.recipe import load_recipe
from scripts.training.samples import load_samples
from scripts.training.train import new_trainer, resume_trainer

T = TypeVar("T")
GAMES, SAMPLES = "games-{:05}.txt", "samples-{:05}.bin"


def run_shards(
    work: Callable[[T], tuple[int, bytes]], tasks: Iterable[T], name: str, args: argparse.Namespace
) -> None:
    with open_pool(args.workers, args.scheduler) as pool:
        for shard, data in pool.run(work, tasks):
            replace_file(args.folder / name.format(shard), data)
            print("wrote", name.format(shard), flush=True)


def play(args: argparse.Namespace) -> None:
    missing = (shard for shard in range(args.shards) if not (args.folder / GAMES.format(shard)).exists())
    run_shards(play_shard, (PlayTask(args.game, n, args.teacher, args.limit) for n in missing), GAMES, args)


def label(args: argparse.Namespace) -> None:
    shards = {int(path.stem.removeprefix("games-")): path for path in sorted(args.folder.glob("games-*.txt"))}
    if not shards:
        raise InputError(f"{args.folder} holds no games: run the stage `play` first")
    tasks = (
        LabelTask(args.game, shard, args.teacher, args.limit, args.steps, path.read_text("utf-8"))
        for shard, path in shards.items()
        if not (args.folder / SAMPLES.format(shard)).exists()
    )
    run_shards(label_shard, tasks, SAMPLES, args)


def train(args: argparse.Namespace) -> None:
    from scripts.training.plot import plot_losses  # slow to import, and workers import this module

    recipe, paths = load_recipe(args.game), sorted(args.folder.glob("samples-*.bin"))
    if len(paths) < 2:
        raise InputError(f"{args.folder} needs two sample files or more, since the first is held out")
    held_out, samples = load_samples(paths[:1], recipe), load_samples(paths[1:], recipe)
    shape, checkpoint = Shape(recipe.inputs, args.width, recipe.buckets), args.folder / f"{args.name}.npz"
    trainer = resume_trainer(checkpoint, shape) if checkpoint.exists() else new_trainer(shape)
    print(f"{len(samples):,} samples", flush=True)
    for loss, held_out_loss in trainer.epochs(samples, held_out, args.epochs):
        replace_file(checkpoint.with_suffix(".bin"), trainer.network())
        replace_file(checkpoint, trainer.checkpoint())
        plot_losses(trainer.losses, checkpoint.with_suffix(".png"))
        print(f"epoch {len(trainer.losses)}: loss {loss:.6f}, held out {held_out_loss:.6f}", flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m scripts.training", description=__doc__)
    parser.add_argument("game")
    stages = parser.add_subparsers(required=True)
    playing, labelling, training = (stages.add_parser(stage.__name__) for stage in (play, label, train))
    for stage, run in (playing, play), (labelling, label), (training, train):
        stage.set_defaults(run=run)
        stage.add_argument("--folder", type=Path, help="for all files (default: data/GAME)")
    for stage, limit in (playing, "depth 3"), (labelling, "depth 1"):
        stage.add_argument("--teacher", type=shlex.split, required=True, help="an engine's command")
        stage.add_argument("--limit", default=limit, help="of each search (default: %(default)s)")
        stage.add_argument("--workers", type=int, help="local processes (default: 1)")
        stage.add_argument("--scheduler", help="the address of a Dask cluster")
    playing.add_argument("--shards", type=int, default=100, help="of 500 games each (default: %(default)s)")
    labelling.add_argument(
        "--steps", type=int, default=6, help="of a side line, at most (default: %(default)s)"
    )
    training.add_argument(
        "--width", type=int, choices=WIDTHS, metavar="N", default=256, help="a multiple of 32"
    )
    training.add_argument("--epochs", type=int, default=12)
    training.add_argument("--name", default="network", help="of the network, checkpoint and plot")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    args.folder = args.folder or Path("data", args.game)
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
        args.run(args)
    except (InputError, OSError, ModuleNotFoundError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
