import csv

import pytest

import birnn

PAIRS = [("Llueve.", "It rains."), ('Di "sí".', 'Say "yes".'), ('"Hola".', '"Hello."')]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_the_quotes_of_a_spreadsheet_are_not_text(tmp_path, quoting):
    with (tmp_path / "p.tsv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t", quoting=quoting).writerows(PAIRS)
    assert birnn.read_pairs(tmp_path / "p.tsv") == PAIRS


def test_the_quotes_of_a_plain_file_are_text(tmp_path):
    pairs = [*PAIRS, ('"Ven."', '"Come."')]
    (tmp_path / "p.tsv").write_text("\n".join(map("\t".join, pairs)), "utf-8")
    assert birnn.read_pairs(tmp_path / "p.tsv") == pairs
