"""De qué bibliotecas depende cada respuesta, según se lee en su código.

Se parte de la función que se pide y se sigue todo lo que nombra, también en otras celdas del
estudiante y en sus módulos. Lo que solo usa para probarla o para dibujar no cuenta.
"""

import ast
import builtins
import symtable
from collections.abc import Mapping
from contextlib import suppress

from birnn.course.grader.assignments import statements
from birnn.course.grader.assignments.notebooks import Cell


def of(names: frozenset[str], cells: list[Cell], files: Mapping[str, bytes]) -> set[str]:
    """Lo importado a lo que llegan `names`, como `birnn.nn.crf` o `builtins.open`."""
    nodes: list[ast.stmt] = []
    for cell in cells:
        if cell.code and cell.role != "test":
            for node in statements.parse(cell.source):
                # De una celda dada, solo las importaciones: sus funciones se pueden usar.
                nodes += _imports(node) if cell.role == "locked" else [node]
    found: set[str] = set()
    pending = set(names)
    seen = set()
    while pending:
        seen.add(dotted := pending.pop())
        name = dotted.partition(".")[0]
        defining = [node for node in nodes if name in statements.bound(node)]
        for node in defining:
            imported = _imported(node)
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found |= {_expand(used, imported) for used in _names(node, set(imported))}
            elif name in imported:
                found.add(_expand(dotted, imported))
            pending |= _names(node, _globals(node)) - seen
        if not defining and hasattr(builtins, name):
            found.add(f"builtins.{name}")
        elif not defining:  # solo puede venir de un `from … import *`
            found |= {_imported(node)["*"] for node in nodes if "*" in _imported(node)}
    return _through_own_modules(found, files)


def _imports(node: ast.AST) -> list[ast.Import | ast.ImportFrom]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Import | ast.ImportFrom)]


def _imported(node: ast.stmt) -> dict[str, str]:
    """De dónde viene cada nombre que se importa dentro de una sentencia."""
    origins = {}
    for part in _imports(node):
        for alias in part.names:
            (name,) = statements.bound(alias)
            if isinstance(part, ast.ImportFrom):
                origins[name] = f"{part.module}.{alias.name}"
            else:
                origins[name] = alias.name if alias.asname else name
    return origins


def _expand(dotted: str, origins: dict[str, str]) -> str:
    """Tras `from birnn import nn`, `nn.softmax` es `birnn.nn.softmax`."""
    name = dotted.partition(".")[0]
    return origins[name] + dotted.removeprefix(name)


def _names(node: ast.stmt, wanted: set[str]) -> set[str]:
    """Los nombres de `wanted` que aparecen, cada uno con su atributo si lo lleva."""
    parts = list(ast.walk(node))
    attributes = {p.value: f".{p.attr}" for p in parts if isinstance(p, ast.Attribute)}
    names = [p for p in parts if isinstance(p, ast.Name) and p.id in wanted]
    return {name.id + attributes.get(name, "") for name in names}


def _globals(node: ast.stmt) -> set[str]:
    """Los nombres globales que lee una sentencia. Una variable local no es uno de ellos."""
    found = set()
    with suppress(SyntaxError, RecursionError):
        scopes = [symtable.symtable(ast.unparse(node), "celda", "exec")]
        while scopes:
            scope = scopes.pop()
            scopes += scope.get_children()
            symbols = scope.get_symbols()
            found |= {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}
    return found


def _through_own_modules(origins: set[str], files: Mapping[str, bytes]) -> set[str]:
    """Cambia cada módulo que entregó el estudiante por lo que ese módulo importa."""
    found = set()
    pending = set(origins)
    opened: set[str] = set()
    while pending:
        origin = pending.pop()
        top = origin.partition(".")[0]
        own = {
            p
            for p in files
            if p == f"{top}.py" or p.startswith(f"{top}/") and p.endswith(".py")
        }
        if not own:
            found.add(origin)
        for path in own - opened:
            opened.add(path)
            for node in statements.parse(files[path].decode("utf-8-sig", errors="replace")):
                pending |= set(_imported(node).values())
    return found
