"""Proves that White wins a position, as a book, and checks such a book."""
