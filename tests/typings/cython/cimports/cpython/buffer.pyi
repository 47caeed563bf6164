from typing import Any

class Py_buffer:
    buf: Any

def PyObject_GetBuffer(source: object, view: Py_buffer, flags: int) -> int: ...
def PyBuffer_Release(view: Py_buffer) -> None: ...
