"""Ejecuta celdas ajenas en otro proceso, de modo que un accidente solo cueste su celda.

El ejecutor de nbgrader abandona el cuaderno si muere el núcleo y mide el tiempo con el reloj,
con lo que una nota dependería de la carga del equipo. Aquí se mide el del procesador.
Lo que ese proceso puede ver y tocar se decide en `confinement.py`.
"""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from birnn.course.grader.assignments.statements import definitions
from birnn.course.grader.running import confinement

POLL = 0.1
STARTUP = 120
WINDOW = 1.0  # cada cuántos segundos se mira si la celda duerme
IDLE = 0.02  # duerme si usa menos de esta parte del procesador
NEW_PROCESS_GROUP = 0x200  # en Windows, para que no le llegue el Ctrl-C de la consola
FULL_TIMEOUTS = 3  # después de agotarlo tantas veces, el plazo baja a la cuarta parte
BUDGET = 20  # los plazos que puede gastar un cuaderno entero
_FATAL = {
    "timeout": "La celda agotó su tiempo. ¿Hay un bucle que no termina?",
    "memory": "La celda agotó la memoria. ¿Hay una lista o un arreglo que crece sin parar?",
    "crash": "Python se cerró de golpe al ejecutar la celda.",
    "budget": "La celda no se ejecutó: el cuaderno ya había agotado su tiempo total.",
}


@dataclass(frozen=True)
class Limits:
    seconds: float  # por celda
    megabytes: int
    sandbox: bool = True


@dataclass
class Outcome:
    error: str = ""  # vacío si la celda terminó bien
    output: str = ""
    incidents: list[str] = field(default_factory=list)


class _Fatal(Exception):
    """Un accidente que obliga a empezar con otro proceso. Lleva una clave de _FATAL."""


def execute(
    sources: list[str], files: Mapping[str, bytes], limits: Limits, stop: threading.Event
) -> list[Outcome]:
    """Ejecuta las celdas en una carpeta temporal que contiene `files`.

    Tras un accidente repite en otro proceso las celdas anteriores y, de la culpable, solo las
    definiciones. Lanza KeyboardInterrupt si se activa `stop`.
    """
    sources = list(sources)
    spent = 0.0
    timeouts = 0
    outcomes: dict[int, Outcome] = {}
    while len(outcomes) < len(sources) and spent < BUDGET * limits.seconds:
        with tempfile.TemporaryDirectory(prefix="birnn-", ignore_cleanup_errors=True) as folder:
            worker = _Worker(Path(folder), files, limits, stop)
            try:
                worker.wait_until_ready()
                for i, source in enumerate(sources):
                    if spent + worker.spent >= BUDGET * limits.seconds:
                        break
                    short = timeouts >= FULL_TIMEOUTS and i not in outcomes
                    seconds = limits.seconds / 4 if short else limits.seconds
                    outcomes.setdefault(i, worker.run(source, seconds))
            except _Fatal as fatal:
                kind = fatal.args[0]
                sources[i] = "" if i in outcomes else definitions(sources[i])
                outcomes.setdefault(i, Outcome(_FATAL[kind], incidents=[kind]))
                if kind == "timeout":
                    timeouts += 1
            finally:
                worker.kill()
            spent += worker.spent
    skipped = Outcome(_FATAL["budget"], incidents=["timeout"])
    return [outcomes.get(i, skipped) for i in range(len(sources))]


def _outcome(reply: bytes) -> Outcome:
    """La respuesta viene del proceso del estudiante, y puede traer cualquier cosa."""
    try:
        error, output, incidents = json.loads(reply)
        return Outcome(str(error), str(output), [str(kind) for kind in incidents])
    except (ValueError, TypeError, RecursionError):
        raise _Fatal("crash") from None


class _Worker:
    def __init__(
        self, folder: Path, files: Mapping[str, bytes], limits: Limits, stop: threading.Event
    ) -> None:
        inner = folder / "entrega"  # un `%cd ..` no lleva a una carpeta común a todos
        inner.mkdir()
        for name, data in files.items():
            with suppress(OSError, ValueError):  # un nombre que este sistema no admite
                path = (inner / name).resolve()
                if path.is_relative_to(inner.resolve()):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(data)
        self.memory = limits.megabytes * 10**6
        self.stop = stop
        self.spent = 0.0
        script = Path(__file__).with_name("worker.py")
        command = [sys.executable, "-P", str(script), str(inner), str(self.memory)]
        self.process = psutil.Popen(
            confinement.confined(command, folder) if limits.sandbox else command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,  # nada del estudiante está al alcance hasta haberse aislado
            env=confinement.environment(folder, limits.sandbox),
            start_new_session=True,
            creationflags=NEW_PROCESS_GROUP if sys.platform == "win32" else 0,
        )
        self.children: set[psutil.Process] = set()
        self.replies: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def wait_until_ready(self) -> None:
        try:
            self.run("", STARTUP)
        except _Fatal:
            raise OSError(
                "No se puede iniciar IPython para ejecutar las entregas. Revisa la instalación "
                "y que --memory no sea demasiado baja. Si solo arranca con --no-sandbox, este "
                "Python usa archivos de fuera de su entorno: crea otro con python -m venv."
            ) from None
        self.spent = 0

    def run(self, source: str, seconds: float) -> Outcome:
        """El plazo corre mientras la celda calcula o duerme, no mientras espera su turno.

        Que duerme se deduce de su consumo: en macOS y en Windows, psutil no da ese estado.
        """
        start = since = time.monotonic()
        before = cpu_then = self._usage()[0]
        with suppress(OSError):  # si ha muerto, lo dirá la respuesta vacía
            self.process.stdin.write(json.dumps(source).encode() + b"\n")
            self.process.stdin.flush()
        spent = self.spent
        asleep = 0.0
        reply = None
        while reply is None:
            with suppress(queue.Empty):
                reply = self.replies.get(timeout=POLL)
            if self.stop.is_set():
                raise KeyboardInterrupt
            cpu, memory = self._usage(scan=reply is None)
            now = time.monotonic()
            if now - since >= WINDOW:
                asleep += WINDOW if cpu - cpu_then < IDLE * WINDOW else 0
                since = now
                cpu_then = cpu
            used = max(cpu - before, asleep, (now - start) / 20)
            self.spent = spent + used
            if memory > self.memory:
                raise _Fatal("memory")
            if reply is None and used > seconds:
                raise _Fatal("timeout")
        return _outcome(reply)

    def kill(self) -> None:
        self._usage(scan=True)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for process in (self.process, *self.children):
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _listen(self) -> None:
        with self.process.stdout as lines:
            while line := lines.readline(10**6):
                self.replies.put(line)
        self.replies.put(b"")

    def _usage(self, scan: bool = False) -> tuple[float, int]:
        """Segundos de procesador y bytes del proceso y sus hijos."""
        if scan:
            with suppress(psutil.Error):
                self.children.update(self.process.children(recursive=True))
        cpu = 0.0
        memory = 0
        for process in (self.process, *self.children):
            with suppress(psutil.Error), process.oneshot():
                cpu += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
        return cpu, memory
