"""Takes a script from whichever Python started it into the checkout's own environment."""

import sys
from importlib import import_module
from pathlib import Path


def main(target: str) -> None:
    """Calls `module:function` under .venv, which is made on first use."""
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from scripts.tooling.environment import ToolError, enter

    module, function = target.split(":")
    try:
        enter()
        getattr(import_module(module), function)()
    except ToolError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
