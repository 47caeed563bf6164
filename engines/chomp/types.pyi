SIDE: int
STRIDE: int
CHUNK: int
