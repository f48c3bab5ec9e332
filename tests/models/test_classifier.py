import numpy as np
import pytest
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import birnn
from birnn import nn
from birnn.models.bag import ngrams
from birnn.training.classification import compare_labels

SUBJECTS, SMALL = ["perro", "gato", "niño"], {"embedding_dim": 8, "hidden_dim": 8}
VERBS = ["come", "salta", "duerme", "juega hoy"]
EXAMPLES = [(f"{a} {s} {v}", s) for a in ("el", "un") for s in SUBJECTS for v in VERBS]
TEXTS, LABELS = map(list, zip(*EXAMPLES, strict=True))
START = birnn.LanguageModel(birnn.Vocabulary.build(TEXTS), cell="gru", layers=2, **SMALL)


def test_the_network_alone_learns_what_only_the_order_tells():
    data = [(f"{a} y no {b}", a) for a in SUBJECTS for b in SUBJECTS if a != b]
    model = birnn.Classifier(data, linear_weight=0, dropout=0, **SMALL)
    birnn.train_classifier(
        model, data, epochs=80, learning_rate=0.05, calibrate=False, progress=False
    )
    assert birnn.evaluate_classifier(model, data).accuracy == 1


@pytest.mark.parametrize("size", [8, 24], ids=["dos clases", "tres"])
def test_the_scores_are_the_networks_plus_the_svms(size, tmp_path):
    alone, mixed = (
        birnn.Classifier(EXAMPLES[:size], linear_weight=weight, **SMALL) for weight in (0, 3)
    )
    svm = make_pipeline(TfidfVectorizer(analyzer=ngrams, sublinear_tf=True), LinearSVC())
    words = [text.split() for text in TEXTS]
    z = svm.fit(words[:size], LABELS[:size]).decision_function(words)
    z = np.c_[-z, z] if z.ndim == 1 else z
    mixed.save(tmp_path / "m")
    found = birnn.load(tmp_path / "m").log_probabilities(TEXTS)
    assert found == pytest.approx(
        nn.log_softmax(alone.log_probabilities(TEXTS) + 3 * z), abs=5e-3
    )


def test_a_network_that_starts_from_nothing_with_few_texts_counts_for_less():
    def weight(copies, **options):
        return birnn.Classifier(EXAMPLES * copies, **options).architecture.linear_weight

    assert [weight(copies, **SMALL) for copies in (1, 25, 100)] == [32, 16, 8]
    assert weight(1, pretrained=START) == 8


def test_a_pretrained_encoder_starts_with_the_language_models_states_and_leaves_it_alone():
    model, before = birnn.Classifier(EXAMPLES, pretrained=START), birnn.states(START, TEXTS[0])
    assert model.encoder(START.vocabulary.encode(TEXTS[0])[None])[0][0] == pytest.approx(before)
    birnn.train_classifier(model, EXAMPLES, epochs=1, progress=False)
    assert (birnn.states(START, TEXTS[0]) == before).all()


def test_the_word_that_decides_weighs_most_and_an_empty_text_gets_a_distribution():
    model = birnn.Classifier(EXAMPLES, **SMALL)
    assert max(model.explain("un gato juega hoy"), key=lambda pair: pair[1])[0] == "gato"
    assert np.exp(model.log_probabilities(["", "🙂"])).sum(axis=1) == pytest.approx(1)
    assert model.predict([]) == []


def occluded_one_by_one(model, words):
    texts = [words, *(words[:t] + words[t + 1 :] for t in range(len(words)))]
    log_p = np.vstack([model.log_probabilities([text]) for text in texts])
    p = np.exp(log_p[:, log_p[0].argmax()])
    odds = np.log(p / (1 - p))
    return odds[0] - odds[1:]


@pytest.mark.parametrize("size", [1, 5, 40])
def test_explain_agrees_with_classifying_the_text_without_each_word(size):
    model = birnn.Classifier(EXAMPLES, linear_weight=0.5, dtype="float64", **SMALL)
    birnn.train_classifier(model, EXAMPLES, epochs=3, learning_rate=0.05, progress=False)
    words = np.random.default_rng(0).choice([*SUBJECTS, "el", "ñandú", "?"], size).tolist()
    explained, weights = zip(*model.explain(words), strict=True)
    assert list(explained) == words
    assert weights == pytest.approx(occluded_one_by_one(model, words), abs=1e-3)


def test_the_longest_text_is_explained_many_readings_at_a_time():
    model, batches = birnn.Classifier(EXAMPLES, linear_weight=0, **SMALL), []
    network = model.network
    model.network = lambda ids, mask: (batches.append(len(ids)), network(ids, mask))[1]
    model.explain("el gato " * 250)
    assert sum(batches) == 501 and len(batches) <= 501 / 16


def test_the_file_says_whether_it_started_from_a_language_model(tmp_path):
    for start in (None, START):
        birnn.Classifier(EXAMPLES, pretrained=start, **SMALL).save(tmp_path / "m")
        assert birnn.load(tmp_path / "m").transferred == (start is not None)


def test_a_label_spelled_otherwise_is_no_miss():
    model, other = birnn.Classifier(EXAMPLES, **SMALL), [("un niño", "NIÑO"), ("gato", "Gáto")]
    history = birnn.train(model, EXAMPLES, other, epochs=1, calibrate=False, progress=False)
    assert history.validation_loss == [0] and birnn.evaluate(model, other).accuracy == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_measures_are_those_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    true, predicted = (rng.choice(list(x), 12).tolist() for x in ("abcd", "bcde"))
    found = compare_labels(true, predicted)
    assert found.accuracy == pytest.approx(metrics.accuracy_score(true, predicted))
    assert found.macro_f1 == pytest.approx(metrics.f1_score(true, predicted, average="macro"))
    assert (found.confusion == metrics.confusion_matrix(true, predicted)).all()


def test_a_new_label_is_a_miss_in_validation_and_an_error_in_training():
    model, new = birnn.Classifier(EXAMPLES, **SMALL), [EXAMPLES[0], ("el loro come", "loro")]
    history = birnn.train_classifier(model, EXAMPLES, new, epochs=1, progress=False)
    assert history.validation_loss == [0.5] == [birnn.evaluate_classifier(model, new).accuracy]
    with pytest.raises(ValueError, match="sin estas etiquetas: loro"):
        birnn.train_classifier(model, new)
