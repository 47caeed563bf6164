"""American checkers: rules, evaluation, endgame tables and styles."""
