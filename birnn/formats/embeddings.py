"""Los embeddings, en los formatos que leen otras herramientas."""

from pathlib import Path

from birnn.checks import check_choice
from birnn.formats.destinations import StrPath, write_atomically
from birnn.models.language_model import LanguageModel
from birnn.similarity import embeddings

EXPORT_FORMATS = ("word2vec", "projector")


def export_embeddings(
    model: LanguageModel, path: StrPath, *, format: str = "word2vec"
) -> list[Path]:
    """Escribe en UTF-8 el embedding de cada una de `vocabulary.words`, y da los archivos.

    Args:
        model: el modelo.
        path: el archivo o, con "projector", la carpeta, que se crea si no existe.
        format: "word2vec", el formato de texto que lee gensim, o "projector", los archivos
            `vectors.tsv` y `metadata.tsv` del Embedding Projector.
    """
    check_choice("format", format, EXPORT_FORMATS)
    rows = [[str(x) for x in vector] for vector in embeddings(model)]  # sin perder cifras
    words = ["_".join(word.split()) for word in model.vocabulary.words]  # el espacio separa
    path = Path(path)
    if format == "word2vec":
        lines = [" ".join([word, *row]) for word, row in zip(words, rows, strict=True)]
        contents = {path: [f"{len(rows)} {len(rows[0])}", *lines]}
    else:
        try:
            path.mkdir(exist_ok=True)
        except OSError as error:
            raise OSError(f"No se puede crear la carpeta «{path}».") from error
        # Con una sola columna, el proyector espera metadatos sin cabecera.
        vectors = ["\t".join(row) for row in rows]
        contents = {path / "vectors.tsv": vectors, path / "metadata.tsv": words}
    for file, lines in contents.items():
        write_atomically(file, "".join(f"{line}\n" for line in lines).encode())
    return list(contents)
