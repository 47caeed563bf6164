"""Gess: notation, options and board drawing."""
