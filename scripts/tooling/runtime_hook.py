"""Runs first in every binary."""

import _thread
import os
import sys
import time


def wait_for_exit(launcher: int) -> None:
    if sys.platform == "win32":
        import _winapi
        from contextlib import suppress

        with suppress(OSError):  # gone already
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, launcher)
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == launcher:
            time.sleep(0.2)


def follow_launcher(folder: str, launcher: int) -> None:
    """A one-file binary is a launcher and its child. A host that kills the first means to end both."""
    wait_for_exit(launcher)
    try:
        import shutil

        shutil.rmtree(folder, ignore_errors=True)  # the launcher's last duty
    finally:
        os._exit(1)


def prepare() -> None:
    if sys.platform == "linux":  # other people's engines must not load our libraries
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    folder: str = vars(sys)["_MEIPASS"]
    name = os.path.basename(folder)
    if name.startswith("_MEI"):
        # The folder is named after the launcher's process id, which getppid forgets if it is dead by now.
        _thread.start_new_thread(follow_launcher, (folder, int(name[4:12], 16)))


prepare()
