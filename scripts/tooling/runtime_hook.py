"""Runs first in every binary."""

import _thread
import os
import sys
import time
from typing import NoReturn


def has_ended(launcher: int) -> bool:
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, launcher)
        except OSError:
            return True
        state = _winapi.WaitForSingleObject(handle, 0)
        _winapi.CloseHandle(handle)
        return state == _winapi.WAIT_OBJECT_0
    return os.getppid() != launcher


def resume(launcher: int) -> None:
    """Piskvork suspends the launcher during the opponent's turn. If it ends then, nobody else wakes it."""
    if sys.platform == "win32":
        import _winapi
        from ctypes import c_void_p, windll

        suspend_resume = 0x800
        windll.ntdll.NtResumeProcess(c_void_p(_winapi.OpenProcess(suspend_resume, False, launcher)))


def follow(launcher: int, folder: str) -> None:
    """A one-file binary is a launcher and its child. A host that kills the first means to end both."""
    end = os._exit

    def leave(status: int) -> NoReturn:
        """Removes the unpacked files if the launcher no longer can."""
        try:
            if has_ended(launcher):
                import shutil

                sys.excepthook = lambda *_: time.sleep(1)  # an import may be cut off meanwhile
                shutil.rmtree(folder, ignore_errors=True)
            else:
                resume(launcher)
        finally:
            end(status)

    def watch() -> None:
        while not has_ended(launcher):
            time.sleep(0.2)
        leave(1)

    os._exit = leave  # how an engine ends when the same host closes its pipes
    _thread.start_new_thread(watch, ())


def prepare() -> None:
    if sys.platform == "linux":  # other people's engines must not load our libraries
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    folder: str = vars(sys)["_MEIPASS"]
    name = os.path.basename(folder)
    if name.startswith("_MEI"):
        # The folder is named after the launcher's process id, which getppid forgets if it is dead by now.
        follow(int(name[4:12], 16), folder)


prepare()
