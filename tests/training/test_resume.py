import shutil
from pathlib import Path

import numpy as np
import pytest

import birnn
from birnn.training import gradients, loop

HELD_OUT = ["el gato jugaba"]
OPTIONS = {"epochs": 30, "batch_tokens": 12, "learning_rate": 0.2, "progress": False}


def outcome(model, history):
    return [p.value.tolist() for p in model.parameters().values()], history


@pytest.mark.parametrize("interval", [0, 60], ids=["each-step", "each-epoch"])
@pytest.mark.parametrize("killed_at", [1, 7, 18])
def test_killed_and_resumed_equals_left_alone(
    random_model, toy, tmp_path, monkeypatch, interval, killed_at
):
    monkeypatch.setattr(gradients, "MIN_PARAMETERS_TO_SPLIT", 0)
    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", interval)
    alone = random_model(dtype="float32")
    expected = outcome(alone, birnn.train(alone, toy, HELD_OUT, **OPTIONS))
    assert expected[1].epochs < 30  # también se retoma la parada temprana
    update = loop._update

    def dying_update(state, *arguments):
        update(state, *arguments)
        if state.step == killed_at:
            raise KeyboardInterrupt

    options = OPTIONS | {"checkpoint": tmp_path / "c"}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "_update", dying_update)
        birnn.train(random_model(dtype="float32"), toy, HELD_OUT, **options)
    resumed = random_model(dtype="float32", seed=5)
    history = birnn.train(resumed, toy, HELD_OUT, resume=True, **options)
    assert outcome(resumed, history) == expected
    assert outcome(birnn.load(tmp_path / "c"), history) == expected


@pytest.mark.parametrize(
    ("architecture", "change", "message"),
    [
        ({}, {"seed": 3}, "seed era 0 y ahora es 3"),
        ({}, {"sentences": ["el perro"]}, "corpus de entrenamiento es otro"),
        ({}, {"validation": HELD_OUT}, "corpus de validación es otro"),
        ({"hidden_dim": 5}, {}, "hidden_dim era 4 y ahora es 5"),
    ],
)
def test_a_different_run_is_refused(random_model, toy, tmp_path, architecture, change, message):
    options = OPTIONS | {"sentences": toy, "epochs": 1, "checkpoint": tmp_path / "c"}
    birnn.train(random_model(), **options)
    before = (tmp_path / "c").read_bytes()
    with pytest.raises(ValueError, match=message):
        birnn.train(random_model(**architecture), resume=True, **options | change)
    assert (tmp_path / "c").read_bytes() == before


def test_a_model_is_not_a_checkpoint(random_model, toy, tmp_path):
    birnn.save(random_model(), tmp_path / "m")
    with pytest.raises(ValueError, match="no un punto de control"):
        birnn.train(random_model(), toy, checkpoint=tmp_path / "m", resume=True)


def test_a_version_1_checkpoint_always_resumes(random_model, toy, tmp_path):
    """El archivo se guardó tras la segunda época de este mismo entrenamiento."""
    path = shutil.copy(Path(__file__).parents[1] / "data/checkpoint-v1.safetensors", tmp_path)
    options = OPTIONS | {"epochs": 4, "weight_decay": 0.1}
    start, rng = random_model(dropout=0), np.random.default_rng(0)
    sides = [f"{side}.{x}" for side in ("left", "right") for x in ("0.U", "0.V", "0.b", "P")]
    for name in ["C", *sides, "left.c", "right.c", "both.c"]:  # así se sortearon sus pesos
        value = start.parameters()[name].value
        value[...] = rng.normal(0, 0.8, value.shape)
    alone = birnn.train(start, toy, **options)
    resumed = birnn.train(random_model(dropout=0), toy, checkpoint=path, resume=True, **options)
    assert resumed.train_loss == pytest.approx(alone.train_loss)
