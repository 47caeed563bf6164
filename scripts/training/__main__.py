"""python -m scripts.training GAME selfplay|play|label|train. Each stage skips what is already on disk."""

import argparse
import json
import shlex
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from plyworks.arena.flags import between
from plyworks.arena.pool import open_pool
from plyworks.engines.core.errors import InputError
from plyworks.engines.core.files import replace_file
from plyworks.engines.core.network_file import WIDTHS, Shape
from scripts.training.label import LabelTask, label_shard
from scripts.training.play import PlayTask, play_shard
from scripts.training.recipe import load_recipe
from scripts.training.samples import load_samples
from scripts.training.selfplay import SelfPlayTask, selfplay_shard
from scripts.training.train import BATCH, RATE, new_trainer, resume_trainer

T = TypeVar("T")
GAMES, SAMPLES = "games-{:05}.txt", "samples-{:05}.bin"
DECIDING = "game", "stage", "nodes", "samples", "teacher", "limit", "steps"  # what a shard holds
COUNT, DEFAULT = between(int, 1, 10**9), " (default: %(default)s)"


def run_shards(
    work: Callable[[T], tuple[int, bytes]], tasks: Iterable[T], name: str, args: argparse.Namespace
) -> None:
    with open_pool(args.workers, args.scheduler) as pool:
        for shard, data in pool.run(work, tasks):
            path = args.folder / name.format(shard)
            replace_file(path.with_suffix(".json"), json.dumps(settings(args)).encode())
            replace_file(path, data)
            print("wrote", name.format(shard), flush=True)


def settings(args: argparse.Namespace) -> dict[str, object]:
    return {"version": 1} | {name: getattr(args, name) for name in DECIDING if name in args}


def missing(name: str, args: argparse.Namespace, shards: Iterable[int] | None = None) -> list[int]:
    """The shards to write. One that is on disk must be what these flags would make."""
    shards = range(args.first, args.first + args.shards) if shards is None else shards
    paths = {shard: args.folder / name.format(shard) for shard in shards}
    for path in filter(Path.exists, paths.values()):
        try:
            stored = dict(json.loads(path.with_suffix(".json").read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            print(f"keeping {path.name}, whose settings are unknown", file=sys.stderr)
            continue
        for key, wanted in settings(args).items():
            if stored.get(key) != wanted:
                raise InputError(
                    f"{path} was made with {key} {stored.get(key)}, not {wanted}: "
                    "give another --first or --folder"
                )
    return [shard for shard, path in paths.items() if not path.exists()]


def selfplay(args: argparse.Namespace) -> None:
    tasks = (SelfPlayTask(args.game, shard, args.nodes, args.samples) for shard in missing(SAMPLES, args))
    run_shards(selfplay_shard, tasks, SAMPLES, args)


def play(args: argparse.Namespace) -> None:
    tasks = (PlayTask(args.game, shard, args.teacher, args.limit) for shard in missing(GAMES, args))
    run_shards(play_shard, tasks, GAMES, args)


def label(args: argparse.Namespace) -> None:
    shards = {int(path.stem.removeprefix("games-")): path for path in sorted(args.folder.glob("games-*.txt"))}
    chosen = [shard for shard in shards if shard >= args.first]
    if not chosen:
        raise InputError(f"{args.folder} holds no games from number {args.first}: run the stage `play` first")
    tasks = (
        LabelTask(args.game, shard, args.teacher, args.limit, args.steps, shards[shard].read_text("utf-8"))
        for shard in missing(SAMPLES, args, chosen)
    )
    run_shards(label_shard, tasks, SAMPLES, args)


def train(args: argparse.Namespace) -> None:
    from scripts.training.plot import plot_losses  # slow to import, and workers import this module

    recipe, paths = load_recipe(args.game), sorted(args.folder.glob("samples-*.bin"))
    if len(paths) < 2:
        raise InputError(f"{args.folder} needs two sample files or more, since the last is held out")
    held_out, samples = load_samples(paths[-1:], recipe), load_samples(paths[:-1], recipe)
    shape, checkpoint = Shape(recipe.inputs, args.width, recipe.buckets), args.folder / f"{args.name}.npz"
    resuming = checkpoint.exists()
    trainer = resume_trainer(checkpoint, shape, args.start) if resuming else new_trainer(shape, args.start)
    if (done := len(trainer.losses)) >= args.epochs:
        raise InputError(f"{checkpoint} has finished epoch {done}: give more --epochs, or another --name")
    print(f"{len(samples):,} samples", flush=True)
    for loss, held_out_loss in trainer.epochs(samples, held_out, args.epochs, args.rate, args.batch):
        replace_file(checkpoint.with_suffix(".bin"), trainer.network())
        replace_file(checkpoint, trainer.checkpoint())
        plot_losses(trainer.losses, checkpoint.with_suffix(".png"))
        print(f"epoch {len(trainer.losses)}: loss {loss:.6f}, held out {held_out_loss:.6f}", flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m scripts.training", description=__doc__)
    parser.add_argument("game")
    stages = parser.add_subparsers(dest="stage", required=True)
    runs = selfplay, play, label, train
    selfplaying, playing, labelling, training = parsers = [stages.add_parser(run.__name__) for run in runs]
    for stage, run in zip(parsers, runs, strict=True):
        stage.set_defaults(run=run)
        stage.add_argument("--folder", type=Path, help="for all files (default: data/GAME)")
    for stage in selfplaying, playing, labelling:
        stage.add_argument("--first", type=between(int, 0, 90_000), default=0, help="the first file's number")
        stage.add_argument("--workers", type=COUNT, help="local processes (default: 1)")
        stage.add_argument("--scheduler", help="the address of a Dask cluster")
    for stage, limit in (playing, "depth 3"), (labelling, "depth 1"):
        stage.add_argument("--teacher", type=shlex.split, required=True, help="an engine's command")
        stage.add_argument("--limit", default=limit, help="of each search" + DEFAULT)
    for stage in selfplaying, playing:
        stage.add_argument(
            "--shards", type=between(int, 1, 9999), default=100, help="files to write" + DEFAULT
        )
    selfplaying.add_argument("--nodes", type=COUNT, default=600, help="a move, roughly" + DEFAULT)
    selfplaying.add_argument("--samples", type=COUNT, default=100_000, help="in a file" + DEFAULT)
    labelling.add_argument("--steps", type=COUNT, default=6, help="of a side line, at most" + DEFAULT)
    training.add_argument(
        "--width", type=int, choices=WIDTHS, metavar="N", default=256, help="a multiple of 32" + DEFAULT
    )
    training.add_argument("--start", type=Path, help="a network to train further")
    training.add_argument("--epochs", type=COUNT, default=12)
    training.add_argument("--rate", type=between(float, 0, 1), default=RATE, help="at first" + DEFAULT)
    training.add_argument("--batch", type=COUNT, default=BATCH, help="samples a step" + DEFAULT)
    training.add_argument("--name", default="network", help="of the network, checkpoint and plot")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    args.folder = args.folder or Path("data", args.game)
    try:
        load_recipe(args.game)
        args.folder.mkdir(parents=True, exist_ok=True)
        args.run(args)
    except (InputError, OSError, ModuleNotFoundError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
