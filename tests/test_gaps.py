import itertools

import numpy as np
import pytest

import birnn


def test_one_gap_is_both_renormalised_over_ordinary_tokens(random_model):
    model = random_model()
    p = birnn.middle_word(model, "el", "come")
    found = birnn.fill(model, "el ___ come", top=99)
    expected = {f"el {w} come": np.log(p[w] / (1 - p["<unk>"])) for w in model.vocabulary.words}
    assert {c.text: c.score for c in found} == pytest.approx(expected)
    assert [c.text for c in found] == sorted(expected, key=expected.get, reverse=True)


@pytest.mark.parametrize("text", ["{} a {} {}", "b {} {} {} c"])
def test_several_gaps_match_enumeration(random_model, text):
    model = random_model(birnn.Vocabulary.build(["a b c"]))
    scores = {
        s: (birnn.log_probability(model, s) + birnn.log_probability(model, s, "right")) / 2
        for s in (text.format(*words) for words in itertools.product("abc", repeat=3))
    }
    found = birnn.fill(model, text.replace("{}", "___"), top=4)
    assert [c.text for c in found] == sorted(scores, key=scores.get, reverse=True)[:4]
    assert found[0].score == pytest.approx(max(scores.values()))


def test_the_right_context_decides(toy_model):
    assert birnn.fill(toy_model, "el ___ saltaba la cuerda")[0].words == ["muchacho"]
    assert birnn.fill(toy_model, "el ___ come un hueso")[0].words == ["perro"]
    assert birnn.fill(toy_model, "el ___ come ñu")[0].tokens[-1] == "ñu"


@pytest.mark.parametrize(
    ("text", "stop"), [("los niños ___ en la casa", "."), ("¿dónde está mi ___", "?")]
)
def test_the_default_model_does_not_need_the_final_stop(text, stop):
    model = birnn.load("cotidiano")
    bare, closed = birnn.fill(model, text), birnn.fill(model, text + stop)
    assert [c.text + stop for c in bare] == [c.text for c in closed]
    assert all(c.words[0].isalpha() for c in bare)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "ningún hueco"), ("___ " * 21, "límite"), ("___ ___" + " el" * 999, "Acorta")],
    ids=["none", "many", "long"],
)
def test_errors(toy_model, text, message):
    with pytest.raises(ValueError, match=message):
        birnn.fill(toy_model, text)
