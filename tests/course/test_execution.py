"""Con procesos de verdad."""

import os
import sys
import threading
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from birnn.course.grader.running import confinement, execution
from birnn.course.grader.running.execution import execute

Limits = partial(execution.Limits, sandbox=not confinement.obstacle())
ROOMY = Limits(seconds=30, megabytes=300)
posix = pytest.mark.skipif(sys.platform == "win32", reason="usa los topes de POSIX")


def run(*sources, files=None, limits=ROOMY):
    return execute(list(sources), files or {}, limits, threading.Event())


def gone(pid):
    for _ in range(300):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


def test_mishaps_that_need_no_new_process():
    outcomes = run(
        "x = 1\nprint('ñ', open('datos/a.txt').read())\nimport os; print(os.getcwd())",
        "input('¿nombre?')",
        "for _ in range(400): print(str(_) + 'x' * 10**6)",
        "def f(:",
        "import sys; sys.exit(3)",
        "secreto = 7\nassert secreto == 8, 'Una pista.'",
        "%pwd\nimport warnings; warnings.warn('aviso'); os.write(1, b'?\\n')",
        "import mio; assert x == mio.x == int(os.environ['OPENBLAS_NUM_THREADS'])",
        files={"datos/a.txt": b"hola", "mio.py": b"x = 1"},
    )
    greeting, folder = outcomes[0].output.splitlines()
    assert greeting == "ñ hola" and not Path(folder).exists()
    assert outcomes[1].incidents == ["input"] and "input()" in outcomes[1].error
    assert outcomes[2].incidents == ["output"] and len(outcomes[2].output) == 5000
    assert outcomes[3].error.startswith("SyntaxError")
    assert outcomes[4].error == "SystemExit: 3"
    assert outcomes[5].error == "Una pista." and not outcomes[5].output
    assert [outcomes[i].error for i in (0, 2, 6, 7)] == [""] * 4


@pytest.mark.parametrize(
    ("accident", "incident", "seconds"),
    [
        ("while True:\n    try: pass\n    except BaseException: pass", "timeout", 0.5),
        ("import time; time.sleep(10**4)", "timeout", 0.5),
        ("import os; os._exit(1)", "crash", 30),
        ("rows = []\nwhile True: rows.append(b'x' * 10**7)", "memory", 30),
    ],
)
def test_fatal_accident_costs_only_its_cell(accident, incident, seconds):
    before, guilty, after = run(
        "seen = [1]",
        f"K = 2\ndef f(): return K\n{accident}",
        "assert seen + [f()] == [1, 2]",
        limits=Limits(seconds, 300),
    )
    assert guilty.incidents == [incident] and guilty.error
    assert not before.error and not after.error


def test_notebook_has_a_total_budget(monkeypatch):
    monkeypatch.setattr(execution, "BUDGET", 1)
    _, skipped = run("while True: pass", "pass", limits=Limits(0.3, 300))
    assert "tiempo total" in skipped.error


@posix
def test_children_die_and_files_are_capped():
    child, big = run(
        "import subprocess; print(subprocess.Popen(['sleep', '600']).pid)",
        "with open('grande', 'wb', 0) as f: f.seek(10**9); f.write(b'x')",
    )
    assert gone(int(child.output))
    assert big.error.startswith("OSError")


def test_interruption_kills_the_process():
    answers = iter([False] * 12)
    stop = SimpleNamespace(is_set=lambda: next(answers, True))
    before = set(psutil.Process(os.getpid()).children())
    with pytest.raises(KeyboardInterrupt):
        execute(["while True: pass"], {}, ROOMY, stop)
    assert set(psutil.Process(os.getpid()).children()) <= before


def test_colab_does_nothing_and_shows_nothing():
    outcomes = run(
        "from google.colab import drive, files, output\ndrive.mount('/content/drive')",
        "files.download('a.png')",
        "for name, data in files.upload().items(): print(name)",
        "import google.colab.files as f\nwith output.use_tags('a'): f.upload()['a']",
    )
    assert [(outcome.error, outcome.output) for outcome in outcomes] == [("", "")] * 4


def test_class_end_to_end_shows_hints_but_no_hidden_code(teacher, notebook):
    dies = "def double(x):\n    import os\n    return os._exit(1) if x else 0"
    spies = "def double(x):\n    print(x)\n    return 3 * x"
    files = {"a.ipynb": notebook(), "b.ipynb": notebook(doble=dies)}
    rows = teacher.grade(files | {"c.ipynb": notebook(doble=spies)}, options="")
    assert [(row["puntos"], row["estado"]) for row in rows.values()] == [
        ("7", "ok"),
        ("5", "núcleo muerto"),
        ("5", "ok"),
    ]
    assert "«Prueba 2»" in rows["b"]["detalle"]
    page = teacher.page("c")
    assert "No es el doble." in page and "4321" not in page and "SECRETO" not in page


def test_one_students_accidents_do_not_reach_the_next(teacher, notebook):
    def first(code):
        def edit(content):
            content["cells"][3]["source"] = "assert False"
            content["cells"].insert(0, {"cell_type": "code", "source": code})

        return edit

    accident = (
        "%cd ..\nopen('birnn-rastro', 'w').close()\n"
        "import builtins, numpy as np\nnp.square = builtins.bin = None"
    )
    square = (
        "import os, numpy as np\ndef square(x):\n"
        "    assert bin(1) and not os.path.exists('../birnn-rastro')\n    return np.square(x)"
    )
    rows = teacher.grade(
        {
            "a.ipynb": notebook(first(accident), cuadrado=square),
            "b.ipynb": notebook(cuadrado=square),
        }
    )
    assert [(row["puntos"], row["estado"]) for row in rows.values()] == [
        ("3", "celdas alteradas"),
        ("7", "ok"),
    ]


@posix
def test_ctrl_c_does_not_reach_the_notebook():
    (outcome,) = run(
        "import os, signal, time\nos.kill(os.getpid(), signal.SIGINT)\ntime.sleep(0.05)\n"
        "print(os.getpgid(0) == os.getpid())"
    )
    assert (outcome.error, outcome.output) == ("", "True\n")


def test_on_windows_the_process_gets_a_group_of_its_own(monkeypatch):
    def popen(*args, creationflags, **kwargs):
        raise OSError(creationflags)

    monkeypatch.setattr(execution, "sys", SimpleNamespace(platform="win32", executable="py"))
    monkeypatch.setattr(psutil, "Popen", popen)
    with pytest.raises(OSError, match="^512$"):  # CREATE_NEW_PROCESS_GROUP
        run("pass")


def test_sleep_is_timed_where_every_process_is_reported_as_running(monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)
    (outcome,) = run("import time; time.sleep(8)", limits=Limits(0.9, 300))
    assert outcome.incidents == ["timeout"]
