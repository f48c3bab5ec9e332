import numpy as np
import pytest

import birnn
from birnn import nn
from birnn.text.labelled import text_key
from birnn.training import classification
from birnn.training.calibration import best_temperature, folds, reliability

SMALL = {"embedding_dim": 4, "hidden_dim": 4}
QUICK = {"epochs": 1, "progress": False}
FILLERS = [a + b for a in ("ca", "me", "si", "to", "lu") for b in ("rro", "sta", "nde", "lco")]


def noisy(size, seed, right=0.75):
    """Una palabra da la clase en la fracción `right` de los textos; las demás son ruido."""
    rng, examples = np.random.default_rng(seed), []
    for _ in range(size):
        cue, other = rng.permutation(["perro", "gato"]).tolist()
        text = " ".join([cue, *rng.choice(FILLERS, 4)])
        examples.append((text, cue if rng.random() < right else other))
    return examples


def trained(examples, validation=None, **options):
    model = birnn.Classifier(examples, **SMALL)
    birnn.train(model, examples, validation, **QUICK | options)
    return model


@pytest.fixture(scope="module")
def model():
    return trained(noisy(300, 0))


def test_the_probability_and_the_estimate_hold_on_new_texts(model):
    test = noisy(2000, 1)
    raw = trained(noisy(300, 0), calibrate=False)
    before, after = (birnn.evaluate(each, test) for each in (raw, model))
    assert before.calibration_error > 0.2 and after.calibration_error < 0.07
    assert (before.confusion == after.confusion).all()
    assert model.calibration.accuracy == pytest.approx(after.accuracy, abs=0.08)


@pytest.mark.parametrize("text", ["???", "", "xqzw", "the quick brown fox", "12345", "🙂"])
def test_a_text_without_evidence_gets_an_even_answer_and_the_same_label(model, text):
    p = np.exp(model.log_probabilities([text])[0])
    assert p == pytest.approx([0.5, 0.5], abs=0.01)
    assert [model.labels[p.argmax()]] == model.predict([text])


def test_copies_of_a_text_do_not_pass_for_new_texts():
    chance = noisy(80, 0, right=0.5)
    copies = [(f"¡{text.upper()}!", label) for text, label in chance]
    found = trained(chance * 2 + copies, validation=chance * 6).calibration
    assert found.examples == 80 and found.accuracy < 0.65


@pytest.mark.parametrize(
    ("size", "validation", "replicas"), [(40, 0, 5), (40, 10, 5), (40, 60, 0), (300, 0, 1)]
)
def test_replicas_are_trained_only_until_there_are_enough_texts(
    monkeypatch, size, validation, replicas
):
    monkeypatch.setattr(classification, "ENOUGH", 50)
    messages = []
    trained(noisy(size, 0), noisy(validation, 1), report=messages.append)
    assert len(messages) == replicas + 1


def test_training_again_does_not_make_the_estimate_optimistic(tmp_path):
    chance = noisy(60, 0, right=0.5)
    model = birnn.Classifier(chance, linear_weight=0, dropout=0, embedding_dim=8, hidden_dim=8)
    birnn.train(model, chance, epochs=40, learning_rate=0.05, calibrate=False, progress=False)
    birnn.train(model, chance, **QUICK)
    assert birnn.evaluate(model, chance).accuracy > 0.9 and model.calibration.accuracy < 0.7


def test_the_file_keeps_the_calibration(model, tmp_path):
    model.save(tmp_path / "m")
    loaded, texts = birnn.load(tmp_path / "m"), ["perro casta", "xqzw gato"]
    assert loaded.calibration == model.calibration
    assert (loaded.log_probabilities(texts) == model.log_probabilities(texts)).all()


@pytest.mark.parametrize("size", [2, 3])
def test_one_text_a_class_is_classified_without_confidence(size):
    examples = [(word, word) for word in FILLERS[:size]]
    model = trained(examples)
    assert model.predict(FILLERS[:size]) == FILLERS[:size]
    assert np.exp(model.log_probabilities(FILLERS[:1])).max() < 1 / size + 0.01


@pytest.mark.parametrize("seed", range(3))
def test_folds_hold_out_each_text_once_and_share_out_each_class(seed):
    examples = [(f"texto {i}", "ab"[i < 10]) for i in range(30)]
    parts = list(folds([*examples, ("¿TÉXTO 3?", "b"), ("texto 20", "a")], seed))
    assert len(parts) == 5
    assert sorted(text_key(x) for _, apart in parts for x, _ in apart) == sorted(dict(examples))
    for rest, apart in parts:
        assert {text_key(x) for x, _ in rest}.isdisjoint(text_key(x) for x, _ in apart)
        assert sorted(y for _, y in apart) == list("aaaabb")


@pytest.mark.parametrize("temperature", [0.5, 3, 20])
def test_the_temperature_that_drew_the_labels_is_recovered(temperature):
    rng = np.random.default_rng(0)
    z = rng.normal(0, 2 * temperature, (5000, 4))
    y = np.array([rng.choice(4, p=p) for p in nn.softmax(z / temperature)])
    found = best_temperature([(z[:100], y[:100]), (z[100:], y[100:])])
    assert found == pytest.approx(temperature, rel=0.05)


def test_no_miss_in_eight_answers_gives_nine_tenths_as_in_the_rule_of_succession():
    z = np.tile([5.0, 0.0], (8, 1))
    temperature = best_temperature([(z, np.zeros(8, int))])
    assert nn.softmax(z / temperature)[0, 0] == pytest.approx(9 / 10)


def test_the_calibration_error_by_hand():
    found = reliability([1, 0.9, *[0.95] * 4, *[0.55] * 4], [1, 1, 1, 1, 0, 0, 1, 1, 0, 0])
    assert found.counts.tolist() == [4, 6] and found.error == pytest.approx(0.19)
