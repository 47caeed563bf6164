"""The positions that `bench` searches, from the opening to the ending."""

POSITIONS = (
    "r1bqk1nr/1pp1ppbp/2np4/p7/2PP2pP/1PN1P1P1/P4P2/R1BQKBNR b KQkq - 0 7",
    "r1q1kb1r/1ppn1p1p/p3pnp1/5b2/2BP4/1QN1PN2/PP3PPP/R1B2RK1 b kq - 3 10",
    "r2qk2r/p1pb1pb1/3p3p/1Q1Pp2n/1nP1P1pP/2N3P1/P3NPB1/R1B1K2R w KQkq - 1 13",
    "r1bq1r2/1pp1pkb1/3p1nQp/n7/p7/2PB1N2/PP3PPP/RNBR2K1 b - - 0 16",
    "r2k3r/3pb2p/p1b1p3/1p1nPpp1/8/P2P1B2/1PP1NPPP/R1B1K2R w KQ - 0 19",
    "r3r3/5kpp/1q2pn2/pN6/1bp5/5QP1/1P3PKP/R1BR4 w - - 3 22",
    "1rb1k2r/p7/2p2R2/4q1p1/1pNp4/1P1P2P1/P1P4P/1R2K3 w k - 0 26",
    "r5k1/1p1q1p2/6p1/2Pp3p/1P1b3P/pRP1pPP1/P3Q1K1/8 b - - 0 30",
    "3r4/5k1p/5p2/4pp2/8/2p1B3/P3R1PP/6K1 w - - 0 34",
    "6k1/5p1p/4p3/PB3pP1/3b4/7P/2R2P1K/4r3 w - - 1 41",
    "8/5r1p/4p3/4k3/1PP2pP1/2K4P/8/5R2 w - - 1 49",
    "4rk2/5r2/1p6/p7/4R3/4K1Np/7P/8 w - - 0 61",
)
