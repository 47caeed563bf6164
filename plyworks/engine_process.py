"""An engine in a process of its own: ours, or any other by its command."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath

from plyworks import launch
from plyworks.board import Board
from plyworks.engine import Analysis, Searcher
from plyworks.engines.core.errors import LimitError, MoveError, OptionError
from plyworks.protocol import NO_SCORE
from plyworks.protocol.client import PATIENCE, Client, EngineClient, EngineError, Go, Info
from plyworks.rules import Setting, merged, quoted, rules_of, spelled

Word = str | PathLike[str]
USUAL_LIMITS = Go(movetime=1.0)


class EngineProcess(Searcher):
    """It starts again, with its options, after a failure or for a board with other rules."""

    def __init__(
        self,
        game: str = "chess",
        command: Word | Sequence[Word] | None = None,
        options: Mapping[str, Setting] | None = None,
        *,
        protocol: str | None = None,
        **more: Setting,
    ) -> None:
        super().__init__(game)
        self._command = launch.engine_command(game) if command is None else _words(command)
        self._protocol = launch.default_dialect(game) if protocol is None else protocol
        if self._protocol not in (known := launch.protocols(game)):
            raise OptionError(f"the protocol is one of {', '.join(known)}, not {quoted(protocol)}")
        self._rules = self._usual_rules = rules_of(game, {}).options
        self._options: dict[str, str] = {}
        self._client: Client | None = None
        self.name = self._running().name
        try:
            self.configure(options, **more)
        except BaseException:
            self.close()
            raise

    def configure(self, options: Mapping[str, Setting] | None = None, **more: Setting) -> None:
        with self._lock:
            client = self._running()
            names = [name for name in client.options.values() if name not in self._rules]
            for name, text in spelled(merged(options, more), names, client.name).items():
                client.configure({name: text})
                self._options[name] = text

    def new_game(self) -> None:
        with self._lock:
            self._running().new_game()

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            client.close()

    def _running(self) -> Client:
        if self._client is None:
            rules = {name: text for name, text in self._rules.items() if text != self._usual_rules[name]}
            adapter = rules_of(self.game, rules).adapter
            self._client = launch.connect(adapter, self._command, self._protocol, rules | self._options)
            if isinstance(self._client, EngineClient) and self._client.name.startswith("Plyworks"):
                self._client.send("debug on")  # for the reasons
            self._client.new_game()
        return self._client

    def _search(self, board: Board, limits: Go) -> tuple[str, dict[int, Analysis]]:
        if board.options != self._rules:
            self.close()
            self._rules = board.options
        client, limits = self._running(), USUAL_LIMITS if limits == Go() else limits
        try:
            client.check(limits)
        except OptionError as error:
            raise LimitError(str(error)) from None
        record, lines = board.record(), Lines()
        try:
            timeout = limits.movetime and limits.movetime + PATIENCE
            answer = client.search(record.position, record.moves, limits, lines.add, timeout)
        except BaseException:
            self.close()
            raise
        if answer.move is None:
            raise EngineError(
                f"{client.name} {'resigned' if answer.resigned else 'gave no move'} {answer.error}".strip()
            )
        try:
            move = board.parse_move(answer.move)
        except MoveError as error:
            raise EngineError(f"{client.name} played {quoted(answer.move)}: {error}") from None
        return move, {1: _analysis(answer.info, [])} | lines.by_rank


class Lines:
    """The last report of each MultiPV rank."""

    def __init__(self) -> None:
        self.by_rank: dict[int, Analysis] = {}
        self._strings: list[str] = []  # since the last report

    def add(self, info: Info) -> None:
        if info.string:
            self._strings.append(info.string)
        elif info.pv:
            self.by_rank[info.multipv] = _analysis(info, self._strings)
            self._strings.clear()


def _analysis(info: Info, strings: list[str]) -> Analysis:
    score = None if NO_SCORE in strings else info.score
    reason = next((text for text in reversed(strings) if text != NO_SCORE), "")
    move = info.pv[0] if info.pv else ""
    return Analysis(move, tuple(info.pv), score, info.mate, info.bound, info.depth, info.nodes, reason)


def _words(command: Word | Sequence[Word]) -> list[str]:
    """One string is a program's path. No shell reads it."""
    words = command if isinstance(command, list | tuple) else [command]
    texts = [fspath(word) for word in words if isinstance(word, str | PathLike)]
    if not texts or len(texts) < len(words) or "\0" in "".join(texts):
        raise OptionError("a command is a program's path, or a list of it and its arguments")
    return texts
