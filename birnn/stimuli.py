"""La tabla de sorpresa de unos estímulos: una fila por palabra o signo, en bits."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from birnn.formats.readers import read_texts
from birnn.formats.sources import log
from birnn.formats.tables import TABLE_SUFFIXES, read_table
from birnn.models.language_model import LanguageModel
from birnn.scoring import surprisals
from birnn.text.vocabulary import Vocabulary

COLUMNS = (
    *("sentence_id", "token_id", "token"),
    *("surprisal", "surprisal_right", "surprisal_both", "unknown"),
)
MAX_TOKENS = 1000  # en un estímulo
Stimulus = tuple[list[str], dict[str, str]]  # sus palabras, y las columnas de su fila


def read_stimuli(
    path: str | os.PathLike[str], vocabulary: Vocabulary, encoding: str, column: str | None
) -> list[Stimulus]:
    """Un estímulo por fila de una tabla, o por línea no vacía de un texto. No se parten."""
    file = Path(path).expanduser()
    if column is None and file.suffix.lower() not in TABLE_SUFFIXES:
        lines = enumerate(read_texts(file, encoding)[0].split("\n"), 1)
        rows = [(line, text, dict[str, str]()) for line, text in lines if text.strip()]
    else:
        table = read_table(file, encoding=encoding, column=column)
        cells = (dict(zip(table.names_beside(COLUMNS), row, strict=True)) for row in table.rows)
        rows = list(zip(table.lines, table.column(column), cells, strict=True))
    stimuli, empty = [], []
    for line, text, kept in rows:
        words = vocabulary.tokenize(text)
        if len(words) > MAX_TOKENS:
            raise ValueError(
                f"La línea {line} de «{path}» tiene {len(words)} tokens, y el límite es "
                f"{MAX_TOKENS}. Pon una oración en cada línea."
            )
        stimuli.append((words, kept))
        empty += [] if words else [str(line)]
    if len(empty) == len(stimuli):
        raise ValueError(f"«{path}» está vacío: no tiene ningún texto.")
    if empty:
        log.warning(
            f"Líneas de «{path}» sin texto, que no dan ninguna fila: {', '.join(empty)}."
        )
    return stimuli


def surprisal_rows(model: LanguageModel, stimuli: Sequence[Stimulus]) -> list[dict[str, Any]]:
    """Las filas, numeradas desde 1. Lo que el modelo no puede dar es `None`."""
    encoded = [model.vocabulary.encode(words) for words, _ in stimuli]
    views = [surprisals(model, encoded, view) for view in ("left", "right", "both")]
    rows = []
    for number, ((words, kept), left, right, both) in enumerate(
        zip(stimuli, *views, strict=True), 1
    ):
        unknown = model.vocabulary.unknown(words)
        for t, word in enumerate(words):
            nats = [math.nan] * 3 if word in unknown else [left[t], right[t + 1], both[t]]
            bits = [None if math.isnan(x) else float(x) / math.log(2) for x in nats]
            values = (number, t + 1, word, *bits, word in unknown)
            rows.append(dict(zip(COLUMNS, values, strict=True)) | kept)
    return rows
