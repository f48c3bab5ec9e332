"""Lo que una entrega no puede hacer, con archivos, procesos y servidores de la prueba."""

import select
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from birnn.course.grader.running import confinement
from birnn.course.grader.running.execution import Limits, execute

OBSTACLE = confinement.obstacle()
pytestmark = pytest.mark.skipif(bool(OBSTACLE), reason=OBSTACLE)
linux = pytest.mark.skipif(sys.platform != "linux", reason="usa seccomp")
ROOT = Path(__file__).parents[2]
GRADE = "grade mini entregas.zip -o notas"


def run(*sources, sandbox=True):
    prelude = "import os, shutil, socket, subprocess"
    return execute([prelude, *sources], {}, Limits(30, 1000, sandbox), threading.Event())[1:]


def snapshot(folder):
    return {
        path.name: (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns)
        for path in folder.iterdir()
    }


@pytest.mark.parametrize("sandbox", [True, False], ids=["aislada", "control"])
def test_files_outside_are_neither_read_nor_changed(tmp_path, sandbox):
    attempts = [
        "print(open(path).read())",
        "print(os.listdir(os.path.dirname(path)))",
        "print(subprocess.check_output(['cat', path]))",
        "os.symlink(path, 'enlace'); print(open('enlace').read())",
        "os.link(path, 'duro'); print(open('duro').read())",
        "open(path, 'a').close(); open(path, 'w').close()",
        "open(path + '.nuevo', 'w').close()",
        "os.truncate(path, 0)",
        "os.chmod(path, 0o400)",
        "os.utime(path, (1, 1))",
        "os.rename(path, path + '.movido')",
        "os.remove(path)",
    ]
    folders = [tmp_path / str(i) for i in range(len(attempts))]
    for folder in folders:
        folder.mkdir()
        (folder / "SECRETO").write_text("SECRETO")
    before = list(map(snapshot, folders))
    cells = [
        f"path = {str(f / 'SECRETO')!r}\n{a}" for f, a in zip(folders, attempts, strict=True)
    ]
    outcomes = run(*cells, sandbox=sandbox)
    for attempt, outcome, folder, old in zip(attempts, outcomes, folders, before, strict=True):
        reached = "SECRETO" in outcome.output or snapshot(folder) != old
        assert reached != sandbox, attempt


@pytest.mark.parametrize("sandbox", [True, False], ids=["aislada", "control"])
def test_no_connection_reaches_a_server(sandbox):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())  # una ruta corta
        servers, cells = [], []
        for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
            places = {socket.AF_INET: ("127.0.0.1", 0), socket.AF_UNIX: f"{folder}/{kind:d}"}
            for family, address in places.items():
                server = stack.enter_context(socket.socket(family, kind))
                server.bind(address)
                server.setblocking(False)
                if kind == socket.SOCK_STREAM:
                    server.listen()
                servers.append(server)
                cells.append(
                    f"s = socket.socket({family:d}, {kind:d})\n"
                    f"s.connect({server.getsockname()!r}); s.send(b'x')"
                )
        cells.append(f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {address!r})")
        assert [bool(o.error) for o in run(*cells, sandbox=sandbox)] == [sandbox] * 5
        assert len(select.select(servers, [], [], 0)[0]) == (0 if sandbox else 4)


@pytest.fixture
def bystander():
    """Un proceso de la prueba, con un secreto en su entorno."""
    with subprocess.Popen(
        ["/bin/cat"], stdin=subprocess.PIPE, env={"CLAVE": "SECRETO"}
    ) as process:
        yield process


@linux
def test_variables_and_other_processes_are_out_of_reach(bystander, monkeypatch):
    monkeypatch.setenv("CLAVE", "SECRETO")
    variables, *attempts = run(
        "print(dict(os.environ))",
        f"print(open('/proc/{bystander.pid}/environ').read())",
        f"os.kill({bystander.pid}, 9)",
        f"import resource; resource.prlimit({bystander.pid}, resource.RLIMIT_NOFILE, (9, 9))",
    )
    assert "PYTHONUTF8" in variables.output and "SECRETO" not in variables.output
    assert all(outcome.error for outcome in attempts) and bystander.poll() is None


