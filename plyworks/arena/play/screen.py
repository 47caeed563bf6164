"""What the terminal shows. Text from users and files is printed as it is, never as markup."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.live import Live
from rich.text import Text

from plyworks.adapters.records import Node
from plyworks.adapters.records.record import shorten
from plyworks.adapters.records.tree import MARKS
from plyworks.arena.play.board import LOOKS, Look
from plyworks.arena.shared.thinker import Thought
from plyworks.arena.shared.view import Clicks, View
from plyworks.protocol.adapter import Adapter

LINE_WIDTH = 34
TEXT_WIDTH = 100


class Screen:
    def __init__(self, adapter: Adapter[Any]) -> None:
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.sides = adapter.sides
        self.look = LOOKS.get(adapter.name, Look)

    def say(self, text: str, style: str = "") -> None:
        self.console.print(Text(shorten(text, 10_000), style), soft_wrap=True)

    def rules(self, adapter: Adapter[Any]) -> None:
        """The rules in play, then every choice of rules."""
        width = min(self.console.width, TEXT_WIDTH)
        for paragraph in adapter.rules() or ["This game has no guide: `moves` lists what can be played."]:
            self.console.print(f"{textwrap.fill(paragraph, width, break_on_hyphens=False)}\n")
        if adapter.guide.options:
            self.say("Rules are chosen at the start, with --option NAME=VALUE:", "dim")
        for name, text in adapter.guide.options.items():
            self.console.print(textwrap.fill(f"{name}: {text}", width, subsequent_indent="  "), style="dim")

    def confirm(self, question: str) -> bool:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")

    def board(self, view: View, flipped: bool, hint: Clicks = ()) -> None:
        """In colour where there is enough of it; else the adapter's own drawing."""
        console = self.console
        coloured = console.color_system and not console.no_color and not console.options.ascii_only
        console.print()
        console.print(
            self.look(view, self.sides, hint).draw(flipped) if coloured else view.drawing, soft_wrap=True
        )
        console.print()

    def notes(self, node: Node, following: list[str]) -> None:
        """What the record says of the last move, and the moves that it goes on with."""
        marks = [mark for mark, nag in MARKS.items() if nag in node.nags]
        if words := " ".join([*marks, node.starting_comment, node.prose()]).split():
            self.say(" ".join(words), "italic")
        if following:
            self.say(f"Next: {', '.join(following)}", "dim")

    @contextmanager
    def thinking(self, who: str) -> Iterator[Callable[[Thought], None]]:
        """Yields what takes the search's reports. The latest is on show; the last stays."""
        thoughts: list[Thought] = []

        def latest() -> Text:
            progress = self.summary(thoughts[-1]) if thoughts else ""
            return Text.assemble(f"{who} is thinking  ", (progress, "dim"), no_wrap=True, overflow="crop")

        if self.console.is_interactive:
            with Live(get_renderable=latest, console=self.console, transient=True, refresh_per_second=8):
                yield thoughts.append
        else:
            yield thoughts.append
        for thought in thoughts[-1:]:
            self.say(self.summary(thought), "dim")
            if thought.reason:
                self.say(thought.reason, "italic")

    def summary(self, thought: Thought) -> str:
        if thought.winner is None and thought.score is None:
            score = "no score"
        elif thought.winner is None:
            score = f"{(thought.score or 0) / 100:+.2f} for {self.sides[0]}"
        else:
            score = f"{self.sides[thought.winner]} wins in {(thought.plies + 1) // 2}"
        line = textwrap.shorten(" ".join(thought.line), LINE_WIDTH, placeholder="", break_on_hyphens=False)
        return f"depth {thought.depth or 0}, {thought.nodes or 0:,} nodes, {score}: {line}"
