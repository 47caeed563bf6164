"""The syntax that PGN, PDN and our own form share: its tokens, and where each game starts and ends."""

import re
from collections.abc import Iterable, Iterator

from plyworks.engines.core.result import Result

SCORES = {Result.P1_WIN: "1-0", Result.P2_WIN: "0-1", Result.DRAW: "1/2-1/2", Result.NONE: "*"}
RESULTS = {text: result for result, text in SCORES.items()} | {
    "½-½": Result.DRAW,
    "1/2": Result.DRAW,
    "2-0": Result.P1_WIN,  # draughts gives two points a game
    "0-2": Result.P2_WIN,
    "1-1": Result.DRAW,
}
DASHES = "\u2010\u2011\u2013\u2014\u2212"
TYPOGRAPHY = str.maketrans(DASHES + "\u00d7", "-----x")

NAME = r"\w[\w+\#=:.-]*+"
NUMBER = r"[0-9]{1,6}+[ ]?[.…]+"
WORD = r"[^\s{}()\[;$*\#\ufeff\x1a]++(?:\#[!?]*)?|\$[0-9]*|[*\#]"
FIRST_NUMBER = r"^1\.(?![ ]*[.…])"
# A star that is joined to a move ends the game only if no more of it follows: in PDN it marks a forced move.
STAR = r"(?<![^\s})])\*|\*(?=\s*+(?:\Z|\[|1\.(?![ ]*[.…])))"
NOTES = ("comment", "remark", "escape")  # tokens that alone make no game
NUMBERED = re.compile(r"(?<!\S)1[ ]?[.…]")


def tokenizer(results: Iterable[str]) -> re.Pattern[str]:
    """Every branch consumes what it scans, so that time stays linear on any input."""
    scores = "|".join(text.replace("-", f"[-{DASHES}]") for text in results if text != "*")
    ending = rf"(?:{scores})(?![^\s{{}}()\[;\ufeff\x1a]) | {STAR}"
    return re.compile(
        rf"""
        (?P<tag>\[[ \t]*(?P<name>{NAME})[ \t]*
            (?: "(?P<value>(?:[^"\\\n]++|\\.)*+)" | ["“](?P<loose>.*?)["”] ) [ \t]*\])
        | ^(?P<escape>%.*)
        | (?P<ending>{ending})
        | (?P<setup>/FEN[ ]*"(?P<position>[^"\n]*+)"[ ]*/)
        | (?P<moves>(?:{NUMBER}|{WORD}) (?:\s*+ (?!{ending}|{FIRST_NUMBER}|^%|/FEN) (?:{NUMBER}|{WORD}))*+)
        | (?P<comment>\{{[^{{}}]*+\}} | \{{[^}}\n]*+(?:\n(?!\[\w+[ ]")[^}}\n]*+)*+\}}?)
        | (?P<remark>;.*(?:\n;.*)*+)
        | \((?P<mark>[!?]++)\) | (?P<open>\() | (?P<close>\))
        | (?P<broken>\[.*|\}})
        """,
        re.VERBOSE | re.MULTILINE,
    )


class _Extent:
    """What has been seen of one game."""

    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.names: set[str] = set()
        self.begun = False  # there is more than comments
        self.has_moves = False  # and not just a title above the tags
        self.ending = ""
        self.depth = 0
        self.last = ""  # the kind of the last token

    def ends_before(self, token: re.Match[str], kind: str) -> bool:
        if kind == "tag":
            return self.has_moves or bool(self.ending) or (token["name"] in self.names and self._gap(token))
        if self.ending:
            return self._gap(token) or (kind not in NOTES and token[0] != self.ending)
        if kind == self.last == "moves" and self.has_moves and not self.depth:
            return token[0].startswith("1.")  # nothing else breaks a run of moves
        return False

    def _gap(self, token: re.Match[str]) -> bool:
        return token.string.count("\n", self.end, token.start()) > 1

    def take(self, token: re.Match[str], kind: str) -> None:
        self.end, self.last = token.end(), kind
        self.begun = self.begun or kind not in NOTES
        if kind == "tag":
            self.names.add(token["name"])
        elif kind == "moves":
            self.has_moves = self.has_moves or bool(self.names or NUMBERED.search(token[0]))
        elif kind == "open":
            self.depth += 1
        elif kind == "close":
            self.depth = max(0, self.depth - 1)
        elif kind == "ending" and (not self.depth or token.string.startswith("\n\n1.", self.end)):
            self.ending = token[0]


def split(text: str, tokens: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """A game ends at its result, at the next game's tags, or where a line starts again from move 1."""
    game = None
    for token in tokens.finditer(text):
        kind = token.lastgroup or ""
        if game and game.ends_before(token, kind):
            yield game.start, game.end
            game = None
        game = game or _Extent(token.start())
        game.take(token, kind)
    if game and game.begun:
        yield game.start, game.end
