"""The attack, hash and piece-square tables. The module `geometry` fills them."""

from cython import declare
from cython.cimports.plyworks.engines.chess.types import Lookups

tables = declare(Lookups)
