from typing import TypeAlias

from engines.core.bits import Struct

class TreeNode(Struct):
    move: int
    visits: int
    points: int
    stale_at: int
    first_child: int
    children: int
    boldness: float

TreeNodePtr: TypeAlias = TreeNode
