"""El sitio ya construido, servido bajo una subruta y abierto en Chromium o en Firefox."""

import os
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

BUILT = Path(os.environ.get("BIRNN_SITE", Path(__file__).parents[2] / "_build/html"))
SETTLE = """async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
}"""

expect.set_options(timeout=60_000)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def built():
    assert (BUILT / "index.html").exists(), "Construye antes el sitio, con make book."
    return BUILT.resolve()


@pytest.fixture(scope="session")
def site(built):
    """La dirección del sitio, con barra final."""
    handler = partial(QuietHandler, directory=built.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{built.name}/"
        server.shutdown()


@pytest.fixture
def network(built):
    """Otro servidor del sitio, que aplica `fault` a las rutas en que se encuentra `pattern`."""
    state = SimpleNamespace(fault=None, pattern="", released=threading.Event(), requests=[])

    class Handler(QuietHandler):
        def do_GET(self):
            path = Path(self.translate_path(self.path))
            state.requests.append(path.name)
            fault = state.fault if re.search(state.pattern, path.as_posix()) else None
            if fault == "stalled":
                state.released.wait()
            if fault in (None, "stalled"):
                super().do_GET()
            elif fault == "refused":
                self.send_error(503)
            elif fault != "dropped":  # esa cierra la conexión sin contestar
                self.send_spoiled(path, fault)

        def send_spoiled(self, path, fault):
            data = path.read_bytes()
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            if path.suffix == ".js":
                self.send_header("Cache-Control", "max-age=600")
            if fault == "cut":
                self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            damaged = data[:500] + data[500:600].swapcase() + data[600:]
            self.wfile.write(damaged if fault == "damaged" else data[: len(data) // 2])

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=built)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        state.site = f"http://127.0.0.1:{server.server_port}/"
        yield state
        state.released.set()
        server.shutdown()


def executable(variable, *names):
    """El navegador de esa variable de entorno o, si no, el primero que haya en el PATH."""
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    assert path, f"No se encuentra {names[0]}: instálalo, o pon su ruta en {variable}."
    return path


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    """Chromium, el único que sabe fingir el tema oscuro y el papel."""
    return playwright.chromium.launch(executable_path=executable("CHROMIUM", "chromium"))


@pytest.fixture(scope="session")
def firefox(playwright):
    """El Firefox del sistema, sin los parches de Playwright: se maneja por WebDriver BiDi."""
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=executable("FIREFOX", "firefox-esr", "firefox"),
        firefox_user_prefs={
            "ui.prefersReducedMotion": 1,
            # Que volver atrás recargue: Playwright no ve volver una página guardada.
            "browser.sessionhistory.max_total_viewers": 0,
        },
    )


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def each_browser(request):
    """Repite la prueba en los dos navegadores."""
    return request.getfixturevalue("firefox" if request.param == "firefox" else "browser")


@pytest.fixture(scope="session")
def shared_phone(each_browser):
    page = each_browser.new_page(
        viewport={"width": 390, "height": 800}, has_touch=True, reduced_motion="reduce"
    )
    page.set_default_timeout(120_000)
    yield page
    page.close()


@pytest.fixture
def phone(shared_phone):
    """Un teléfono, el mismo en todas las pruebas de un navegador. Ningún guion puede fallar."""
    errors = []

    def note(error):
        errors.append(str(error))

    shared_phone.on("pageerror", note)
    yield shared_phone
    shared_phone.remove_listener("pageerror", note)
    assert errors == []


@pytest.fixture(scope="session")
def settle():
    """Espera a que una página esté compuesta."""
    return lambda page: page.evaluate(SETTLE)


@pytest.fixture
def read(phone, site, settle):
    """Abre en el teléfono una página del libro y espera a que esté compuesta."""

    def open_page(address):
        phone.goto("about:blank")
        phone.goto(f"{site}book/{address}")
        settle(phone)
        return phone

    return open_page
