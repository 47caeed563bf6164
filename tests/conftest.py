import re
import signal

import pytest

pytest.register_assert_rewrite("tests.process")
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it, as would its children


def pytest_addoption(parser):
    parser.addoption("--expect-skips", metavar="REGEX", help="fail a test that skips for any other reason")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return refuse_unexpected_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return refuse_unexpected_skip((yield), collector.config)


def refuse_unexpected_skip(report, config):
    expected = config.getoption("expect_skips")
    if expected and report.skipped and not re.search(expected, reason := report.longrepr[-1]):
        report.outcome, report.longrepr = "failed", f"an unexpected skip: {reason}"
    return report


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
