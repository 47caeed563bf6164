cdef enum:
    SIDE = 26  # the most rows, or columns
    STRIDE = 28  # of Solver.below
    CHUNK = 4194304  # bits merged between looks at the clock
