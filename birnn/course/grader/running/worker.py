"""El proceso que ejecuta un cuaderno: recibe una celda por línea y contesta con otra.

Se ejecuta como script, para no cargar nada que el cuaderno no pida.
"""

import ast
import builtins
import io
import json
import os
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from typing import IO, Any, NoReturn

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

KEPT_OUTPUT = 5_000
FLOOD = 10**6
MAX_FILE = 100 * 10**6
DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
incidents: set[str] = set()


class Output(io.StringIO):
    """Guarda el principio de lo que se imprime, y el resto solo lo cuenta."""

    total = 0

    def write(self, text: str) -> int:
        if self.total < KEPT_OUTPUT:
            super().write(text[: KEPT_OUTPUT - self.total])
        self.total += len(text)
        return len(text)

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "write":  # IPython 9 lo cambia por otro que lo guarda todo en memoria
            super().__setattr__(name, value)

    def close(self) -> None:
        pass


class Display(DisplayHook):
    """Muestra el valor de la última línea de una celda, salvo que venga de `google.colab`."""

    def __call__(self, result: Any = None) -> None:
        if not isinstance(result, Nothing):
            super().__call__(result)  # type: ignore[no-untyped-call]


class Shell(InteractiveShell):
    """IPython, para que funcionen `%matplotlib` y compañía, sin ventanas ni trazas."""

    def enable_gui(self, *args: Any, **kwargs: Any) -> None:
        pass

    showtraceback = showsyntaxerror = ask_exit = enable_gui

    async def run_ast_nodes(self, nodes: list[ast.stmt], *args: Any, **kwargs: Any) -> bool:  # type: ignore[override]
        """Una sentencia que falla no se lleva las siguientes: quizá en su equipo funcionaba.

        Si el error pedía parar, solo se ejecutan ya las definiciones.
        """
        result = kwargs["result"]
        errors = list[BaseException]()
        for node in nodes:
            stopped = any(isinstance(e, AssertionError | SystemExit) for e in errors)
            if not stopped or isinstance(node, DEFINITIONS):
                options = kwargs if node is nodes[-1] else kwargs | {"interactivity": "none"}
                if await super().run_ast_nodes([node], *args, **options):
                    errors.append(result.error_before_exec or result.error_in_exec)
        result.error_in_exec = errors[0] if errors else None
        return bool(errors)


class Nothing:
    """Lo que da `google.colab`: se puede llamar, recorrer y usar en un `with`, y no se ve."""

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("_"):  # por esos nombres preguntan Python e IPython
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **kwargs: Any) -> "Nothing":
        return self

    __getitem__ = __enter__ = __call__

    def __exit__(self, *args: Any) -> None:
        pass

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __len__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return ""


class Colab:
    """Hace que `google.colab` se pueda importar, y que sus funciones no hagan nada."""

    def find_spec(self, name: str, *args: Any) -> ModuleSpec | None:
        missing = name == "google" and not PathFinder.find_spec(name)
        if missing or name.split(".")[:2] == ["google", "colab"]:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: Any) -> None:
        if module.__name__ != "google":
            module.__getattr__ = Nothing().__getattr__


def no_input(*args: Any, **kwargs: Any) -> NoReturn:
    incidents.add("input")
    raise EOFError("al calificar no hay nadie que responda a input()")


def describe(error: BaseException | None) -> str:
    """El mensaje, sin la traza, que mostraría el código de las pruebas ocultas."""
    if error is None:
        return ""
    if isinstance(error, MemoryError) or isinstance(error.__cause__, MemoryError):
        incidents.add("memory")
    if isinstance(error, NotImplementedError):
        return "Sin responder."
    if isinstance(error, AssertionError):
        return str(error)[:KEPT_OUTPUT] or "No se cumple un assert."
    return traceback.format_exception_only(error)[-1].strip()[:KEPT_OUTPUT]


def run(shell: InteractiveShell, source: str) -> tuple[str, str, list[str]]:
    """El error de una celda, lo que imprime y sus incidentes."""
    incidents.clear()
    sys.stdout = sys.stderr = output = Output()
    result = shell.run_cell(source)
    error = describe(result.error_before_exec or result.error_in_exec)
    if output.total > FLOOD:
        incidents.add("output")
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
    return error, output.getvalue(), sorted(incidents)


def listen(requests: IO[bytes], cells: "queue.Queue[str]") -> None:
    """Si el calificador desaparece, este proceso y sus hijos se van con él."""
    for line in requests:
        cells.put(json.loads(line))
    if sys.platform != "win32":
        os.kill(0, signal.SIGKILL)  # a todo su grupo
    os._exit(1)


def restrict(memory: int) -> None:
    """Los topes del sistema. El de memoria frena lo que crezca entre dos mediciones."""
    if sys.platform != "win32":
        import resource

        limits = {"CORE": 0, "FSIZE": MAX_FILE, "DATA": 2 * memory + 2**29}
        for name, limit in limits.items():
            # Puede haber ya uno más bajo, o que el sistema no lo admita.
            with suppress(ValueError, OSError):
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C es para el calificador
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "w")
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1):
        os.dup2(null, descriptor)
    folder, memory = sys.argv[1:]
    os.chdir(folder)
    restrict(int(memory))
    cells: queue.Queue[str] = queue.Queue()
    threading.Thread(target=listen, args=(requests, cells), daemon=True).start()
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config, displayhook_class=Display)
    builtins.input = no_input
    sys.meta_path.insert(0, Colab())
    sys.path.append("")  # los módulos que el estudiante entregue junto al cuaderno
    pid = os.getpid()
    while True:
        reply = run(shell, cells.get())
        if os.getpid() != pid:  # la celda llamó a fork
            os._exit(0)
        replies.write(json.dumps(reply) + "\n")
        replies.flush()


if __name__ == "__main__":
    main()
