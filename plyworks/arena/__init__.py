"""The `plyworks` command: terminal play, the browser board and matches."""
