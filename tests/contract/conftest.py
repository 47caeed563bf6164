"""Every test here runs on every game. `-k GAME` picks one."""

import pytest

from tests.games import GAMES, load


@pytest.fixture(params=GAMES)
def name(request):
    return request.param


@pytest.fixture
def adapter(name):
    return load(name)
