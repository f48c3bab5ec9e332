"""En qué fila cae cada entrega: una por estudiante, llegue por donde llegue."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches

from birnn.course.grader.inbox import naming
from birnn.course.grader.inbox.archives import File
from birnn.course.grader.inbox.names import fold, is_anonymous, is_generic, same_person
from birnn.course.grader.inbox.submissions import Submission
from birnn.course.grader.marks.records import Record


def assign(submissions: list[Submission], known: Mapping[str, Record]) -> list[Record | None]:
    """La fila que ya tenía cada entrega. Solo se unen si no cabe otra pareja."""
    rows: list[Record | None] = [None] * len(submissions)
    rules: list[Callable[[Submission, Record], bool]] = [_same_label, _same_id, _same_name]
    for rule in rules:
        taken = {row.key for row in rows if row}
        pairs = [
            (i, record)
            for i, submission in enumerate(submissions)
            for record in known.values()
            if not rows[i] and record.key not in taken and rule(submission, record)
        ]
        for i, record in pairs:
            if sum(j == i or other is record for j, other in pairs) == 1:
                rows[i] = record
    return rows


def named(name: str, known: Mapping[str, Record]) -> Record | None:
    """La fila de un nombre escrito a mano."""
    same = [r for r in known.values() if fold(name) == fold(r.label) and r.id] or [
        r for r in known.values() if same_person(name, r.name) or name in (r.key, r.id)
    ]
    if len(same := [r for r in same if name == r.label] or same) > 1:
        labels = " o ".join(f"«{record.label}»" for record in same)
        raise ValueError(f"Hay varios estudiantes con ese nombre. Escribe {labels}.")
    return same[0] if same else None


def similar(name: str, labels: list[str]) -> list[str]:
    """Las cinco filas que más palabras comparten con `name`, aunque sea con una errata."""

    def words(text: str) -> list[str]:
        return re.findall(r"\w{3,}", fold(text))

    shared = {
        key: sum(bool(get_close_matches(word, words(key), cutoff=0.8)) for word in words(name))
        for key in sorted(labels)
    }
    return sorted(filter(shared.get, shared), key=lambda key: -shared[key])[:5]


def _same_label(submission: Submission, record: Record) -> bool:
    return submission.key == record.label


def _same_id(submission: Submission, record: Record) -> bool:
    if record.id:
        hidden = is_anonymous(submission.name) or is_anonymous(record.name)
        return submission.id == record.id and (
            hidden or same_person(submission.name, record.name)
        )
    # La versión 1.0.0 no entendía algunos nombres de archivo, y los dejaba enteros.
    owners = naming.owners([File((f"{record.name}.html",), 0, bytes)], record.assignment)
    return any((o.name, o.id) == (submission.name, submission.id) for o in owners.values())


def _same_name(submission: Submission, record: Record) -> bool:
    nameless = is_generic(submission.name, record.assignment) or submission.guessed
    both_numbered = submission.id and record.id
    return not nameless and not both_numbered and same_person(submission.name, record.name)
