"""`plyworks match`: plays two engines against each other and measures the difference."""
