"""Lo de `format2/` lo escribió la primera versión con ese formato, y no se regenera nunca.

De cada entrenamiento de `commands.json` hay el modelo acabado, un punto de control tomado a la
mitad y la respuesta del modelo a una pregunta.
"""

import json
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

import birnn
from birnn.cli import main

from .test_documented import assert_holds

STORED = Path(__file__).with_name("format2")
COMMANDS = json.loads((STORED / "commands.json").read_text(encoding="utf-8"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("file", sorted(STORED.glob("*.safetensors")), ids=lambda f: f.stem)
def test_a_model_opens_with_all_its_arrays(file):
    loaded, arrays = birnn.load(file).stored(), safetensors.numpy.load_file(file)
    for name, array in arrays.items():
        np.testing.assert_array_equal(loaded[name].value, array)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_model_gives_the_same_answer(name, folder, capsys):
    question = f"{COMMANDS[name]['question']} --model {name}.safetensors --json"
    assert main(shlex.split(question)) == 0
    assert_holds(json.loads(capsys.readouterr().out), COMMANDS[name]["answer"])


@pytest.mark.parametrize("name", COMMANDS)
def test_a_checkpoint_ends_in_the_same_model(name, folder, capsys):
    Path(f"{name}.checkpoint").rename("nuevo.checkpoint")
    code = main(shlex.split(f"{COMMANDS[name]['training']} -o nuevo --resume"))
    assert code == 0, capsys.readouterr().err
    resumed, finished = birnn.load("nuevo"), birnn.load(f"{name}.safetensors")
    for key, p in finished.parameters().items():
        np.testing.assert_allclose(resumed.parameters()[key].value, p.value, atol=1e-3)


def test_an_adaptation_resumes_from_its_own_weights_whatever_general_is_today(folder):
    """Se empezó con otro modelo de partida, con otras piezas y con las oraciones sueltas."""
    Path("adapted.checkpoint").rename("nuevo.checkpoint")
    assert (
        main(shlex.split("train prosa.txt --format prose --from general -o nuevo --resume"))
        == 0
    )
    resumed, finished = birnn.load("nuevo"), birnn.load("adapted.safetensors")
    assert resumed.vocabulary == finished.vocabulary and not resumed.architecture.passages
    np.testing.assert_allclose(resumed.C.value, finished.C.value, atol=1e-3)


def test_a_tagger_resumes_without_repeating_its_crf(folder):
    Path("entities.checkpoint").rename("nuevo.checkpoint")
    assert main(shlex.split("tagger train lugares.bio -o nuevo --resume")) == 0
    resumed, finished = birnn.load("nuevo"), birnn.load("entities.safetensors")
    np.testing.assert_allclose(resumed.crf.A.value, finished.crf.A.value, atol=1e-3)
