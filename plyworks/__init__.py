"""Chess, checkers, gomoku, Gess, Pentago Swap and Chomp: their rules, records and engines.

Every engine process runs this file, so a name's module is imported when the name is first used.
Type checkers read __init__.pyi instead.
"""

_MODULES = {
    "adapters.records": "Node Tree",
    "adapters.registry": "GAMES",
    "board": "Board Outcome",
    "engine": "Analysis Engine",
    "engine_process": "EngineProcess",
    "engines.core.errors": "AmbiguousMoveError GameOverError IllegalMoveError InputError LimitError "
    "MoveError OptionError PositionError RecordError UnknownGameError UnreadableMoveError",
    "engines.core.result": "Result",
    "files": "format_games parse_games read_games write_games",
    "protocol.adapter": "Cell Point",
    "protocol.process": "EngineError EngineTimeout",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'plyworks' has no attribute '{name}'")
    globals()[name] = getattr(__import__(f"plyworks.{_HOMES[name]}", fromlist=[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
