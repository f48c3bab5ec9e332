"""Mide cuánto descarga el laboratorio, cuánto tarda y cuánto se aparta del paquete.

python benchmarks/laboratory.py [SITIO]    # antes, `make book`
"""

import gzip
import os
import shutil
import sys
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

import numpy as np
from playwright.sync_api import Page, sync_playwright

import birnn

SENTENCES = {
    "15 palabras": (
        "Mañana por la tarde voy a escribir una carta muy larga a mis dos hermanas.",
        11,
    ),
    "15 palabras, con un hueco": (
        "Mañana por la tarde voy a ___ una carta muy larga a mis dos hermanas.",
        11,
    ),
    "5 palabras, con dos huecos": ("El ___ ladró toda ___.", 3),
}
VIEWS = ("left", "right", "both")
MARKS = ("<BOS>", "<EOS>")
IDLE = "laboratory.state === 'ready' && !document.querySelector('.lab [aria-busy=true]')"
ANSWER = f"""async () => {{
    const start = performance.now();
    document.getElementById("lab-score").requestSubmit();
    while (!({IDLE})) await new Promise((resume) => setTimeout(resume));
    document.body.offsetHeight;  // obliga a componer la página
    return performance.now() - start;
}}"""


def print_times(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_function("laboratory.state === 'ready'")
    print(f"  modelo listo, desde el disco: {page.evaluate('performance.now()') / 1000:.1f} s")
    page.wait_for_function(IDLE)
    for name, (sentence, repeats) in SENTENCES.items():
        page.fill("#lab-sentence", sentence)
        times = [page.evaluate(ANSWER) for _ in range(repeats)]
        print(f"  {name}: mediana de {median(times):.0f} ms, máximo de {max(times):.0f} ms")


def print_errors(page: Page) -> None:
    model = birnn.load("general")
    errors = {view: list[float]() for view in VIEWS}
    test = birnn.load_corpus("elotl").test
    sentences = [birnn.detokenize(s) for s in test if len(s) <= 25 and s[-1] == "."][:100]
    for text in map(" ".join, zip(sentences[::2], sentences[1::2], strict=True)):
        rows = page.evaluate("text => laboratory.ask('sentence', { text })", text)
        for view in VIEWS:
            nats = [s for word, s in birnn.surprisal(model, text, view) if word not in MARKS]
            pairs = zip(rows, nats, strict=True)
            errors[view] += [
                abs(row[view] + s) / np.log(2) for row, s in pairs if not np.isnan(s)
            ]
    for view, values in errors.items():
        print(f"  {view}: error máximo de {max(values):.1e} bits en {len(values)} palabras")


def print_sizes(files: set[Path]) -> None:
    own = {file for file in files if "laboratorio" in file.parts[-3:-1]}
    for name, group in {"lo propio": own, "con el tema": files}.items():
        data = [file.read_bytes() for file in group]
        plain, packed = sum(map(len, data)), sum(len(gzip.compress(d, 6)) for d in data)
        print(
            f"  descarga, {name}: {packed / 1e6:.2f} MB con gzip, {plain / 1e6:.2f} MB sin él"
        )


if __name__ == "__main__":
    site = Path(sys.argv[1] if sys.argv[1:] else "_build/html").resolve()
    address = (site / "book/laboratorio.html").as_uri()
    with sync_playwright() as playwright:
        print("Chromium")
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(300_000)
        urls: set[str] = set()
        page.on("request", lambda request: urls.add(request.url))
        print_times(page, address)
        print_sizes(
            {Path(url2pathname(urlsplit(u).path)) for u in urls if u.startswith("file:")}
        )
        print_errors(page)
        if firefox := os.environ.get("FIREFOX") or shutil.which("firefox-esr"):
            print("Firefox")
            page = playwright.firefox.launch(
                channel="moz-firefox", executable_path=firefox
            ).new_page()
            page.set_default_timeout(300_000)
            print_times(page, address)
