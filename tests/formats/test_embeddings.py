import numpy as np
import pytest

import birnn

WORDS = ["1_000", "año", "ñu"]


@pytest.fixture
def model():
    vocabulary = birnn.Vocabulary.build([["año", "ñu", "1 000"]])
    return birnn.LanguageModel(vocabulary, embedding_dim=4, hidden_dim=2)


def test_word2vec_has_a_header_and_exact_vectors(model, tmp_path):
    [path] = birnn.export_embeddings(model, tmp_path / "v.txt")
    header, *rows = (line.split(" ") for line in path.read_text("utf-8").splitlines())
    assert header == ["3", "4"]
    assert [row[0] for row in rows] == WORDS
    vectors = np.array([row[1:] for row in rows], dtype="float32")
    assert np.array_equal(vectors, model.C.value.T[3:])


def test_projector_files_are_aligned_and_have_no_header(model, tmp_path):
    vectors, metadata = birnn.export_embeddings(model, tmp_path / "p", format="projector")
    assert (vectors.name, metadata.name) == ("vectors.tsv", "metadata.tsv")
    assert metadata.read_text("utf-8").splitlines() == WORDS
    assert np.array_equal(np.loadtxt(vectors, "float32", delimiter="\t"), model.C.value.T[3:])
