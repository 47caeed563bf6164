"""Installs into .venv what pyproject.toml asks for, when that has changed."""

import os
from importlib.machinery import PathFinder

from scripts.tooling import sources
from scripts.tooling.environment import PYTHON, ROOT, VENV, call, locked, say

PIP = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
EDITABLE = ("--no-deps", "--no-build-isolation", "--editable", ".")


def requirements(*groups: str) -> list[str]:
    settings = sources.settings()
    wanted = [*settings["project"]["dependencies"], *settings["build-system"]["requires"]]
    return wanted + [requirement for group in groups for requirement in settings["dependency-groups"][group]]


def install(*groups: str) -> None:
    """The run-time and build dependencies, these groups, and the checkout itself, in place."""
    wanted = requirements(*groups)
    checkout = f"{ROOT} {sources.version()} {sources.commands()}"
    record = VENV / "plyworks-installed.txt"
    with locked():
        installed = record.read_text("utf-8").splitlines() if record.exists() else []
        if not {*wanted, checkout} <= set(installed):
            ensure_pip()
            if missing := [requirement for requirement in wanted if requirement not in installed]:
                say(f"Installing {', '.join(missing)}")
                call(*PIP, *missing, failure="pip could not install the dependencies")
            if checkout not in installed:
                link_checkout()
            record.write_text("\n".join(sorted({*installed, *wanted, checkout})), "utf-8")


def ensure_pip() -> None:
    if not PathFinder.find_spec("pip"):  # importlib.util.find_spec("pip") would upset setuptools
        advice = "this Python cannot install pip. On Debian or Ubuntu: apt install python3-venv"
        call(PYTHON, "-m", "ensurepip", "--default-pip", failure=advice)


def link_checkout() -> None:
    """Puts the commands in .venv. The compiled modules are left to the scripts, which build by game."""
    env = {**os.environ, "PLYWORKS_SKIP_COMPILING": "1"}
    call(*PIP, *EDITABLE, env=env, failure="pip could not install the checkout")
