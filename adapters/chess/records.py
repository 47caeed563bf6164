"""PGN. python-chess reads and writes its FENs and SAN.

Its own file reader skips words that it does not know, so a mistyped move would vanish: ours names it.
"""

import re
from dataclasses import replace

import chess
import chess.pgn

from plyworks.adapters.chess.fen import needs_chess960
from plyworks.adapters.chess.typed import FIGURINES
from plyworks.adapters.records.format import Likeness
from plyworks.adapters.records.record import Record
from plyworks.adapters.records.replay import Replay
from plyworks.adapters.records.tagged import TaggedFormat, without_comments
from plyworks.adapters.records.tree import Node, Tree
from plyworks.engines.core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    PositionError,
    RecordError,
    UnreadableMoveError,
)

CHESS960 = "UCI_Chess960"
STANDARD = ("", "standard", "chess", "classical", "normal", "from position")
FILLER = re.compile(r"(?<!\S)[0-9]{1,3}(?!\S)|e\.p\.")  # a move number without its dot; en passant
CHESS_TEXT = re.compile(
    r'\[FEN\s+"(?:\w+/){7}|[0-9]\.\s*(?:[NBRQK][a-h]?x?[a-h][1-8]|O-O)|^\[White\s(?s:.*)1\.\s*[a-h][34]\s',
    re.MULTILINE,
)


class SanReplay(Replay):
    def __init__(self, line: Record) -> None:
        super().__init__(line)
        self.board = _board(line)
        for text in line.moves:
            self.board.push_uci(text)

    def push(self, text: str) -> str:
        move = _parse_san(self.board, text)
        name = super().push(self.board.uci(move))
        self.board.push(move)
        return name

    def pop(self) -> None:
        super().pop()
        self.board.pop()


class Pgn(TaggedFormat):
    suffix = ".pgn"
    replay = SanReplay
    player_tags = ("White", "Black")
    set_up_tags = ("Variant", "SetUp", "FEN")
    spelled_tags = ("Variant",)
    leading_tags = ("Event", "Site", "Date", "Round", "White", "Black", "Result")

    def recognise(self, head: str) -> Likeness:
        return Likeness.LIKELY if CHESS_TEXT.search(without_comments(head[:4096])) else Likeness.NONE

    def new_tags(self) -> dict[str, str]:
        return dict.fromkeys(("Event", "Site", "Round"), "?") | super().new_tags()

    def tidy(self, moves: str) -> str:
        return FILLER.sub("", moves)

    def first_number(self, tree: Tree) -> int:
        return 1 if tree.position is None else _board(tree).fullmove_number

    def read_set_up(self, tags: dict[str, str], rules: dict[str, str]) -> Record:
        variant, fen = tags.get("Variant", ""), tags.get("FEN") or None
        chess960 = bool(variant) and chess.pgn.Headers({"Variant": variant}).is_chess960()
        if not chess960 and variant.lower() not in STANDARD:
            raise RecordError(f"the variant '{variant}' is not played here")
        chess960 = chess960 or (fen is not None and needs_chess960(fen))
        return Record(self.game, position=fen, options={CHESS960: "true"} if chess960 else rules)

    def write_set_up(self, tree: Tree) -> dict[str, str]:
        tags = {"Variant": "Chess960"} if _is_chess960(tree) else {}
        if tree.position is None:
            return tags
        return tags | {"SetUp": "1", "FEN": _board(tree).fen(en_passant="fen")}

    def labels(self, tree: Tree) -> dict[Node, str]:
        board, labels, path = _board(tree), {}, [tree.root]
        for node in tree.root.walk():
            if node.parent:
                while path[-1] is not node.parent:
                    path.pop()
                    board.pop()
                labels[node] = board.san_and_push(board.parse_uci(node.move))
                path.append(node)
        return labels

    def line_position(self, start: Record, text: str) -> Record:
        """Also reads EPD's move counters, and notices Chess960."""
        fields = text.partition(";")[0].split()
        counters = dict(re.findall(r"[\s;](hmvc|fmvn)\s+([0-9]{1,6})\b", re.sub(r'"[^"]*"', "", text)))
        if counters:
            text = " ".join([*fields[:4], counters.get("hmvc", "0"), counters.get("fmvn", "1")])
        if needs_chess960(text):
            start = replace(start, options=start.options | {CHESS960: "true"})
        return super().line_position(start, text)


def _is_chess960(start: Record | Tree) -> bool:
    return any(name.lower() == CHESS960.lower() and on == "true" for name, on in start.options.items())


def _board(start: Record | Tree) -> chess.Board:
    try:
        return chess.Board(start.position or chess.STARTING_FEN, chess960=_is_chess960(start))
    except ValueError as error:
        raise PositionError(f"bad FEN: {error}") from None


def _parse_san(board: chess.Board, text: str) -> chess.Move:
    try:
        return board.parse_san(text.translate(FIGURINES).removesuffix("e.p.").rstrip("+#"))
    except chess.AmbiguousMoveError:
        raise AmbiguousMoveError("more than one piece can make that move") from None
    except chess.IllegalMoveError:
        raise IllegalMoveError("illegal move") from None
    except ValueError:
        raise UnreadableMoveError("not a move in algebraic notation") from None


FORMATS = (Pgn,)
