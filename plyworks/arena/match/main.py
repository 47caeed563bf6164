"""`plyworks match`: plays a match or a tournament, and sums it up."""

import json
import secrets
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path

from plyworks.arena.match import arguments, schedule
from plyworks.arena.match.configure import match_settings, match_test
from plyworks.arena.match.console import INTERRUPTED, show, terminable
from plyworks.arena.match.display import Display, describe
from plyworks.arena.match.journal import Journal
from plyworks.arena.match.standings import Standings


def main(argv: Sequence[str]) -> int:
    args = arguments.parse(argv)
    settings, sprt = match_settings(args), match_test(args)
    games = args.games or (arguments.SPRT_GAME_COUNT if sprt else arguments.GAME_COUNT)
    folder = args.out or Path("matches", f"{args.game}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}")
    with Journal(folder, args.game) as journal:
        settings = schedule.begin(args, settings, journal)
        standings, status = Standings(settings, sprt), 0
        for outcome in journal.outcomes.values():
            standings.add(outcome)
        outcomes = schedule.play(args, settings, journal, games)
        try:
            with terminable(), closing(outcomes), Display(standings, games) as display:
                while not standings.verdict() and (played := next(outcomes, None)):
                    standings.add(played)
                    display.show(played)
        except KeyboardInterrupt:
            status = INTERRUPTED
    if args.json:
        print(json.dumps(standings.summary() | {"finished": not status, "folder": str(folder)}))
    elif standings.games:
        show(f"{describe(standings)}\nRecords {journal.games_path}")
    return status
