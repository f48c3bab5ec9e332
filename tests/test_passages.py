"""Un texto de varias oraciones se marca antes de puntuarlo, con cualquier modelo."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import birnn
from birnn.text.marking import mark
from birnn.text.passages import PASSAGE_TOKENS, Marked, pack
from birnn.text.vocabulary import BOS, EOS
from birnn.words import word_log_probabilities

CORPUS = ["El perro come.", "¿Come el gato?", "Un gato come.", "El gato salta."] * 2
FIRST, SECOND = "El perro come.", "Un gato salta."
WORDS = birnn.Vocabulary.build(CORPUS)
PIECES = birnn.Vocabulary.build(CORPUS, tokenizer=birnn.PieceTokenizer(), max_size=285)
VIEWS = ("left", "right", "both")


@pytest.fixture(params=[WORDS, PIECES], ids=["words", "pieces"])
def known(request):
    return request.param


def values(model, text, view):
    return [value for _, value in birnn.surprisal(model, text, view)]


@pytest.mark.parametrize(
    "text, lengths",
    [
        ("Ana llegó tarde. La llave no estaba.", [4, 5]),
        ("ana llegó tarde. la llave no estaba", [4, 4]),
        ("¿dónde estás? está bien. vamos", [4, 3, 1]),
        ("¿Vienes? ___ no.", [3, 3]),
        ("—¿Qué? —dijo ella.", [8]),
        ("Vino la Sra. Peña de EE. UU. a las 10.30.", [10]),
        ("vino la sra. peña con j. r. jiménez.", [11]),
        ("Lee _El jardín_. --Ya voy--dijo.", [4, 6]),
    ],
)
def test_where_sentences_end(text, lengths):
    passage = mark(WORDS, text)
    assert [len(sentence) for sentence in passage.sentences] == lengths
    assert passage.words == birnn.tokenize(text)


@given(st.text("aAñ1 .?!¿…_-—«»\n", max_size=30))
def test_marking_never_changes_the_tokens(text):
    assert mark(WORDS, text).words == birnn.tokenize(text)


@pytest.mark.parametrize("view", VIEWS)
def test_a_model_without_passages_starts_afresh(random_model, known, view):
    model = random_model(known)
    apart = values(model, FIRST, view) + values(model, SECOND, view)
    assert values(model, f"{FIRST} {SECOND}", view) == pytest.approx(apart, nan_ok=True)


def test_ngrams_start_afresh_too():
    model = birnn.KneserNey(WORDS, CORPUS)
    apart = birnn.log_probability(model, FIRST) + birnn.log_probability(model, SECOND)
    assert birnn.log_probability(model, f"{FIRST} {SECOND}") == pytest.approx(apart)
    after = birnn.next_word(model, f"{FIRST} Un")
    assert after["gato"] == birnn.next_word(model, "Un")["gato"]


def test_a_passage_is_read_in_one_pass_with_its_marks(random_model):
    """A mano: una sola secuencia, y ninguna vista predice la marca que le es imposible."""
    model = random_model(WORDS, passages=True)
    ids = np.r_[WORDS.encode(FIRST), WORDS.encode(SECOND)]
    h = model.encoder(ids[None])[0][0]
    for view, impossible in {"left": [BOS], "right": [EOS], "both": [BOS, EOS]}.items():
        log_p = model.views(h, view)
        expected = [-log_p[t, w] for t, w in enumerate(ids) if w not in impossible]
        assert values(model, f"{FIRST} {SECOND}", view) == pytest.approx(expected)
    assert values(model, f"{FIRST} {SECOND}", "left")[5:] != values(model, SECOND, "left")


@pytest.mark.parametrize("passages", [False, True])
def test_every_verb_reads_the_same_passage(random_model, known, passages):
    model = random_model(known, passages=passages)
    text = f"{FIRST} {SECOND}"
    left, right = dict(birnn.surprisal(model, text)), birnn.surprisal(model, text, "right")
    assert birnn.next_word(model, f"{FIRST} Un")["gato"] == pytest.approx(np.exp(-left["gato"]))
    previous = birnn.previous_word(model, f"come. {SECOND}")
    assert previous["perro"] == pytest.approx(np.exp(-dict(right)["perro"]))
    result = birnn.evaluate(model, [text])
    assert result == birnn.evaluate(model, [birnn.Passage([FIRST, SECOND])])
    assert result.tokens == 10
    assert np.log(result.perplexity) * 10 == pytest.approx(-birnn.log_probability(model, text))
    (best,) = birnn.fill(model, f"{FIRST} ___ gato salta.", top=1)
    middle = birnn.middle_word(model, FIRST, "gato salta.")
    assert [word for word, _ in middle.top(3) if word != "<unk>"][0] == best.words[0]


@pytest.mark.parametrize("passages", [False, True])
@pytest.mark.parametrize("text", ["El perro come. Un ___ salta. ¿Come?", "___ come. El gato."])
def test_candidates_follow_the_exact_law(random_model, known, passages, text):
    """Por enumeración: la probabilidad de cada texto entero, desde sus dos extremos."""
    model = random_model(known, passages=passages)
    words = ["perro", "gato", "un gato"] + (["pingüino"] if known.spelled else [])
    whole = [text.replace("___", word) for word in words]
    means = np.mean([[birnn.log_probability(model, t, v) for t in whole] for v in VIEWS[:2]], 0)
    found = {" ".join(c.words): c.score for c in birnn.fill(model, text, candidates=words)}
    assert [found[word] for word in words] == pytest.approx(means - np.logaddexp.reduce(means))


def test_reread_reorders_the_best_by_the_exact_law(random_model):
    model, text = random_model(WORDS), "el ___ come."
    offered = [c.words[0] for c in birnn.fill(model, text, top=16)]
    reread = birnn.fill(model, text, top=16, reread=True)
    exact = birnn.fill(model, text, candidates=offered)
    assert [c.words for c in reread] == [c.words for c in exact] != [[w] for w in offered]


@pytest.mark.parametrize(
    "text, candidates, message",
    [
        ("el ___ ___", ["gato"], "un solo hueco"),
        ("el ___", ["gato", " "], "Falta alguna"),
        ("el ___", ["gato", "ñu"], "no conoce: ñu"),
    ],
)
def test_candidates_that_cannot_be_compared(random_model, text, candidates, message):
    with pytest.raises(ValueError, match=message):
        birnn.fill(random_model(WORDS), text, candidates=candidates)


def test_a_distribution_knows_which_words_it_has(random_model):
    words, pieces = random_model(WORDS), random_model(PIECES)
    assert "Gato" in birnn.next_word(words) and "oso" not in birnn.next_word(words)
    for p in birnn.next_word(pieces, "el"), birnn.middle_word(pieces, "el", "come."):
        assert "oso" in p and 0 < p["oso"] < 1 and "dos palabras" not in p and 3 not in p


def test_the_loss_of_a_passage_is_what_its_views_score(random_model):
    model = random_model(WORDS, passages=True)
    examples = model.examples([birnn.Passage([FIRST, SECOND]), FIRST])
    losses, _ = model.loss(model.collate(examples))
    for view in VIEWS:
        log_p = word_log_probabilities(model, [ids for (ids,) in examples], view)
        assert losses[view] == pytest.approx(-log_p.sum())
    assert [model.targets(example) for example in examples] == [10, 5]


@given(st.lists(st.integers(0, 120), min_size=1, max_size=30), st.integers(0, 9))
def test_packing_keeps_every_sentence_in_order(lengths, seed):
    document = [["el"] * length for length in lengths]
    passages = list(pack(document, WORDS, np.random.default_rng(seed)))
    assert [s for passage in passages for s in passage.sentences] == document
    assert all(
        len(p.sentences) == 1 or len(p.encode(WORDS)) <= PASSAGE_TOKENS for p in passages
    )
    parts = list(Marked(document).cut(150))
    assert [s for part in parts for s in part.sentences] == document
    assert all(len(part.words) <= 150 for part in parts)


def test_training_on_documents_learns_from_the_previous_sentence():
    documents = [birnn.Passage([animal, f"ese {animal}"]) for animal in ("perro", "gato")] * 30
    loose = list(itertools.chain(*(document.sentences for document in documents)))
    options = {"epochs": 300, "learning_rate": 0.02, "batch_tokens": 512, "progress": False}
    found = []
    for corpus in documents, loose:
        known = birnn.Vocabulary.build(loose)
        model = birnn.LanguageModel(known, embedding_dim=32, hidden_dim=32, dropout=0)
        birnn.train(model, corpus, **options)
        p = birnn.next_word(model, birnn.Passage(["gato", "ese"]))["gato"]
        found.append((model.architecture.passages, round(p, 1)))
    assert found == [(True, 1.0), (False, 0.5)]


def test_a_huge_word_is_refused_before_it_is_read(random_model):
    with pytest.raises(ValueError, match="el límite es de 30000"):
        birnn.log_probability(random_model(PIECES), "a" * 100_000)


@pytest.mark.parametrize(
    "until, lengths", [("line", [2, 1, 1]), ("blank", [3, 1]), ("file", [4])]
)
def test_where_a_document_ends(tmp_path, until, lengths):
    (tmp_path / "a.txt").write_bytes(b"Uno. Dos.\r\nTres.\r\n \r\n\r\nCuatro.\r\n")
    passages = birnn.read_passages(tmp_path / "a.txt", until=until)
    assert [len(passage.sentences) for passage in passages] == lengths


def test_a_refused_adaptation_leaves_the_model_as_it_was(random_model):
    model = random_model(WORDS, passages=True)
    before = model.architecture
    with pytest.raises(TypeError, match="ajuste «epoch»"):
        birnn.adapt(model, [FIRST], epoch=1)
    assert model.architecture == before and model.encoder.dropout.p == before.dropout
