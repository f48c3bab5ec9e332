"""Lo que mostró la documentación de una versión publicada sigue funcionando."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from . import surface

NAMES, COMMANDS, ANSWERS, DATA = (
    json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("names", "commands", "v1/answers", "v1/data")
)
CHANGED = {"'cotidiano'": "'general'"}  # los valores por omisión que explica CHANGELOG.md
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
KEYWORD = ("KEYWORD_ONLY", "POSITIONAL_OR_KEYWORD")


def same_default(old, new):
    """`None` también vale: así se deja que el valor dependa de una opción nueva."""
    return new is not None and (old in (new, "...") or new in ("None", CHANGED.get(old)))


def broken_calls(old, new):
    """Por qué una llamada válida con los parámetros `old` no lo es con `new`."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    kinds = [kind for _, kind, _ in new]
    for place, (name, kind, default) in enumerate(old):
        if kind.startswith("VAR_"):
            if kind not in kinds:
                yield f"ya no admite *{name}"
        elif name not in now:
            if kind != "KEYWORD_ONLY" or "VAR_KEYWORD" not in kinds:
                yield f"falta {name}"
        elif kind in POSITIONAL and (now[name][0] != place or now[name][1] not in POSITIONAL):
            yield f"{name} cambió de lugar"
        elif kind in KEYWORD and now[name][1] not in KEYWORD:
            yield f"{name} ya no se puede nombrar"
        elif default is not None and not same_default(default, now[name][2]):
            yield f"{name} valía {default} por omisión, y ahora {now[name][2]}"
    for name, kind, default in new:
        if default is None and not kind.startswith("VAR_") and name not in [p[0] for p in old]:
            yield f"{name} es nuevo y obligatorio"


@pytest.mark.parametrize(
    "new, broken",
    [
        (lambda a, b=1, c=0, *, k=2, more=None: 0, False),
        (lambda a, b=1, **options: 0, False),
        (lambda a, c=0, b=1, *, k=2: 0, True),
        (lambda x, b=1, *, k=2: 0, True),
        (lambda a, b=5, *, k=2: 0, True),
        (lambda a, b, *, k=2: 0, True),
        (lambda a, *, b=1, k=2: 0, True),
        (lambda a, b=1: 0, True),
        (lambda a, b=1, *, k=2, more: 0, True),
    ],
)
def test_the_comparison_tells_additions_from_breaks(new, broken):
    old = surface.parameters(lambda a, b=1, *, k=2: 0)
    assert any(broken_calls(old, surface.parameters(new))) == broken


def problems(name):
    old = NAMES[name]
    try:
        thing = surface.resolve(name)
    except (ImportError, AttributeError) as error:
        if getattr(error, "name", None) == "torch":
            pytest.skip("PyTorch es opcional")
        yield "no existe"
        return
    if "parameters" in old:
        yield from broken_calls(old["parameters"], surface.parameters(thing))
    fields = surface.describe(thing).get("fields", [])
    yield from (f"falta el campo {f}" for f in old.get("fields", ()) if f not in fields)


@pytest.mark.parametrize("module", sorted({name.partition(":")[0] for name in NAMES}))
def test_public_names_and_those_that_notebooks_use(module):
    names = (name for name in NAMES if name.startswith(f"{module}:"))
    assert [f"{name}: {problem}" for name in names for problem in problems(name)] == []


def test_importing_birnn_alone_reaches_its_names():
    """En otro proceso, porque aquí las demás pruebas ya han importado los submódulos."""
    uses = [name.replace(":", ".") for name in NAMES if name.startswith("birnn:")]
    uses = [use for use in uses if not use.startswith("birnn.results")]  # se importa aparte
    code = "\n".join(["import birnn", *uses])
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_keep_their_arguments_and_flags(command):
    new = dict(surface.commands())[command]
    arguments = iter([option for option in new if not option["flags"]])
    for old in COMMANDS[command]:
        if old["flags"]:
            now = next((o for o in new if set(old["flags"]) <= set(o["flags"])), None)
        else:
            now = next(arguments, None)
        assert now is not None, old
        assert now["takes"] in (old["takes"], -1), old
        assert now["required"] <= old["required"], old
        assert not now["choices"] or set(old["choices"]) <= set(now["choices"]), old
        assert now["default"] == "..." or same_default(old["default"], now["default"]), old
        new.remove(now)
    assert [option for option in new if option["required"]] == []


def assert_holds(new, old):
    """`new` dice lo mismo que `old`, aunque sus objetos tengan más claves."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value)
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == (pytest.approx(old, rel=1e-4) if isinstance(old, float) else old)


@pytest.mark.parametrize("line", ANSWERS)
def test_bundled_models_give_the_same_json(line):
    assert_holds(surface.ask(line), ANSWERS[line])


def test_a_tagger_gives_the_same_json(tmp_path):
    assert_holds(surface.ask_tagger(tmp_path), DATA["tagger"])


@pytest.mark.parametrize("corpus", ["toy", "grammar", "elotl"])
def test_corpora_keep_their_tokens_and_splits(corpus):
    assert surface.checksums(corpus) == DATA[corpus]
