"""Lo que se puede saber del código de una celda sin ejecutarlo."""

import ast
import warnings
from contextlib import suppress
from functools import lru_cache

from IPython.core.inputtransformer2 import TransformerManager

_IMPORTS = ast.Import | ast.ImportFrom
_BLOCKS = ast.FunctionDef | ast.ClassDef
_TOO_HARD = (SyntaxError, ValueError, RecursionError, MemoryError)


def parse(source: str) -> list[ast.stmt]:
    """Las sentencias de una celda, aunque lleve `%` o `!`; ninguna si está mal escrita."""
    with suppress(*_TOO_HARD), warnings.catch_warnings(action="ignore"):
        tree = ast.parse(TransformerManager().transform_cell(source))
        ast.unparse(tree)  # si está demasiado anidada, que falle aquí
        return tree.body
    return []


def definitions(source: str) -> str:
    """Las funciones, clases, importaciones y asignaciones sin llamadas de una celda."""
    return "\n".join(
        ast.unparse(node)
        for node in parse(source)
        if isinstance(node, _BLOCKS | _IMPORTS)
        or isinstance(node, ast.Assign)
        and not any(isinstance(part, ast.Call) for part in ast.walk(node))
    )


@lru_cache(512)  # las celdas dadas son las mismas en todo el grupo
def defined(source: str) -> frozenset[str]:
    """Los nombres globales a los que da valor una celda."""
    return frozenset(name for node in parse(source) for name in bound(node))


def used(source: str) -> set[str]:
    names = (part for node in parse(source) for part in ast.walk(node))
    return {n.id for n in names if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def additions(edited: str, original: str, reserved: set[str]) -> tuple[str, bool]:
    """Lo añadido a una celda dada, y si queda fuera algo por tocar un nombre reservado."""
    given = set(map(ast.dump, parse(original)))
    nodes = parse(edited)
    new = [node for node in nodes if ast.dump(node) not in given]
    kept = [node for node in new if isinstance(node, _IMPORTS) or not bound(node) & reserved]
    return "\n".join(map(ast.unparse, kept)), len(kept) < len(new)


def bound(node: ast.AST) -> set[str]:
    """Los nombres a los que da valor una sentencia, fuera de las funciones que define."""
    if isinstance(node, _BLOCKS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in bound(child)}
