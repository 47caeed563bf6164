"""American checkers: notation, records and the Hub protocol."""
