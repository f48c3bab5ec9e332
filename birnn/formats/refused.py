"""Los archivos que no son texto sin formato, y qué hacer con cada uno."""

import os
from pathlib import Path

_SAVE = "Guarda su texto como .txt, o como .csv si es una tabla, en UTF-8."
_UNPACK = "Descomprímelo primero."
_EXTRACT = "Pasa sus textos a un .txt, uno por línea, o a una columna de un .csv."

# Qué es, qué hacer, sus extensiones y los bytes con que empieza.
_KINDS: tuple[tuple[str, str, str, tuple[bytes, ...]], ...] = (
    ("un PDF", _SAVE, ".pdf", (b"%PDF-",)),
    ("un documento RTF", _SAVE, ".rtf", (b"{\\rtf",)),
    ("un documento de Word o de LibreOffice", _SAVE, ".doc .docx .odt", ()),
    ("un libro de Excel", "Aquí no sirve una tabla.", ".xlsx", ()),
    (
        "una hoja de cálculo",
        "Guárdala como .xlsx, el formato actual de Excel, o como .csv en UTF-8.",
        ".xls .xlsm .xlsb .ods .numbers",
        (),
    ),
    ("un libro electrónico", _SAVE, ".epub .mobi", ()),
    ("una página HTML", _SAVE, ".html .htm .xhtml .mhtml", ()),
    ("un documento de LaTeX", _SAVE, ".tex", ()),
    ("un archivo XML", _EXTRACT, ".xml .tei .tmx .eaf", ()),
    ("un archivo JSON", _EXTRACT, ".json .ipynb", ()),
    ("un archivo JSONL", _EXTRACT, ".jsonl .ndjson", ()),
    ("una tabla binaria", _EXTRACT, ".parquet .arrow", ()),
    ("un archivo de subtítulos", "Conviértelo a .srt.", ".ass .ssa .sub .sbv .ttml", ()),
    (
        "un archivo comprimido",
        _UNPACK,
        ".gz .tgz .bz2 .xz .lzma .zst .zip .7z .rar .tar",
        (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"(\xb5/\xfd"),
    ),
    ("un documento de Word, de Excel, de LibreOffice o un ZIP", _SAVE, "", (b"PK\x03\x04",)),
    ("un documento de Word o de Excel", _SAVE, "", (b"\xd0\xcf\x11\xe0",)),
)


def check_plain(file: str | os.PathLike[str], data: bytes = b"") -> None:
    """Rechaza un archivo si su extensión o sus primeros bytes dicen que no es texto."""
    suffix = Path(file).suffix.lower()
    for kind, advice, suffixes, signatures in _KINDS:
        if suffix in suffixes.split() or data.startswith(signatures):
            raise ValueError(f"«{file}» es {kind}, no texto sin formato. {advice}")
