import sys

# Only Windows can load a DLL: see scripts/test --windows.
collect_ignore = [] if sys.platform == "win32" else ["test_checkerboard_dll.py"]
