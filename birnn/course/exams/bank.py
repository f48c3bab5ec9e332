"""El banco de preguntas: los cuestionarios y varias versiones de cada tipo de problema."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from birnn.course.exams import quizzes
from birnn.course.exams.catalog import KINDS
from birnn.course.exams.markup import MATHJAX
from birnn.course.exams.problem import Kind, decimal, fair, result
from birnn.course.exams.quizzes import Option

VERSIONS = 3  # de cada tipo de problema


@dataclass(frozen=True)
class Item:
    """Una pregunta, con sus textos en HTML. Si no tiene opciones, la respuesta es un número."""

    name: str
    text: str
    options: list[Option] = field(default_factory=list)
    value: float = 0
    tolerance: float = 0
    solution: str = ""


Bank = dict[str, list[Item]]  # por categoría


def build(seed: int, folder: Path | None = None) -> Bank:
    folder = folder or quizzes.folder()
    paths = sorted(p for p in folder.glob("[!.]*") if p.suffix.lower() in (".yml", ".yaml"))
    if not paths:
        raise FileNotFoundError(f"No hay cuestionarios (archivos .yml) en «{folder}».")
    bank: Bank = {}
    for path in paths:
        items = bank.setdefault(f"Cuestionario {path.stem}", [])
        for question in quizzes.load(path):
            items.append(_choice(f"{path.stem}, pregunta {len(items) + 1}", question))
    rng = Random(f"banco {seed}")
    for chapter, kinds in KINDS.items():
        bank[f"Problemas del capítulo {chapter:02}"] = [
            item for kind in kinds for item in _versions(kind, rng)
        ]
    return bank


def _choice(name: str, question: quizzes.Question) -> Item:
    render = MATHJAX.renderInline
    options = [Option(render(o.text), render(o.why), o.right) for o in question.options]
    return Item(name, f"<p>{render(question.text)}</p>", options)


def _versions(kind: Kind, rng: Random) -> list[Item]:
    """Versiones con respuestas distintas, para que no sirva la de quien se sienta al lado."""
    items: dict[str, Item] = {}
    while len(items) < VERSIONS:
        problem = fair(kind, rng)
        for each in problem.parts:  # se pregunta el último apartado numérico
            if isinstance(each.answer, int | float):
                part = each
                value = each.answer
        exact = isinstance(value, int)
        form = "un número entero" if exact else "un número, redondeado a tres decimales"
        text = MATHJAX.render(f"{problem.statement}\n\n{part.question} Responde con {form}.")
        item = Item(
            f"{problem.title}, versión {len(items) + 1}",
            text.replace("<table>", '<table border="1" cellpadding="6">'),
            value=value,
            tolerance=0 if exact else 0.002,
            solution=MATHJAX.render(f"{part.steps}\n\n**Respuesta:** {result(value)}"),
        )
        items.setdefault(decimal(value), item)
    return list(items.values())
