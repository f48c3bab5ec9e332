import json
import os
import pickle
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

import birnn
from birnn.models import base, files

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def saved(random_model, tmp_path):
    path = tmp_path / "mi modelo ñ.safetensors"
    birnn.save(random_model(), path)
    return path


def test_same_scores_after_saving_and_loading(any_model, toy, tmp_path):
    birnn.save(any_model, tmp_path / "m")
    loaded = birnn.load(tmp_path / "m")
    assert birnn.evaluate(loaded, toy) == birnn.evaluate(any_model, toy)
    assert loaded.vocabulary == any_model.vocabulary
    assert loaded.architecture == any_model.architecture


def test_tokenizer_settings_travel_with_the_model(random_model, tmp_path):
    tokenizer = birnn.Tokenizer(lowercase=False, compounds=False)
    vocabulary = birnn.Vocabulary.build(["Sra. Paz"], tokenizer=tokenizer)
    birnn.save(random_model(vocabulary, hidden_dim=np.int64(2)), tmp_path / "m")
    assert birnn.load(tmp_path / "m").vocabulary.unknown("Sra. Paz paz") == ["paz"]


def test_format_version_2_always_loads():
    model, text = birnn.load(DATA / "pieces-v2.safetensors"), "el perro:s come ñandú"
    assert model.vocabulary.tokenize(text) == ["el", "perro:s", "come", "ñandú"]
    scores = [birnn.log_probability(model, text, view) for view in ("left", "right")]
    assert scores == pytest.approx([-134.5243, -119.5188], abs=1e-3)


def test_format_version_1_always_loads():
    model = birnn.load(DATA / "model-v1.safetensors")
    expected = json.loads((DATA / "model-v1.json").read_text(encoding="utf-8"))
    for view, value in expected["log_probability"].items():
        total = -sum(s for _, s in birnn.surprisal(model, expected["sentence"], view))
        assert total == pytest.approx(value, abs=1e-4)


@pytest.mark.parametrize("keep", [0, 4, 9, 100, -1])
def test_truncated_file(saved, keep):
    saved.write_bytes(saved.read_bytes()[:keep])
    with pytest.raises(birnn.ModelFileError, match="truncado"):
        birnn.load(saved)


@pytest.mark.parametrize(
    "content",
    [b"el perro come\n", pickle.dumps({"a": 1}), safetensors.numpy.save({"a": np.ones(1)})],
)
def test_foreign_file(saved, content):
    saved.write_bytes(content)
    with pytest.raises(birnn.ModelFileError, match="no (es )?un modelo de birnn"):
        birnn.load(saved)


@pytest.mark.parametrize(
    ("header_change", "array_change", "message"),
    [
        ({"format_version": 4}, {}, "versión 4 .* más nueva"),
        ({"kind": "poeta"}, {}, "no está registrada: «poeta»"),
        ({"vocabulary": {}}, {}, "dañado"),
        ({}, {"C": np.ones(1)}, "dañado"),
        ({}, {"both.c": np.full(15, np.nan)}, "dañado"),
    ],
)
def test_newer_or_damaged_file(saved, header_change, array_change, message):
    with files.read(saved) as (header, arrays):
        files.write(saved, header | header_change, arrays | array_change)
    with pytest.raises(birnn.ModelFileError, match=message):
        birnn.load(saved)


def test_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="No existe"):
        birnn.load(tmp_path / "nada")


def test_a_failed_write_keeps_the_old_file(saved, random_model, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No se puede escribir"):
        birnn.save(random_model(seed=1), saved)
    assert saved.read_bytes() == before and list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("name", ["cotidiano", "elotl", "traductor", "reconocedor", "voz"])
def test_bundled_models_are_small_and_have_a_card(name):
    assert (base.BUNDLED_FOLDER / f"{name}.safetensors").stat().st_size < 5_000_000
    card = (base.BUNDLED_FOLDER / f"{name}.md").read_text(encoding="utf-8")
    assert f"scripts/bundle.py {name}" in card


def test_bundled_elotl_belongs_to_the_corpus():
    corpus, model = birnn.load_corpus("elotl"), birnn.load("elotl")
    assert model.vocabulary == birnn.Vocabulary.build(corpus.train, max_size=5000)
    bigram = birnn.KneserNey(model.vocabulary, corpus.train, order=2)
    sample = corpus.validation[:200]
    assert birnn.perplexity(model, sample) < 0.8 * birnn.perplexity(bigram, sample)


@pytest.mark.parametrize("name", ["elotl", "traductor"])
def test_a_bundled_name_is_the_bundled_model(name, random_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bundled, mine = birnn.load(name), random_model()
    birnn.save(mine, name)
    with pytest.warns(UserWarning, match=f"incluido «{name}».*«./{name}»"):
        assert birnn.load(name).size == bundled.size
    assert birnn.load(f"./{name}").size == birnn.load(Path(name)).size == mine.size
