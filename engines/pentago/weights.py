"""The evaluation's weights for the mover's features and the opponent's, fitted to self-play."""

UNIT = 64  # of these make one point of a score
WEIGHTS = {
    "live lines with no stone": (-24, -24),
    "live lines with one stone": (463, -443),
    "live lines with two stones": (1588, -1538),
    "live lines with three stones": (4210, -4574),
    "live lines with four stones": (1298, -5841),
    "empty cells": (182, 182),
    "worth of the best cell": (59, 4),
    "worth of the second best cell": (-9, 0),
    "squared worths of all cells": (-124, 94),
    "cells that complete a line": (3447, 585),
    "arrangements with a five": (1650, -1485),
}
