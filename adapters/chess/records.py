"""PGN. python-chess writes it, and reads its set-up and SAN.

Its own file reader skips words that it does not know, so a mistyped move would vanish: ours names it.
"""

import re
from collections.abc import Callable
from typing import Any

import chess
import chess.pgn

from adapters.records.movetext import plain_comment
from adapters.records.record import Record, one_line
from adapters.records.tagged import GLYPH, TaggedFormat
from engines.core.errors import AmbiguousMoveError, IllegalMoveError, RecordError, UnreadableMoveError
from engines.core.game import Game
from protocol.adapter import Adapter

CHESS960 = "UCI_Chess960"
STANDARD = ("", "standard", "chess", "classical", "normal", "from position")
FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBNKQRBN", "♙♟\ufe0e\ufe0f")


class Pgn(TaggedFormat):
    suffix = ".pgn"
    player_tags = ("White", "Black")
    set_up_tags = ("Variant", "SetUp", "FEN")
    filler = re.compile(rf"{GLYPH.pattern}|[0-9]{{1,3}}|e\.p\.|N")

    def read_set_up(self, tags: dict[str, str]) -> Record:
        variant = tags.get("Variant", "")
        chess960 = chess.pgn.Headers({"Variant": variant}).is_chess960()
        if not chess960 and variant.lower() not in STANDARD:
            raise RecordError(f"the variant '{variant}' is not played here")
        record = Record(self.game, position=tags.get("FEN") or None)
        if chess960 or _board(record).has_chess960_castling_rights():
            record.options[CHESS960] = "true"
        return record

    def write_set_up(self, record: Record, adapter: Adapter[Any]) -> dict[str, str]:
        tags = {"Variant": "Chess960"} if adapter.values[CHESS960] else {}
        return tags if record.position is None else tags | {"SetUp": "1", "FEN": _board(record).fen()}

    def move_reader(self, record: Record, adapter: Adapter[Any], game: Game) -> Callable[[str], int]:
        board = _board(record)
        for text in record.moves:
            board.push_uci(text)

        def read_move(text: str) -> int:
            move = _parse_san(board, text)
            if not move:
                raise IllegalMoveError("a null move cannot be played")
            name = board.uci(move)
            board.push(move)
            return adapter.parse_move(game, name)

        return read_move

    def notation(self, record: Record) -> list[str]:
        board = _board(record)
        return [board.san_and_push(board.parse_uci(text)) for text in record.moves]

    def write(self, record: Record) -> str:
        tags = self.write_tags(record, record.adapter())
        game = chess.pgn.Game()
        game.headers.update({name: one_line(value) for name, value in tags.items()})
        board = _board(record)
        nodes: list[chess.pgn.GameNode] = [game]
        for text in record.moves:
            nodes.append(nodes[-1].add_variation(board.push_uci(text)))
        for ply, node in enumerate(nodes):
            if ply in record.comments:
                node.comments = [plain_comment(record.comments[ply])]
        return game.accept(chess.pgn.StringExporter()) + "\n\n"


def _board(record: Record) -> chess.Board:
    chess960 = any(name.lower() == CHESS960.lower() and on == "true" for name, on in record.options.items())
    try:
        return chess.Board(record.position or chess.STARTING_FEN, chess960=chess960)
    except ValueError as error:
        raise RecordError(f"bad FEN: {error}") from None


def _parse_san(board: chess.Board, text: str) -> chess.Move:
    try:
        return board.parse_san(text.translate(FIGURINES).removesuffix("e.p.").rstrip("+#"))
    except chess.AmbiguousMoveError:
        raise AmbiguousMoveError("more than one piece can make that move") from None
    except chess.IllegalMoveError:
        raise IllegalMoveError("illegal move") from None
    except ValueError:
        raise UnreadableMoveError("not a move in algebraic notation") from None


FORMAT = Pgn
