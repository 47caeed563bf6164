from plyworks.engines.core.bits cimport i32, u64

ctypedef u64[32] BoardLines
ctypedef u64[240] FutureLines
ctypedef u64[216] ByMove
ctypedef i32[36] ByCell
ctypedef i32[6] BySwap
ctypedef i32[6] ByStones
