"""De quién es un archivo, según el nombre que le pone cada plataforma."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from os.path import commonprefix

from birnn.course.grader.inbox.archives import File, Unreadable
from birnn.course.grader.inbox.names import TASK, is_generic, words

MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS_END = r"(?:(?P<upload>\d{4,})_|(?=(?:text|link)\.html$))(?P<file>.+)"
_CANVAS = (
    re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]{5})_" + _CANVAS_END),
    re.compile(  # el nombre de un grupo puede acabar en un número: equipo_1_501_90001_…
        r"(?P<name>[^_\s]+(?:_[^\W\d_A-Z][^_\s]*)*(?:_\d\d?(?=_(?:LATE|\d{3,})_))?)"
        r"_(?P<late>LATE_)?(?P<id>\d+)_" + _CANVAS_END
    ),
)
_BLACKBOARD = re.compile(
    r"(?P<head>.+_.+?)_(?:attempt|intento)_(?P<when>\d{4}(?:-\d\d){5})_?(?P<file>.*)"
)
_VERSION = re.compile(r"versi[oó]n (\d+)|intento (\d{4}(?:-\d\d){5})", re.I)
_WORKING = re.compile("working files|archivos de trabajo", re.I)


@dataclass(frozen=True)
class Owner:
    name: str
    id: str
    parts: tuple[str, ...]  # la ruta del archivo tal como se entregó
    late: bool = False
    guessed: bool = False


def owners(files: list[File], assignment: str) -> dict[File, Owner]:
    """Los dueños de los archivos que nombró Moodle, Canvas o Blackboard."""
    found = _canvas(files, assignment) | _blackboard(files)
    for file in files:
        for i, part in enumerate(file.parts):
            if match := MOODLE.fullmatch(part):
                rest = file.parts[i + 1 :] or (match["file"],)
                found[file] = Owner(match["name"].strip(), match["id"] or "", rest)
                break
    return found


def attempt(path: str) -> int:
    """El número de la versión de Teams o la fecha del intento de Blackboard; 0 si no hay."""
    for match in filter(None, map(_VERSION.fullmatch, path.split("/")[:-1])):
        return int(match[1] or match[2].replace("-", ""))
    return 0


def teams_level(paths: list[tuple[str, ...]], assignment: str) -> int | None:
    """Si las rutas son ESTUDIANTE/TAREA/Versión N/…, el lugar del estudiante en ellas.

    Cada ruta empieza con las dos carpetas de encima: la que se pidió calificar y la suya.
    """
    chains = set()
    for parts in paths:
        places = [i for i in range(2, len(parts) - 1) if _VERSION.fullmatch(parts[i])]
        if places:
            chains.add(parts[: places[0]])
        elif not any(map(_WORKING.fullmatch, parts)):
            return None
    if len({len(chain) for chain in chains}) != 1:
        return None
    above = min(chains)
    titles = Counter(chain[-1] for chain in chains)
    titled = any((TASK | set(words(assignment))) & set(words(title)) for title in titles)
    alone = len(chains) == 1 and len(above) > 2 and not is_generic(above[-2], assignment)
    several = len({chain[-2] for chain in chains}) > 1
    return len(above) - (2 if titled or alone or several else 1)


def _canvas(files: list[File], assignment: str) -> dict[File, Owner]:
    matches = {
        file: match
        for file in files
        if len(file.parts) == 1
        for match in [_CANVAS[0].fullmatch(file.path) or _CANVAS[1].fullmatch(file.path)]
        if match
    }
    # Canvas no repite el número de un archivo; tarea_1_2025_ana.ipynb no es suyo.
    uploads = Counter(match.group("name", "id", "upload") for match in matches.values())
    return {
        file: Owner(match["name"], match["id"], (match["file"],), bool(match["late"]))
        for file, match in matches.items()
        if not match["upload"] or uploads[match.group("name", "id", "upload")] == 1
        if match["name"].startswith("grupo") or not is_generic(match["name"], assignment)
    }


def _blackboard(files: list[File]) -> dict[File, Owner]:
    """TÍTULO_USUARIO, y los dos pueden llevar «_»: decide el recibo o lo común a todos."""
    matches = {f: m for f in files if (m := _BLACKBOARD.fullmatch(f.parts[-1]))}
    heads = {match["head"] for match in matches.values()}
    titles = set()
    for file, match in matches.items():
        if match["file"] == ".txt" and file.size < 10**6:
            with suppress(Unreadable):
                user = re.match(r".*\((.+)\)", file.read().decode(errors="replace"))
                if user and match["head"].endswith(f"_{user[1]}"):
                    titles.add(match["head"].removesuffix(user[1]))
    found = {}
    for file, match in matches.items():
        head = match["head"]
        known = [title for title in titles if head.startswith(title)]
        shared = known[0] if known else commonprefix(sorted(heads))
        name = head[(shared.rfind("_") + 1 or head.index("_") + 1) :]
        doubtful = not known and len(heads) == 1 and head.count("_") > 1
        found[file] = Owner(
            name, "", (f"intento {match['when']}", match["file"]), False, doubtful
        )
    return found
