"""Writes mypy's view of each .pxd file, as the module under `cython.cimports` that names it."""

import shutil
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

import Cython
from Cython.Compiler import Nodes
from Cython.Compiler.TreeFragment import parse_from_strings

from scripts.tooling import sources
from scripts.tooling.environment import BUILD, ROOT

STUBS = BUILD / "stubs"
INCLUDES = Path(Cython.__file__).parent / "Includes"
LIBRARIES = ("libc.math", "libc.stdint", "libc.stdlib", "libc.string", "cpython.buffer", "cpython.time")
PLAIN = {"bint": "bool", "void": "None", "float": "float", "double": "float", "int": "int", "char": "int"}


def statements(node: Any) -> Iterator[Any]:
    if isinstance(node, Nodes.StatListNode | Nodes.CDefExternNode):
        for inner in node.stats if isinstance(node, Nodes.StatListNode) else [node.body]:
            yield from statements(inner)
    else:
        yield node


def declared(base: Any, declarator: Any, structs: Container[str]) -> tuple[str, str]:
    """A name and its type. A pointer to a struct is typed as the struct, since both are followed by a dot."""
    while not isinstance(
        base, Nodes.CSimpleBaseTypeNode
    ):  # const, or an array in the manner of `int[4] name`
        if isinstance(base, Nodes.TemplatedTypeNode):
            name, kind = declared(base.base_type_node, declarator, structs)
            return name, f"Ptr[{kind}]"
        base = base.base_type
    kind = PLAIN.get(base.name, "int" if base.is_basic_c_type else base.name) or "Any"
    while not isinstance(declarator, Nodes.CNameDeclaratorNode):
        if isinstance(declarator, Nodes.CFuncDeclaratorNode):
            arguments = [declared(arg.base_type, arg.declarator, structs)[1] for arg in declarator.args]
            kind = f"Callable[[{', '.join(arguments)}], {kind}]"
        elif isinstance(declarator, Nodes.CArrayDeclaratorNode) or kind not in structs:
            kind = "Any" if kind == "None" else f"Ptr[{kind}]"
        declarator = declarator.base
    return declarator.name, kind


def translate(node: Any, structs: Container[str]) -> list[str]:
    if isinstance(node, Nodes.FromCImportStatNode):
        return [f"from cython.cimports.{node.module_name} import *"]
    if isinstance(node, Nodes.CEnumDefNode):
        return [f"{item.name}: int" for item in node.items]
    if isinstance(node, Nodes.CTypeDefNode):
        return ["{}: TypeAlias = {}".format(*declared(node.base_type, node.declarator, structs))]
    if isinstance(node, Nodes.CStructOrUnionDefNode):
        fields = [line for field in node.attributes or () for line in translate(field, structs)]
        return [f"class {node.name}(Struct):", *(f"    {line}" for line in fields or ["pass"])]
    if isinstance(node, Nodes.CVarDefNode | Nodes.CFuncDefNode):
        declarators = getattr(node, "declarators", None) or [node.declarator]
        return ["{}: {}".format(*declared(node.base_type, each, structs)) for each in declarators]
    return []


def write(module: str, pxd: Path) -> None:
    """Where a .py file defines what the .pxd declares, its annotations serve."""
    if pxd.with_suffix(".py").exists():
        lines = [f"from {module} import *"]
    else:
        tree = parse_from_strings(module, pxd.read_text("utf-8"), level="module_pxd", in_utility_code=False)
        lines = ["from typing import Any, Callable, TypeAlias", "from cython import Ptr, Struct"]
        nodes = list(statements(tree.body))
        structs = {node.name for node in nodes if isinstance(node, Nodes.CStructOrUnionDefNode)}
        lines += [line for node in nodes for line in translate(node, structs)]
        lines += ["class Py_buffer(Struct): buf: Any"] * (module == "cpython.buffer")  # built into Cython
    path = STUBS.joinpath("cython", "cimports", *module.split(".")).with_suffix(".pyi")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines), "utf-8")


def write_all() -> None:
    shutil.rmtree(STUBS, ignore_errors=True)
    for pxd in sources.files(*sources.FOLDERS, pattern="*.pxd"):
        write(sources.module_name(pxd), ROOT / pxd)
    for module in LIBRARIES:
        write(module, INCLUDES.joinpath(*module.split(".")).with_suffix(".pxd"))
    shutil.copy(Path(__file__).with_name("cython.pyi"), STUBS / "cython/__init__.pyi")
