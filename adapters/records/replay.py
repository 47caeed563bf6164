"""Checks a tree's written moves against the rules, and turns them into the engine's."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from plyworks.adapters.records.record import Record, legal_move, rule_options
from plyworks.adapters.records.tree import Node, Tree
from plyworks.engines.core.errors import AmbiguousMoveError, InputError

UNPLAYABLE = "unplayable"  # a move's property: alternatives to it that the rules forbid, in the file's syntax


class Replay:
    """A game that takes moves as a format writes them."""

    def __init__(self, line: Record) -> None:
        self.adapter, self.game = line.replay()
        self.first_turn = self.game.turn

    def push(self, text: str) -> str:
        """Plays a move and gives the engine's name for it; or raises InputError and changes nothing."""
        move = legal_move(self.adapter, self.game, text)
        self.game.play(move)
        return self.adapter.format_move(move)

    def pop(self) -> None:
        self.game.undo()

    def readings(self, text: str) -> list[str]:
        """The moves that an ambiguous text may stand for, if the format leaves that to the moves after it."""
        return []

    def tree(self, start: Record, root: Node) -> Tree:
        """A tree with this set-up as the adapter writes it. Call it before any move."""
        start = replace(start, position=start.position and self.adapter.format_position(self.game))
        return Tree(start.game, start.position, rule_options(self.adapter), root=root)


class MainLineError(Exception):
    def __init__(self, ply: int, text: str, cause: InputError) -> None:
        self.ply, self.text, self.cause = ply, text, cause


def check(root: Node, replay: Replay, spell: Callable[[Node, int], str]) -> None:
    """Raises MainLineError. A variation with a bad move becomes text: `spell(its first node, its ply)`."""
    moves: dict[Node, str] = {}
    bad: dict[Node, int] = {}
    depth, stack = 0, [(root, 0)]  # the first node of each line that is left, and the plies before it
    while stack:
        head, ply = stack.pop()
        for _ in range(depth - ply):
            replay.pop()
        depth, branches = ply, []
        for node in _line(head):
            try:
                moves[node] = _push(replay, node)
            except InputError as error:
                if head is root:
                    raise MainLineError(depth, node.move, error) from None
                bad[head] = ply
                break
            if node is not head and node.parent and len(node.parent.variations) > 1:
                branches += [(other, depth) for other in reversed(node.parent.variations[1:])]
            depth += 1
        else:
            stack += branches
    for head, ply in bad.items():
        assert head.parent
        head.parent.variations[0].properties.setdefault(UNPLAYABLE, []).append(spell(head, ply))
    for parent in {head.parent for head in bad if head.parent}:
        parent.variations = [node for node in parent.variations if node not in bad]
    for node, move in moves.items():
        node.move = move


def _line(head: Node) -> Iterator[Node]:
    if head.parent:
        yield head
    yield from head.mainline()


def _push(replay: Replay, node: Node) -> str:
    try:
        return replay.push(node.move)
    except AmbiguousMoveError:
        reach = {text: _reach(replay, text, node) for text in replay.readings(node.move)}
        best = [text for text in reach if reach[text] == max(reach.values())]
        if len(best) != 1:
            raise
        return replay.push(best[0])


def _reach(replay: Replay, text: str, node: Node) -> float:
    """How many of a line's moves can be played if its first is read as `text`. An ambiguous one is a half."""
    played, rest = 0, 0.0
    try:
        for move in [text, *(later.move for later in node.mainline())]:
            replay.push(move)
            played += 1
    except InputError as error:
        rest = isinstance(error, AmbiguousMoveError) / 2
    for _ in range(played):
        replay.pop()
    return played + rest
