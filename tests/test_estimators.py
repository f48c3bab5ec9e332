import pickle
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import birnn
from birnn.estimators import ContextVectorizer, TextClassifier

TOY = birnn.load_corpus("toy").train
ANIMALS = {"perro": 10, "gato": 9, "muchacho": 100}
TEXTS = [f"{a} {s} {v}" for a in ("el", "un") for s in ANIMALS for v in ("come", "jugaba")]
LABELS = [text.split()[1] for text in TEXTS]


@pytest.fixture
def model():
    vocabulary = birnn.Vocabulary.build([*TOY, ["él"]])
    return birnn.LanguageModel(vocabulary, embedding_dim=3, hidden_dim=4, layers=2)


def test_sentences_give_means_and_pairs_give_one_token(model):
    h = birnn.states(model, "él come un hueso")
    X = [
        unicodedata.normalize("NFD", "Él come un hueso"),
        ("él", "come", "un", "hueso"),
        ("él come un hueso", 1),
        [["él", "come", "un", "hueso"], np.int64(4)],
    ]
    expected = [h[1:-1].mean(axis=0), h[1:-1].mean(axis=0), h[1], h[4]]
    np.testing.assert_allclose(ContextVectorizer(model).fit_transform(X), expected, atol=1e-6)


def test_arrays_are_read_like_lists(model):
    vectorizer = ContextVectorizer(model).fit([])
    for X in (["el perro", "un gato"], [("el perro", 1), ("un gato", 2)]):
        found = vectorizer.transform(np.array(X, dtype=object))
        np.testing.assert_array_equal(found, vectorizer.transform(X))
    assert vectorizer.transform([]).shape == (0, 8)


def test_a_search_finds_that_only_context_solves_the_task(model):
    X, y = [("el perro come", 3), ("el gato come", 3)] * 6, ["perro", "gato"] * 6
    pipeline = make_pipeline(ContextVectorizer(model), StandardScaler(), LogisticRegression())
    assert cross_val_score(pipeline, X, y, cv=3).tolist() == [1, 1, 1]
    search = GridSearchCV(pipeline, {"contextvectorizer__level": [0, 1]}, cv=3).fit(X, y)
    assert search.cv_results_["mean_test_score"].tolist() == [0.5, 1]
    assert pickle.loads(pickle.dumps(search)).predict(X).tolist() == y


def test_a_clone_is_unfitted_and_a_pickle_outlives_the_file(model, tmp_path):
    birnn.save(model, path := tmp_path / "modelo.safetensors")
    vectorizer = ContextVectorizer(path, level=0).fit(TOY)
    assert clone(vectorizer).get_params() == {"model": path, "level": 0}
    with pytest.raises(NotFittedError, match="Llama a fit"):
        clone(vectorizer).transform(TOY)
    path.unlink()
    copy = pickle.loads(pickle.dumps(vectorizer))
    np.testing.assert_array_equal(
        copy.transform([("un gato", 2)]), birnn.embeddings(model, ["gato"])
    )
    assert len(copy.get_feature_names_out()) == 3


def test_the_default_is_the_bundled_model():
    assert ContextVectorizer().fit_transform(["Ella vino ayer."]).shape == (1, 256)


@pytest.mark.parametrize(
    ("X", "error", "message"),
    [
        ("el perro", TypeError, "no un texto"),
        (["el perro", " "], ValueError, "ejemplo 2 está vacío"),
        ([("el perro", 0)], ValueError, "de 1 a 2"),
        ([("el perro", 3)], ValueError, "de 1 a 2"),
        ([float("nan")], TypeError, "Una oración es"),
    ],
)
def test_bad_examples_name_their_cause(model, X, error, message):
    with pytest.raises(error, match=message):
        ContextVectorizer(model).fit_transform(X)


def test_the_classifier_works_in_cross_val_score_with_any_labels(model):
    estimator = TextClassifier(model, unlabelled=TEXTS, epochs=1)
    y = np.array([ANIMALS[label] for label in LABELS])
    assert cross_val_score(estimator, np.array(TEXTS), y, cv=2).tolist() == [1, 1]
    fitted = pickle.loads(pickle.dumps(clone(estimator).fit(TEXTS, y)))
    assert fitted.classes_.tolist() == [9, 10, 100]
    p = fitted.predict_proba(["un perro", "un muchacho", "???"])
    assert p[:2].argmax(axis=1).tolist() == [1, 2] and p[2].max() < 0.34


def test_one_column_is_read_as_its_texts_and_two_are_refused(model):
    column = np.array(TEXTS, dtype=object)[:, None]
    vectorizer = ContextVectorizer(model).fit(TEXTS)
    plain = TextClassifier(model, epochs=1).fit(TEXTS, LABELS)
    for X in (column, column.astype(str), column.tolist()):
        np.testing.assert_array_equal(vectorizer.transform(X), vectorizer.transform(TEXTS))
        np.testing.assert_array_equal(plain.predict_proba(X), plain.predict_proba(TEXTS))
    found = clone(plain).fit(column, LABELS).predict_proba(TEXTS)
    np.testing.assert_array_equal(found, plain.predict_proba(TEXTS))
    for use in (vectorizer.transform, plain.predict):
        with pytest.raises(ValueError, match="2 columnas"):
            use(np.hstack([column, column]))


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([0, 1, float("nan")], "3 es nan"),
        (["a", "b", float("nan")], "3 es nan"),
        (["a", None, "b"], "2 es None"),
        (np.array([0, 0.5, 1]), "continuo"),
        ([0, 1, float("inf")], "continuo"),
        (["a", "b", 1], "mezclan"),
        ([0, 1], "Hay 3 textos"),
    ],
)
def test_labels_that_are_not_classes_are_refused(y, message):
    with pytest.raises(ValueError, match=message):
        TextClassifier(None).fit(TEXTS[:3], y)


@pytest.mark.parametrize(
    ("class_weight", "factors"), [("balanced", [1, 2]), ({True: 5}, [1, 5])], ids=str
)
def test_a_class_weight_multiplies_its_probability(model, class_weight, factors):
    y = [label == "gato" for label in LABELS]
    plain = TextClassifier(model, epochs=1).fit(TEXTS, y)
    weighted = clone(plain).set_params(class_weight=class_weight).fit(TEXTS, y)
    p = plain.predict_proba(TEXTS) * factors
    expected = p / p.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(weighted.predict_proba(TEXTS), expected, atol=1e-5)
    assert weighted.predict_proba(["???"]).max() < 0.51


def test_importing_birnn_does_not_import_sklearn():
    code = "import sys, birnn, birnn.contextual; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
