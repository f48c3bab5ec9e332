"""El laboratorio: escribe los pesos de `general` y los carga solo en su página."""

import base64
import hashlib
import json
import shutil
import zlib
from pathlib import Path

import numpy as np
from abbreviations import abbreviations
from laboratory_examples import prepared_answers
from sphinx.application import Sphinx

import birnn
from birnn.words import MIN_COVERAGE

PAGE = "book/laboratorio"
SCRIPTS = Path(__file__).parents[1] / "_static/laboratorio"
# Los guiones del hilo que ejecuta el modelo.
PROGRAM = ("texto", "oraciones", "piezas", "algebra", "red", "huecos", "modelo", "trabajador")
PART_SIZE = 250_000  # bytes; con cada parte avanza la barra, y un corte solo pierde esa


def pack(model: birnn.LanguageModel) -> bytes:
    """El vocabulario en JSON, un byte nulo y los pesos en float16, comprimido todo con zlib.

    Van primero todos los bytes bajos y después los altos, que así se comprimen: llevan el signo
    y el exponente, y se repiten mucho.
    """
    a = model.architecture
    vocabulary = model.vocabulary
    tokenizer = vocabulary.tokenizer
    merges = tokenizer.merges if isinstance(tokenizer, birnn.PieceTokenizer) else ()
    if (
        (a.cell, a.layers, a.tied, a.passages) != ("lstm", 1, True, True)
        or tokenizer != birnn.PieceTokenizer(merges=merges)
        or vocabulary.coverage < MIN_COVERAGE
        or len(vocabulary) % 4 + a.embedding_dim % 4
    ):
        raise ValueError(f"El laboratorio no sabe ejecutar {model}: adapta {SCRIPTS}.")
    weights = {name: p.value for name, p in model.parameters().items()}
    weights["C"] = weights["C"].T  # una fila por token
    header = {
        "tokens": vocabulary.tokens,
        "merges": merges,
        "words": vocabulary.words,
        "abbreviations": abbreviations(vocabulary.words),
        "sizes": [(name, array.size) for name, array in weights.items()],
    }
    halves = np.concatenate([array.ravel() for array in weights.values()]).astype("<f2")
    planes = halves.view(np.uint8).reshape(-1, 2).T.tobytes()
    compressor = zlib.compressobj(strategy=zlib.Z_FILTERED)
    text = json.dumps(header, ensure_ascii=False, separators=(",", ":"))
    return compressor.compress(text.encode() + b"\0" + planes) + compressor.flush()


def write_script(path: Path, variable: str, value: object) -> None:
    """Un guion y no un archivo de datos: `fetch` no funciona al abrir el sitio del disco."""
    path.write_text(f"{variable} = {json.dumps(value)};\n", encoding="ascii")


def write_weights(model: birnn.LanguageModel, folder: Path) -> None:
    data = pack(model)
    version = hashlib.sha256(data).hexdigest()[:8]  # la caché no mezcla partes de dos modelos
    parts = {
        f"{version}-{i:02}.js": base64.b64encode(data[start : start + PART_SIZE]).decode()
        for i, start in enumerate(range(0, len(data), PART_SIZE))
    }
    program = "\n".join((SCRIPTS / f"{name}.js").read_text("utf-8") for name in PROGRAM)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, contents in {
        **parts,
        "indice.js": {"names": [*parts], "program": program},
    }.items():
        write_script(folder / name, "document.currentScript.contents", contents)


def write_files(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html" and PAGE in app.env.found_docs:
        model, folder = birnn.load("general"), Path(app.outdir, "_static/laboratorio")
        write_weights(model, folder / "pesos")
        page = Path(app.env.doc2path(PAGE)).read_text("utf-8")
        write_script(
            folder / "ejemplos.js", "var BIRNN_EXAMPLES", prepared_answers(model, page)
        )


def add_files(app: Sphinx, page: str, *_: object) -> None:
    if page == PAGE and app.builder.name == "html":
        app.add_css_file("laboratorio/laboratorio.css")
        for name in ("ejemplos", "carga", "pagina"):
            app.add_js_file(f"laboratorio/{name}.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", add_files)
    app.connect("build-finished", write_files)
    return {"parallel_read_safe": True}
