"""Rules, evaluation and search. Nothing here reads or writes text."""
