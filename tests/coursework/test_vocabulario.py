import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

NAME = "vocabulario"


def test_another_correct_solution_is_accepted(grade):
    counters = """
from collections import defaultdict
def count_ngrams(sentences, n):
    counts = defaultdict(Counter)
    for words in sentences:
        words.insert(0, "<BOS>")
        for t, word in enumerate([*words[1:], "<EOS>"], 1):
            for size in range(min(t + 1, n)):
                counts[tuple(words[t - size : t])][word] += 1
    return counts
"""
    result = grade(
        NAME, {"conteos": counters, "larga": {"return split": "return tuple(split)"}}
    )
    assert result.points == 70 and "✗" not in result.output


def test_the_model_answers_agree_with_the_code(solved, toy):
    names = solved.namespace
    counts = names["count_ngrams"](toy, 2)
    p = [names["witten_bell"](counts, ("el",), word, 14) for word in ("perro", "come")]
    assert p == pytest.approx([0.3215, 0.0541], abs=5e-5)
    for figure in ["21 %", "4.06", "2.30", "11.2", "46.3", "17940", "6855", "tam al i tos▁"]:
        assert figure in solved.output


@given(st.lists(st.text("abc", max_size=5), min_size=1, max_size=4), st.integers(1, 4))
def test_witten_bell_is_a_distribution(solved, sentences, n):
    counts = solved.namespace["count_ngrams"](sentences, n)
    for context in itertools.product("abc", repeat=2):
        p = [solved.namespace["witten_bell"](counts, context, w, 4) for w in [*"abc", "<EOS>"]]
        assert sum(p) == pytest.approx(1)


@given(st.text("ab", min_size=1, max_size=7), st.sets(st.text("ab", min_size=2, max_size=4)))
def test_fewest_agrees_with_brute_force(solved, word, pieces):
    pieces, splits = pieces | {"a", "b"}, []
    for cuts in itertools.product(["", " "], repeat=len(word)):
        splits.append("".join(map("".join, zip(word, cuts, strict=True))).split())
    valid = [split for split in splits if pieces.issuperset(split)]
    best = max(valid, key=lambda split: (-len(split), list(map(len, split))))
    assert solved.namespace["fewest"](word, pieces) == best
