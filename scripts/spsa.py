"""Tunes a game's search parameters by SPSA, on the match runner. See docs/search.md."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from matplotlib.figure import Figure

from plyworks.adapters import registry
from plyworks.arena.flags import between
from plyworks.arena.match import arguments, schedule
from plyworks.arena.match.configure import match_settings
from plyworks.arena.match.console import INTERRUPTED, say, terminable
from plyworks.arena.match.journal import Journal
from plyworks.arena.match.referee import Outcome
from plyworks.arena.match.tally import FAULTS
from plyworks.engines.core.errors import InputError
from plyworks.engines.core.files import replace_file
from plyworks.protocol.client import EngineError
from plyworks.protocol.option import parameter_options

ALPHA, GAMMA, STABILITY = 0.602, 0.101, 0.1  # Spall's schedule


class Parameter(NamedTuple):
    name: str
    start: int
    step: int  # how far each engine is from the current value, at the end of the run
    low: int
    high: int

    def clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)


def parse_parameter(game: str, text: str) -> Parameter:
    known = {option.name: option for option in parameter_options(registry.load(game).parameters)}
    found = re.fullmatch(r"(\w+)(?:=([^:]+))?(?::([1-9][0-9]{0,4}))?", text)
    if not found or found[1] not in known:
        raise InputError(f"'{text}' is not NAME[=START][:STEP] for a search parameter of {game}")
    option = known[found[1]]
    start = int(option.parse(found[2]) if found[2] else option.default)
    low = max(option.low, min(start, 1))  # 0 would switch the rule off
    return Parameter(option.name, start, int(found[3] or max(start // 5, 1)), low, option.high)


class Tuner:
    """The values follow from the results alone, in their order, so the journal is all that a run keeps."""

    def __init__(self, parameters: list[Parameter], pairs: int, rate: float, seed: int) -> None:
        self.parameters, self.pairs, self.rate, self.seed = parameters, pairs, rate, seed
        self.history = [[float(parameter.start) for parameter in parameters]]

    def shifts(self, index: int) -> list[float]:
        random, scale = Random(f"{self.seed} spsa {index // 2}"), (self.pairs / (index // 2 + 1)) ** GAMMA
        return [random.choice((-1, 1)) * scale * parameter.step for parameter in self.parameters]

    def options(self, index: int) -> list[dict[str, int]]:
        """Those of the two engines. Rounding at random keeps small parameters unbiased."""
        noise = Random(f"{self.seed} rounding {index // 2}").random()
        rows = list(zip(self.parameters, self.history[-1], self.shifts(index), strict=True))
        return [{p.name: int(p.clamp(at + sign * by + noise)) for p, at, by in rows} for sign in (1, -1)]

    def learn(self, outcome: Outcome) -> None:
        decay = ((STABILITY + 1) / (STABILITY + (outcome.index // 2 + 1) / self.pairs)) ** ALPHA
        gain = self.rate * decay * (2 * outcome.points - 1)
        rows = zip(self.parameters, self.history[-1], self.shifts(outcome.index), strict=True)
        self.history.append([p.clamp(at + gain * p.step**2 / by) for p, at, by in rows])

    def report(self, folder: Path) -> str:
        """Draws the values so far, and gives the latest as flags of `plyworks match`."""
        count = len(self.parameters)
        figure = Figure((7, 1 + 1.6 * count), layout="constrained")
        plots = figure.subplots(count, sharex=True, squeeze=False)[:, 0]
        for axes, parameter, values in zip(
            plots, self.parameters, zip(*self.history, strict=True), strict=True
        ):
            axes.plot(values)
            axes.set(ylabel=parameter.name)
        plots[-1].set(xlabel="games")
        figure.savefig(folder / "spsa.png")
        return " ".join(
            f"-a {p.name}={at:.0f}" for p, at in zip(self.parameters, self.history[-1], strict=True)
        )


def tune(own: Namespace, rest: list[str]) -> int:
    parameters = [parse_parameter(own.game, text) for text in own.parameters]
    args = arguments.parse([own.game, "best", "best", "--out", str(own.out), *rest])
    if args.more or args.sprt or args.games or len({p.name for p in parameters}) < len(parameters):
        raise InputError("name each parameter once, before any flag, and set the length with --pairs alone")
    settings, path, status = match_settings(args), own.out / "spsa.json", 0
    plan = json.dumps({"version": 1, "parameters": parameters, "pairs": own.pairs, "rate": own.rate})
    with Journal(own.out, own.game) as journal:
        if journal.outcomes and not (path.exists() and path.read_text() == plan):
            raise InputError(f"{own.out} holds other parameters, --pairs or --rate: choose another --out")
        settings = schedule.begin(args, settings, journal)
        replace_file(path, plan.encode())
        tuner = Tuner(parameters, own.pairs, own.rate, settings.seed)
        for outcome in journal.outcomes.values():
            tuner.learn(outcome)
        outcomes = schedule.play(args, settings, journal, 2 * own.pairs, tuner.options)
        try:
            with terminable(), closing(outcomes):
                for outcome in outcomes:
                    tuner.learn(outcome)
                    if outcome.ending in FAULTS:
                        say(f"Game {outcome.index + 1}: {outcome.reason}")
                    if len(journal.outcomes) % max(own.pairs // 10, 100) == 0:
                        say(f"{len(journal.outcomes)}/{2 * own.pairs} {tuner.report(own.out)}")
        except KeyboardInterrupt:
            status = INTERRUPTED
        print(tuner.report(own.out))
    return status


def main() -> int:
    others = "Limits, openings, adjudication, -o, -j, --seed and --scheduler are as in `plyworks match`."
    parser = ArgumentParser("python -m scripts.spsa", description=__doc__, epilog=others, allow_abbrev=False)
    add = parser.add_argument
    add("game", metavar="GAME", choices=registry.GAMES)
    add("parameters", nargs="+", metavar="NAME[=START][:STEP]", help="default: the game's value, and a fifth")
    add("--out", type=Path, required=True, metavar="FOLDER", help="a run found there is resumed")
    add("--pairs", type=between(int, 1, 10**7), default=10_000, help="of games (default %(default)s)")
    add("--rate", type=between(float, 1e-6, 1), default=0.002, help="steps a win, at the end (%(default)s)")
    try:
        return tune(*parser.parse_known_args())
    except (InputError, EngineError, OSError) as error:
        say(f"spsa: error: {error}")
        return 2 if isinstance(error, InputError) else 1


if __name__ == "__main__":
    sys.exit(main())
