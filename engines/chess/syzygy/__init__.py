"""Syzygy endgame tables. See docs/syzygy.md."""
