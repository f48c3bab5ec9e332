"""Las entregas que se parecen a una solución o entre sí. Es un indicio, nunca una nota."""

import ast
import builtins
import re
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz.distance import Indel

from birnn.course.grader.assignments import statements
from birnn.course.grader.assignments.catalog import Assignment
from birnn.course.grader.assignments.notebooks import Cell
from birnn.course.grader.marks.records import Record

THRESHOLD = 0.9
MIN_CODE, MIN_WORDS = 150, 40  # con menos, dos respuestas honradas salen iguales
REPAIR = 0.7  # una solución así de parecida al código dado no distingue a nadie
SOLUTION = "la solución"


@dataclass(frozen=True)
class Answer:
    code: bool
    text: str
    tokens: list[str]


@dataclass
class Lead:
    student: Record
    other: str  # el nombre de la otra fila, o SOLUTION
    parts: dict[str, tuple[Answer, Answer]]  # por ejercicio, lo que se parece

    @property
    def size(self) -> float:
        return sum(likeness(a, b) * len(a.tokens) for a, b in self.parts.values())

    @property
    def score(self) -> float:
        return self.size / sum(len(a.tokens) for a, _ in self.parts.values())


def likeness(a: Answer, b: Answer) -> float:
    """La parte de los dos textos que forma su subsecuencia común más larga."""
    return Indel.normalized_similarity(a.tokens, b.tokens)


def find(sources: list[Assignment], everyone: list[Record]) -> list[Lead]:
    """Por estudiante, la solución y el compañero a los que más se parece, si los hay."""
    models = [_answers(source, source.solved, {}) for source in sources]
    editions = {source.digest: source for source in sources}
    work = {
        r.key: _answers(editions.get(r.source, sources[0]), r.cells, r.written)
        for r in everyone
    }
    leads = []
    for record in everyone:
        found = [Lead(record, SOLUTION, _alike(work[record.key], model)) for model in models]
        best = max(found, key=lambda lead: lead.size)
        if best.parts:
            leads.append(best)
            for exercise in best.parts:  # quienes copian lo mismo se parecen también entre sí
                del work[record.key][exercise]
    nearest: dict[str, Lead] = {}
    for a, b in combinations(everyone, 2):
        if parts := _alike(work[a.key], work[b.key]):
            swapped = {name: (y, x) for name, (x, y) in parts.items()}
            for lead in (Lead(a, b.label, parts), Lead(b, a.label, swapped)):
                known = nearest.get(lead.student.key)
                if not known or lead.size > known.size:
                    nearest[lead.student.key] = lead
    return sorted([*leads, *nearest.values()], key=lambda lead: -lead.size)


def _alike(a: dict[str, Answer], b: dict[str, Answer]) -> dict[str, tuple[Answer, Answer]]:
    """Cada respuesta escrita cuenta por sí sola; el código, solo si entre todo es bastante."""
    close = {n: (a[n], b[n]) for n in a if n in b and likeness(a[n], b[n]) >= THRESHOLD}
    enough = sum(len(x.tokens) for x, _ in close.values() if x.code) >= MIN_CODE
    return {
        name: (x, y)
        for name, (x, y) in close.items()
        if (enough if x.code else len(x.tokens) >= MIN_WORDS)
    }


def _answers(
    source: Assignment, cells: list[Cell], written: dict[str, list[Cell]]
) -> dict[str, Answer]:
    found = {}
    given = [_code(cell.source) for cell in source.blank if cell.code and cell.role == "locked"]
    for blank, solved in zip(source.blank, source.solved, strict=True):
        if blank.role == "written":
            own = written.get(blank.id) or [cell for cell in cells if cell.id == blank.id]
            found[blank.id] = _prose("\n\n".join(cell.source for cell in own))
        elif blank.role == "answer" and blank.code:
            model = _code(solved.source)
            asked = statements.defined(blank.source)
            own = [
                cell
                for cell in cells
                if cell.code and cell.source != blank.source and cell.role in ("answer", "free")
                if cell.id == blank.id or asked & statements.defined(cell.source)
            ]
            if own and all(likeness(model, other) < REPAIR for other in given):
                found[blank.id] = _code(own[-1].source)
    return found


def _prose(text: str) -> Answer:
    """Sin los delimitadores ni los criterios, que quien copia suele quitar."""
    text = re.sub(
        r"(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*$|data:image/[\w;,+/=]+", "", text
    )
    body = text.partition("**Criterios.**")[0].strip()[:20_000]
    return Answer(False, body, re.findall(r"\w+", body.lower()))


def _code(source: str) -> Answer:
    """Sin comentarios, formato ni nombres de variables; tampoco la cabecera, que viene dada."""
    tokens: list[str] = []
    for top in statements.parse(source[:20_000]):
        for node in ast.walk(top):
            if isinstance(node, ast.Name) and not hasattr(builtins, node.id):
                node.id = "v"
            elif isinstance(node, ast.arg):
                node.arg = "v"
        for node in top.body if isinstance(top, ast.FunctionDef) else [top]:
            if not isinstance(node, ast.Expr) or not isinstance(node.value, ast.Constant):
                tokens += re.findall(r"\w+|\S", ast.unparse(node))
    return Answer(True, source, tokens)
