"""Counts each player's mistakes."""

from collections import Counter, defaultdict

from rich.table import Column, Table
from rich.text import Text

from plyworks.adapters.records import Tree
from plyworks.arena.shared.review import verdict

HEADINGS = {"Inaccuracy": "Inaccuracies", "Mistake": "Mistakes", "Blunder": "Blunders"}
COLUMNS = ("Games", "Moves", *HEADINGS.values())


class Summary:
    def __init__(self) -> None:
        self.players: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, tree: Tree) -> None:
        """An unnamed player goes by the name of the side."""
        adapter, start = tree.line(tree.root).set_up()
        line = list(tree.root.mainline())
        for side, name in enumerate(tree.players):
            moves = line[(side + start.turn) % 2 :: 2]
            counts = self.players[name if name.strip("? ") else adapter.sides[side]]
            counts.update(
                [HEADINGS[found] for found in map(verdict, moves) if found], Games=1, Moves=len(moves)
            )

    def table(self) -> Table:
        """Those with the most games come first."""
        figures = (Column(name, justify="right", no_wrap=True) for name in COLUMNS)
        table = Table(Column("Player", overflow="fold"), *figures, box=None, pad_edge=False)
        for name, counts in sorted(self.players.items(), key=lambda item: (-item[1]["Games"], item[0])):
            printable = "".join(char if char.isprintable() else "?" for char in name)
            table.add_row(Text(printable), *(str(counts[column]) for column in COLUMNS))
        return table