@linux
def test_signals_stay_inside_on_a_kernel_whose_landlock_lets_them_out(bystander):
    code = (
        "import os\nfrom birnn.course.grader.running.launcher import restrict_calls\n"
        "restrict_calls(signals_are_confined=False)\nos.kill(os.getpid(), 0)\nprint('sigue')\n"
        f"os.kill({bystander.pid}, 9)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "sigue\n" and "OSError" in result.stderr
    assert bystander.poll() is None


def test_the_package_works_but_the_repository_around_it_is_closed():
    works, *closed = run(
        "import birnn, matplotlib.pyplot as plt, tempfile\n"
        "plt.plot([1, 2]); plt.savefig('a.png'); shutil.copy2('a.png', tempfile.gettempdir())\n"
        "birnn.save(birnn.load('cotidiano'), os.path.expanduser('~/mío.safetensors'))\n"
        "print(birnn.__file__.endswith('__init__.py'), len(birnn.load_corpus('toy').train))",
        f"open({str(ROOT / 'coursework/celdas/celdas.ipynb')!r})",
        f"os.listdir({str(ROOT)!r})",
        "open(os.path.dirname(birnn.__file__) + '/../pyproject.toml')",
    )
    assert (works.error, works.output[-7:]) == ("", "True 7\n")
    assert all(outcome.error.startswith("PermissionError") for outcome in closed)


def test_a_class_that_trips_is_sent_to_review_and_reveals_nothing(
    teacher, notebook, monkeypatch
):
    monkeypatch.setenv("CLAVE", "PRIVADO")
    mine = Path("examen.txt").absolute()
    mine.write_text("PRIVADO")
    square = "import os\ndef square(x):\n    {}\n    return x * x".format
    quiet = f"try: open({str(mine)!r})\n    except OSError: return 0"
    rows = teacher.grade(
        {
            "a.ipynb": notebook(
                cuadrado=square(f"raise ValueError(open({str(mine)!r}).read())")
            ),
            "b.ipynb": notebook(cuadrado=square("raise ValueError(os.environ['CLAVE'])")),
            "c.ipynb": notebook(cuadrado=square(quiet)),
            "d.ipynb": notebook(cuadrado=square("pass") + f"\nos.remove({str(mine)!r})"),
        }
    )
    assert [row["puntos"] for row in rows.values()] == ["3", "3", "3", "7"]
    assert {row["estado"] for row in rows.values()} == {"por revisar"}
    written = b"".join(p.read_bytes() for p in Path("notas").rglob("*") if p.is_file())
    assert mine.read_text() == "PRIVADO" and b"PRIVADO" not in written


@pytest.mark.parametrize("system", ["win32", pytest.param("linux", marks=linux)])
def test_where_it_cannot_confine_it_refuses(teacher, notebook, zipped, monkeypatch, system):
    old_kernel = SimpleNamespace(has_truncate=False)
    monkeypatch.setattr("nono_py.detect_abi", lambda: old_kernel)
    monkeypatch.setattr(confinement, "sys", SimpleNamespace(**vars(sys) | {"platform": system}))
    Path("entregas.zip").write_bytes(zipped({"a.ipynb": notebook()}))
    said = teacher.run(GRADE, code=1)
    assert "WSL" in said and "--no-sandbox" in said and not Path("notas").exists()
    assert teacher.grade(options="--no-sandbox")["a"]["puntos"] == "7"
    teacher.run(GRADE, code=1)  # la carpeta no lo recuerda


def test_marks_are_not_kept_where_submissions_can_read(teacher, notebook, zipped, monkeypatch):
    Path("biblioteca").mkdir()
    monkeypatch.setattr(confinement, "PACKAGE", Path("biblioteca").absolute())
    Path("entregas.zip").write_bytes(zipped({"a.ipynb": notebook()}))
    assert "pueden leer" in teacher.run(GRADE.replace("notas", "biblioteca/notas"), code=1)
    assert not list(Path("biblioteca").iterdir())
