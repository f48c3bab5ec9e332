import pytest

import birnn


@pytest.fixture
def read(tmp_path):
    def read(*labels, texts=None, **options):
        texts = texts or [f"texto {i}" for i in range(len(labels))]
        rows = "".join(f"{x}\t{y}\n" for x, y in zip(texts, labels, strict=True))
        (tmp_path / "a.tsv").write_text(f"texto\tetiqueta\n{rows}", encoding="utf-8")
        return [label for _, label in birnn.read_labelled(tmp_path / "a.tsv", **options)]

    return read


def test_spellings_are_one_class_named_by_the_commonest(read, caplog):
    labels = ["Pedido", "pedido", "PEDIDO", "pedido", "Reclamacion", *["Reclamación"] * 2]
    assert read(*labels) == ["pedido"] * 4 + ["Reclamación"] * 3
    assert "«Pedido», «PEDIDO» con «pedido»; «Reclamacion» con «Reclamación»" in caplog.text


def test_labels_that_differ_in_more_than_spelling_stay_apart(read, caplog):
    labels = ["campaña", "campana", "+animado", "-animado", "1.1", "1.10", "1", "10", "й", "и"]
    assert read(*labels) == labels and not caplog.text


def test_a_models_classes_name_the_labels(read):
    assert read("envio", "1.0", "NA", "Otra", classes=["Envío", "1", "NA"]) == [
        "Envío",
        "1",
        "NA",
        "Otra",
    ]


def test_missing_values_are_neither_a_class_nor_a_text(read, caplog):
    texts = ["uno", "dos", "tres", "cuatro", "NA", "seis"]
    assert read("a", "NA", "nan", "#N/D", "b", "Na", texts=texts) == ["a", "Na"]
    assert "se omiten: 3, 4, 5, 6." in caplog.text


def test_a_repeated_text_is_reported_only_if_its_labels_conflict(read, caplog):
    texts = ["Hola", "adiós", "hola", "Adiós", "¿vienes?", "vienes"]
    assert len(read("a", "b", "b", "B", "a", "b", texts=texts)) == 6
    assert caplog.messages[-1].splitlines()[1:] == ["  «Hola» (líneas 2, 4): a, b"]
