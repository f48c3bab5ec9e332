"""Anota lo que muestra la documentación de una versión. Con su copia en COPIA:

    PYTHONPATH=COPIA python tests/release/surface.py COPIA

Añade a `names.json` y a `commands.json` lo que traiga de nuevo, y no les quita nada.
"""

import ast
import dataclasses
import inspect
import io
import json
import re
import shlex
import sys
import zlib
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

import click

import birnn
from birnn.cli import app, main

DATA = Path(__file__).parents[1] / "data"
PUBLIC = ("birnn", "birnn.nn", "birnn.estimators")
TREEBANK = "1\tel\t_\tDET\t_\t_\t_\t_\t_\t_\n2\tñandú\t_\tNOUN\t_\t_\t_\t_\t_\t_\n\n"


def resolve(name):
    """«a.b:c.d» es `from a.b import c`, seguido de `c.d`."""
    module, _, path = name.partition(":")
    first, *rest = path.split(".")
    found = getattr(__import__(module, fromlist=[first]), first)
    for attribute in rest:
        found = getattr(found, attribute)
    return found


def plain(default):
    """El valor por omisión, si es un literal. De los demás solo consta que existen."""
    literal = default is None or type(default) in (bool, int, float, str)
    return repr(default) if literal else "..."


def parameters(function):
    """Una fila por parámetro: nombre, clase y valor por omisión (`None` si es obligatorio)."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else plain(p.default)]
        for p in inspect.signature(function).parameters.values()
        if p.name != "self"
    ]


def describe(thing):
    if not is_ours(thing):
        return {}
    found = {}
    if inspect.isroutine(thing) or (inspect.isclass(thing) and is_ours(thing.__init__)):
        found["parameters"] = parameters(thing)
    if dataclasses.is_dataclass(thing):
        found["fields"] = [f.name for f in dataclasses.fields(thing) if f.name[0] != "_"]
    return found


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith("birnn")


def members(name):
    """Los métodos y las propiedades de una clase."""
    if inspect.isclass(thing := resolve(name)):
        fields = describe(thing).get("fields", ())
        for base in filter(is_ours, thing.__mro__):
            for member in vars(base):
                generated = member.endswith("_request")  # los añade scikit-learn
                if member[0] != "_" and member not in fields and not generated:
                    yield member


def public_names():
    for module in map(import_module, PUBLIC):
        defined = [n for n, v in vars(module).items() if inspect.getmodule(v) is module]
        names = getattr(module, "__all__", [n for n in defined if n[0] != "_"])
        yield from (f"{module.__name__}:{name}" for name in names)


def notebook_trees(root):
    from IPython.core.inputtransformer2 import TransformerManager

    for file in sorted([*root.glob("book/*.ipynb"), *root.glob("coursework/*/*.ipynb")]):
        cells = json.loads(file.read_text(encoding="utf-8"))["cells"]
        code = []
        for cell in cells:  # también cuenta el código que el texto invita a copiar
            source = "".join(cell["source"])
            shown = re.findall(r"^```python\n(.*?)^```", source, re.MULTILINE | re.DOTALL)
            code += [source] if cell["cell_type"] == "code" else shown
        yield ast.parse("\n".join(map(TransformerManager().transform_cell, code)))


def used_names(tree):
    """Lo que un cuaderno importa de `birnn`, y lo que alcanza desde ahí con puntos."""
    roots = {"birnn": "birnn:"}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("birnn"):
            for alias in node.names:
                yield f"{node.module}:{alias.name}"
                roots[alias.asname or alias.name] = f"{node.module}:{alias.name}."
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            root, *path = ast.unparse(node).split(".")
            if root in roots and all(map(str.isidentifier, path)):
                name = roots[root] + ".".join(path)
                try:
                    resolve(name)
                except AttributeError:  # una variable del cuaderno ha tapado el nombre
                    print(f"Se omite {name}", file=sys.stderr)
                else:
                    yield name


def commands(command=app, name="birnn"):
    context = click.Context(command)
    yield name, [option(p.to_info_dict()) for p in command.params]
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from commands(command.get_command(context, child), f"{name} {child}")


def option(info):
    argument = info["param_type_name"] == "argument"
    return {
        "flags": [] if argument else info["opts"] + info["secondary_opts"],
        "takes": 0 if info.get("is_flag") else info["nargs"],
        "required": info["required"],
        "choices": list(info["type"].get("choices", ())),
        "default": plain(info["default"]),
    }


def ask(line):
    with redirect_stdout(io.StringIO()) as out:
        assert main([*shlex.split(line), "--json"]) == 0
    return json.loads(out.getvalue())


def ask_tagger(folder):
    treebank, model = folder / "a.conllu", DATA / "tagger-v1.safetensors"
    treebank.write_text(TREEBANK, encoding="utf-8")
    return ask(shlex.join(["tagger", "evaluate", str(treebank), "--model", str(model)]))


def checksums(corpus):
    parts = vars(birnn.load_corpus(corpus)).items()
    return {name: zlib.crc32(json.dumps(part).encode()) for name, part in parts}


def documented_names(root):
    """Los de la referencia, con sus miembros documentados, y los que usan los cuadernos."""
    trees = list(notebook_trees(root))
    typed = {n.attr for t in trees for n in ast.walk(t) if isinstance(n, ast.Attribute)}
    public = set(public_names())
    for name in sorted(public.union(*map(used_names, trees))):
        yield name
        for member in members(name):
            found = resolve(f"{name}.{member}")
            code = inspect.isroutine(found) or inspect.isdatadescriptor(found)
            explained = name in public and code and inspect.getdoc(found)
            if explained or member in typed:
                yield f"{name}.{member}"


def write(root):
    found = {
        "names": {name: describe(resolve(name)) for name in documented_names(root)},
        "commands": dict(commands()),
    }
    for name, content in found.items():
        file = Path(__file__).with_name(f"{name}.json")
        earlier = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
        entries = sorted((earlier | content).items())
        rows = (json.dumps({k: v}, ensure_ascii=False)[1:-1] for k, v in entries)
        file.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
