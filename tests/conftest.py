import pytest

pytest.register_assert_rewrite("tests.process")


@pytest.fixture
def launch():
    """Starts engine processes, as launch(GAME, *ARGUMENTS), and ends them after the test."""
    from tests.process import Process

    processes = []

    def start(game, *arguments, **popen):
        processes.append(Process(game, *arguments, **popen))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
