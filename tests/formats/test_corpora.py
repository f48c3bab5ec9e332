import unicodedata

import pytest

import birnn


def test_toy_has_34_left_targets(toy):
    assert sum(len(sentence) + 1 for sentence in toy) == 34


@pytest.mark.parametrize("name", ["grammar", "elotl"])
def test_no_sentence_is_in_two_splits(name):
    corpus = birnn.load_corpus(name)
    train, validation, test = ({" ".join(s) for s in part} for part in vars(corpus).values())
    assert len(train) > 5000 and len(validation) > 500 and len(test) > 500
    assert not (train & validation or train & test or validation & test)
    assert all(text and unicodedata.is_normalized("NFC", text) for text in train)


def test_unknown_corpus_lists_the_choices():
    with pytest.raises(ValueError, match="toy, grammar, elotl"):
        birnn.load_corpus("quijote")
