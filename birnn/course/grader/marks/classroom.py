"""Califica un grupo: qué entregas hay que ejecutar y cuáles ya están hechas."""

import hashlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from pathlib import Path

from birnn.course.grader.assignments.catalog import Assignment, digest
from birnn.course.grader.inbox import attachments
from birnn.course.grader.inbox.names import is_anonymous
from birnn.course.grader.inbox.submissions import Submission, TooLarge
from birnn.course.grader.marks import identity, records
from birnn.course.grader.marks.grading import grade
from birnn.course.grader.marks.records import Record
from birnn.course.grader.running.execution import Limits


@dataclass
class Classroom:
    assignment: Assignment
    output: Path
    limits: Limits
    note: Callable[[str], None]
    records: dict[str, Record] = field(init=False)
    lowered: list[str] = field(init=False, default_factory=list)  # quiénes han perdido puntos

    def __post_init__(self) -> None:
        self.records = records.load(self.output)
        for other in {r.assignment for r in self.records.values()} - {self.assignment.name}:
            raise ValueError(
                f"«{self.output}» ya tiene las notas de «{other}». Elige otra carpeta."
            )
        self.editions = [e.digest for e in (self.assignment, *self.assignment.earlier)]
        # Las pistas y las pruebas también dependen del código del paquete.
        code = sorted(Path(__file__).parents[3].rglob("*.py"))
        self._conditions = digest(self.limits, [_hash(path.read_bytes()) for path in code])
        self._stop = threading.Event()

    def grade_all(self, submissions: list[Submission], jobs: int, by_hand: bool) -> None:
        """Con `by_hand`, el nombre es del docente, y valen aunque no sean las últimas."""
        if by_hand:
            rows = [self._named(submission) for submission in submissions]
        else:
            rows = identity.assign(submissions, self.records)
        with ThreadPoolExecutor(jobs) as pool:
            try:
                futures = {
                    pool.submit(self._grade, submission, row, by_hand): submission.key
                    for submission, row in zip(submissions, rows, strict=True)
                }
                for done, future in enumerate(as_completed(futures), 1):
                    self.note(f"[{done}/{len(futures)}] {futures[future]}: {future.result()}")
            finally:
                self._stop.set()
                pool.shutdown(cancel_futures=True)
        self._stop.clear()

    def _named(self, submission: Submission) -> Record | None:
        if row := identity.named(submission.name, self.records):
            return row
        notice = f"Se añade una fila nueva: «{submission.name}»."
        if similar := identity.similar(
            submission.name, [r.label for r in self.records.values()]
        ):
            stem = self._blank(submission, None).stem
            notice += (
                f" Se parece a {', '.join(f'«{key}»' for key in similar)}. Si es la misma "
                f"persona, borra «{self.output / records.FOLDER / stem}.json» y su página "
                "de comentarios, y repite la orden con el nombre completo."
            )
        self.note(notice)
        return None

    def _blank(self, submission: Submission, old: Record | None) -> Record:
        """El nombre y el número de la plataforma mandan sobre los escritos a mano."""
        key = old.key if old else submission.key
        while not old and key in self.records:
            key += "'"
        record = Record(key, submission.name, submission.id, self.assignment.name)
        if old and (not submission.id or old.id and is_anonymous(submission.name)):
            record.name = old.name
            record.id = old.id
        record.source = self.assignment.digest
        record.conditions = self._conditions
        return record

    def _grade(self, submission: Submission, old: Record | None, by_hand: bool) -> str:
        record = self._blank(submission, old)
        remark = ""
        try:
            files, failures = submission.read()
        except TooLarge as error:
            files = {}
            failures = []
            record.problems["demasiado grande"] = str(error)
        if failures:
            record.problems["archivo dañado"] = " ".join(failures[:5])
        record.content = digest(sorted(map(_hash, files.values())), record.problems)
        record.late = submission.late or 0
        if by_hand and submission.late is not None:
            record.late_by = "docente"
        if old and old.content == record.content:
            if not record.late_by and (old.late_by or old.late):
                record.late = old.late
                record.late_by = old.late_by
            if old.source in self.editions and old.conditions == record.conditions:
                self._keep(replace(old, late=record.late, late_by=record.late_by), record)
                return "ya estaba calificada"
            record.superseded = old.superseded
            record.replaced = old.replaced
        elif old:
            if record.content in old.superseded and not by_hand:
                self._keep(old, record)
                return "se conserva la otra entrega suya"
            if submission.guessed:
                raise ValueError(
                    f"El archivo no dice de quién es, y ya hay otra entrega de «{old.label}». "
                    "Indica el nombre con --student."
                )
            record.superseded = [*old.superseded, old.content]
            record.replaced = old.automatic if submission.id and not old.id else 0
            remark = " (sustituye a su entrega anterior)"
        grade(record, self.assignment, files, self.limits, self._stop)
        if old and old.cells and not record.cells and old.content != record.content:
            why = f"Se conserva el cuaderno anterior. {' '.join(record.problems.values())}"
            old.problems["reentrega inservible"] = why
            self._keep(replace(old, superseded=[*old.superseded, record.content]), record)
            return "reentrega inservible; se conserva el cuaderno anterior"
        record.attached = attachments.collect(files, self.output) if record.cells else []
        if record.automatic < record.replaced:
            record.doubts.append(
                f"Su entrega suelta tenía {record.replaced:g} puntos automáticos."
            )
        self._keep(record, record)
        if old and record.automatic < old.automatic:
            change = f"de {old.automatic:g} a {record.automatic:g}"
            self.lowered.append(f"«{record.label}», {change}")
            remark += f"; sus puntos automáticos bajan {change}"
        states = list(record.problems)
        if records.REVIEW in record.questions and "por revisar" not in states:
            states.append("por revisar")
        return (" + ".join(states) or "ok") + remark

    def _keep(self, record: Record, named: Record) -> None:
        self.records[record.key] = replace(record, name=named.name, id=named.id)
        records.save(self.records[record.key], self.output)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
