"""De quién es cada archivo, según los nombres que ponen las plataformas y los estudiantes."""

import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from birnn.course.grader.assignments.notebooks import is_notebook, looks_like_notebook
from birnn.course.grader.inbox import archives, naming
from birnn.course.grader.inbox.archives import File
from birnn.course.grader.inbox.names import DRAFT, fold, is_generic, words

MAX_BYTES = 100 * 10**6
MAX_FILES = 2000
MAX_NESTING = 3


class TooLarge(ValueError):
    """La entrega de un estudiante pasa de los límites."""


@dataclass
class Submission:
    name: str
    id: str = ""  # el número que le da la plataforma
    files: list[File] = field(default_factory=list)
    guessed: bool = False  # el nombre sale de la ruta, porque el archivo no lo lleva
    late: int | None = None  # los días de retraso, si se saben

    @property
    def key(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name

    def read(self) -> tuple[dict[str, bytes], list[str]]:
        """Sus archivos, con los zips abiertos, y por qué no se pudieron leer los demás."""
        pending = [(file, 0) for file in self.files if file.parts[-1]]
        contents: dict[str, bytes] = {}
        failures = []
        size = 0
        count = 0
        while pending:
            file, depth = pending.pop(0)
            size = size + file.size
            count = count + 1
            try:
                if size > MAX_BYTES or count > MAX_FILES:
                    raise TooLarge
                if file.is_zip and depth < MAX_NESTING:
                    inner = [f for f in archives.unzip(file.path, file.read()) if f.parts[-1]]
                    pending += [(f.at(*file.parts, *f.parts), depth + 1) for f in inner]
                else:  # un zip puede repetir un nombre
                    path = f"{count}/{file.path}" if file.path in contents else file.path
                    contents[path] = file.read()
            except archives.Unreadable as error:
                failures.append(str(error))
            except ValueError:
                limit = f"{MAX_BYTES // 10**6} MB o de {MAX_FILES} archivos"
                raise TooLarge(f"La entrega pasa, descomprimida, de {limit}.") from None
        return contents, failures


def find(path: Path, assignment: str, stack: ExitStack, student: str = "") -> list[Submission]:
    """Las entregas que hay en `path`. Con `student`, todo lo que hay es suyo."""
    files = archives.listing(path, stack)
    if not any(file.parts[-1] for file in files):
        raise ValueError(f"No hay ninguna entrega en «{path}».")
    if student:
        if len({(o.name, o.id) for o in naming.owners(files, assignment).values()}) > 1:
            raise ValueError(f"--student es para una sola entrega, y en «{path}» hay varias.")
        return [Submission(archives.clean(student).strip(), files=files)]
    place = path.resolve()
    place = place if path.is_dir() or path.suffix.lower() == ".zip" else place.parent
    folder = archives.clean(place.name if path.is_dir() else _stem(place.name))
    if naming.MOODLE.fullmatch(folder) and not naming.owners(files, assignment):
        files = [file.at(folder, *file.parts) for file in files]
    files, wrappers = _unwrap([_with_extension(file) for file in files])
    if naming.owners(files, assignment):
        return _group(files, assignment)
    above = (archives.clean(place.parent.name), folder, *wrappers)
    if found := _teams([file.at(*above, *file.parts) for file in files], assignment):
        return found
    notebooks = [file for file in files if is_notebook(file.path)]
    notebooks = [f for f in notebooks if not DRAFT & set(words(f.path))] or notebooks
    if len(notebooks) == 1 and not any(f.is_zip or len(f.parts) > 1 for f in files):
        if named := [name for name in wrappers if not is_generic(name, assignment)]:
            return [Submission(named[0], files=files)]
        if is_generic(_stem(notebooks[0].path), assignment):
            return [Submission(folder, files=files, guessed=True)]
    return _group(files, assignment)


def _with_extension(file: File) -> File:
    """Drive guarda cuadernos sin extensión, o como .txt: se reconocen por su contenido."""
    name = file.parts[-1]
    known = re.search(r"\.(zip|pdf|png|jpe?g|docx|html|py)$", name, re.I) or is_notebook(name)
    if not known and 0 < file.size <= MAX_BYTES:
        with suppress(archives.Unreadable):
            if looks_like_notebook(file.read()):
                return file.at(*file.parts[:-1], re.sub(r"\.(txt|json)$", "", name) + ".ipynb")
    return file


def _unwrap(files: list[File]) -> tuple[list[File], list[str]]:
    """Quita las carpetas y los zips que lo envuelven todo, y da sus nombres."""
    wrappers: list[str] = []
    while len(wrappers) < 10 and len({file.parts[0] for file in files}) == 1:
        first = files[0]
        name = files[0].parts[0]
        if naming.owners([first.at(name)], "") or naming.attempt(f"{name}/"):
            break
        if all(len(file.parts) > 1 for file in files):
            inner = [file.at(*file.parts[1:]) for file in files if file.parts[1]]
        elif len(files) == 1 and first.is_zip and first.size <= archives.MAX_BYTES:
            inner = list(map(_with_extension, archives.unzip(name, first.read())))
            name = _stem(name)
        else:
            break
        usable = any(is_notebook(file.path) or file.is_zip for file in inner)
        if not usable and not naming.owners(inner, ""):
            break
        files = inner
        wrappers.append(name)
    return files, wrappers


def _teams(files: list[File], assignment: str) -> list[Submission]:
    paths = [file.parts for file in files if is_notebook(file.path) or file.is_zip]
    level = naming.teams_level(paths, assignment)
    found: dict[str, Submission] = {}
    for file in files:
        if level is not None and len(file.parts) > level + 1:
            name = file.parts[level]
            inner = file.at(*file.parts[level + 1 :])
            found.setdefault(name, Submission(name)).files.append(inner)
    return list(found.values())


def _group(files: list[File], assignment: str) -> list[Submission]:
    found: dict[tuple[str, str], Submission] = {}
    owners = naming.owners(files, assignment)
    groups = {file.parts[0] for file in owners}
    stems = {_stem(f.path) for f in files if len(f.parts) == 1 and is_notebook(f.path)}
    for file in files:
        if file in owners:
            owner = owners[file]
        elif len(file.parts) > 1:
            if not file.parts[-1] and file.parts[0] in groups:
                continue
            owner = naming.Owner(file.parts[0], "", file.parts[1:])
        else:
            name = _author(file.path, stems, assignment)
            twins = found[name, ""].files if (name, "") in found else []
            if any(twin.path == file.path for twin in twins):  # Drive admite nombres iguales
                name = f"{name} ({len(found)})"
            owner = naming.Owner(name, "", file.parts)
        new = Submission(owner.name, owner.id, guessed=owner.guessed)
        submission = found.setdefault((owner.name, owner.id), new)
        submission.files.append(file.at(*owner.parts))
        submission.late = 1 if owner.late else submission.late
    return list(found.values())


def _author(path: str, notebooks: set[str], assignment: str) -> str:
    """«Ana foto 2.jpg» y «Ana borrador.ipynb» van con «Ana.ipynb»; «Ana María.pdf», no."""
    stem = _stem(path)
    for name in sorted(notebooks, key=lambda name: (len(name), name)):
        rest = fold(stem).removeprefix(fold(name))
        beside = re.match(r"[\W_]", rest) and not is_generic(name, assignment)
        numbered = not is_notebook(path) and re.fullmatch(r"[\W_]+\d\d?", rest)
        if rest != fold(stem) and beside and (numbered or is_generic(rest, assignment)):
            return name
    return stem


def _stem(name: str) -> str:
    return re.sub(r"(\.ipynb)?(\.[A-Za-z]\w{0,4})?$", "", name, count=1, flags=re.I) or name
