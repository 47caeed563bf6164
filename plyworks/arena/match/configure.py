"""Turns the command line into a match's settings, refusing what cannot work."""

import os
import shlex
import shutil
from argparse import Namespace
from dataclasses import replace
from hashlib import sha256

from plyworks.adapters import records, registry
from plyworks.arena.launch import default_dialect
from plyworks.arena.match.arguments import DEFAULT_TC, time_control
from plyworks.arena.match.settings import Adjudication, Control, Entrant, OpeningPlan, Settings
from plyworks.arena.match.stats import Sprt
from plyworks.engines.core.errors import InputError


def match_settings(args: Namespace) -> Settings:
    """All but the seed, which may come from a stored match."""
    rules = _rules(args)
    a, b = _entrant(args, "a"), _entrant(args, "b")
    if a.name == b.name:
        a, b = replace(a, name=f"{a.name} (A)"), replace(b, name=f"{b.name} (B)")
    if args.draw and not args.draw[2]:
        raise InputError("--draw needs at least one move")
    book = args.openings and args.openings.read_text("utf-8-sig", "replace")  # as stored digests were made
    digest = sha256(book.encode()).hexdigest()[:16] if args.openings else None
    return Settings(
        game=args.game,
        entrants=(a, b),
        rules=rules,
        openings=OpeningPlan(digest, args.opening_plies, args.balance, args.in_order),
        adjudication=Adjudication(
            args.resign and tuple(args.resign), args.draw and tuple(args.draw), args.max_plies
        ),
        margin=args.margin,
        patience=args.patience,
    )


def match_test(args: Namespace) -> Sprt | None:
    if not args.sprt:
        return None
    if args.sprt[0] >= args.sprt[1]:
        raise InputError("--sprt needs ELO0 below ELO1")
    return Sprt(args.sprt[0], args.sprt[1], args.alpha, args.beta, args.sprt_model)


def _rules(args: Namespace) -> dict[str, str]:
    """The game's options, which the referee and both engines must share."""
    names = {name.lower() for name in records.rule_options(registry.load(args.game))}
    for name, _ in args.option_a + args.option_b:
        if name.lower() in names:
            raise InputError(f"{name} is a rule of the game: give it to both engines, with --option")
    chosen = {name: value for name, value in args.option if name.lower() in names}
    return records.rule_options(records.Record(args.game, options=chosen).adapter())


def _entrant(args: Namespace, side: str) -> Entrant:
    text: str = getattr(args, side)
    styles = list(registry.load(args.game).styles())
    options = dict(args.option + getattr(args, f"option_{side}"))
    if text.lower() in styles:
        name, command = text.lower(), []
        options = {"Style": name} | options
    else:
        command = _command(text)
        name = " ".join(os.path.basename(word) for word in command)
        if not command or not (args.scheduler or shutil.which(command[0])):  # a cluster has its own files
            raise InputError(
                f"'{text}' is neither a program nor a style of {args.game} ({', '.join(styles)})"
            )
    dialect = getattr(args, f"protocol_{side}") or default_dialect(args.game)
    name = getattr(args, f"name_{side}") or name
    return Entrant(name, tuple(command), dialect, options, _control(args, side))


def _command(text: str) -> list[str]:
    """Splits as a shell would, but runs none. A path may hold spaces without quotes."""
    if os.path.isfile(text):
        return [text if shutil.which(text) else os.path.join(os.curdir, text)]
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise InputError(f"cannot read the command {text}: {str(error).lower()}") from None
    return [os.path.expanduser(word) for word in words]


def _control(args: Namespace, side: str) -> Control:
    for suffix in (f"_{side}", ""):
        clock, *others = (getattr(args, name + suffix) for name in ("tc", "movetime", "nodes", "depth"))
        if clock or any(others):
            base, increment, period = clock or (None, 0.0, None)
            return Control(base, increment, period, *others)
    return Control(*time_control(DEFAULT_TC))
