"""El examen y su clave: dos páginas para imprimir, sin guiones ni archivos aparte."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from latex2mathml.converter import convert

from birnn.course.exams.markup import markdown
from birnn.course.exams.problem import Problem, result

MINUTES = 12  # por problema: diez para resolverlo y dos para leerlo
POINTS = 10  # por problema

_STYLE = Path(__file__).with_name("paper.css").read_text(encoding="utf-8")


def _formula(tex: str, block: bool) -> str:
    # Entre llaves, el signo de un número negativo no se compone como una resta.
    signed = re.sub(r"(\(|\\ |= |approx )(-[\d.]*\d)", r"\1{\2}", tex)
    return convert(signed, display="block" if block else "inline")


_MATHML = markdown(_formula)


def pages(problems: Sequence[tuple[int, Problem]], seed: int, options: str) -> dict[str, str]:
    """Las dos páginas, por nombre. Las empareja un código que no revela la semilla."""
    questions = "".join(_problem(i, problem) for i, (_, problem) in enumerate(problems, 1))
    solutions = "".join(
        _problem(i, problem, chapter) for i, (chapter, problem) in enumerate(problems, 1)
    )
    code = hashlib.sha256(questions.encode()).hexdigest()[:6].upper()
    points = len(problems) * POINTS
    instructions = (
        '<p class="fields"><span>Nombre:</span><span>Grupo:</span><span>Fecha:</span></p>'
        f"<p>Tienes {len(problems) * MINUTES} minutos, y el examen vale {points} puntos. No "
        "hace falta calculadora: puedes dejar los resultados como fracciones. Escribe los "
        "pasos, porque también cuentan; si te falta sitio, sigue en el reverso. Los vectores "
        "son columnas, aunque se escriban en horizontal, y la notación es la del libro.</p>"
    )
    advice = (
        "<p><strong>No repartas esta hoja.</strong> Con su semilla, cualquiera puede repetir "
        f"el examen y su clave: <code>birnn course exam --seed {seed} {options} -o "
        f"examenes</code></p><p>Total: {points} puntos. Criterio sugerido: la mitad de cada "
        "apartado por el planteamiento y la otra mitad por el resultado, sin descontar dos "
        "veces un error que se arrastra. Las aproximaciones llevan cuatro decimales.</p>"
    )
    return {
        f"examen-{code}.html": _page("Examen", code, "exam", instructions + questions),
        f"clave-{code}.html": _page("Clave del examen", code, "key", advice + solutions),
    }


def _points(problem: Problem) -> list[int]:
    """El apartado de explicar vale menos: su respuesta se puede traer aprendida."""
    in_words = [isinstance(part.answer, str) for part in problem.parts]
    if sum(in_words) != 1:
        return [3, 3, 4]
    return [2 if words else 4 for words in in_words]


def _problem(index: int, problem: Problem, chapter: int | None = None) -> str:
    """Con el capítulo, el problema sale resuelto."""
    items = ""
    for part, points in zip(problem.parts, _points(problem), strict=True):
        items += f"<li><p>{_MATHML.renderInline(part.question)} "
        items += f"<small>({points}&nbsp;puntos)</small></p>"
        if chapter is not None:
            solution = f"{part.steps}\n\n**Respuesta:** {result(part.answer)}"
            items += f'<div class="solution">{_MATHML.render(solution)}</div>'
        items += "</li>"
    origin = "" if chapter is None else f" <small>(capítulo {chapter})</small>"
    return (
        f"<section><h2>{index}. {problem.title}{origin}</h2>\n"
        f'{_MATHML.render(problem.statement)}<ol type="a">{items}</ol></section>\n'
    )


def _page(title: str, code: str, kind: str, body: str) -> str:
    # Que la puntuación no se quede sola en la línea siguiente a su fórmula.
    body = re.sub(
        r"<math(?:(?!</math>).)*</math>[.,:;?]", r"<span class=tight>\g<0></span>", body
    )
    return (
        '<!doctype html>\n<html lang="es"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}, versión {code}</title><style>{_STYLE}"
        f'@page {{ @bottom-left {{ content: "{title}, versión {code}" }} }}</style></head>\n'
        f'<body class="{kind}"><h1>{title} <small>versión {code}</small></h1>\n'
        f"<p>Modelos de lenguaje recurrentes bidireccionales</p>\n{body}</body></html>\n"
    )
