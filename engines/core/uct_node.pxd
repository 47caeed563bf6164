from plyworks.engines.core.bits cimport f32, u32, u64
from plyworks.engines.core.types cimport Move

ctypedef struct TreeNode:
    Move move  # that leads here
    u64 visits
    u64 points  # 2 for a win and 1 for a draw, for the side that made the move
    u64 stale_at  # the visits at which `exploration` is next worked out
    u32 first_child
    u32 children
    f32 exploration  # the part of its children's exploration term that they share

ctypedef TreeNode* TreeNodePtr
