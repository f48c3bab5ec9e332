"""Las páginas: los comentarios de cada estudiante, las respuestas por puntuar y las copias."""

import re
from functools import lru_cache
from html import escape

from birnn.course.grader.assignments.catalog import Assignment
from birnn.course.grader.assignments.notebooks import Cell, titles
from birnn.course.grader.marks import copies, markup
from birnn.course.grader.marks.manual import FILE
from birnn.course.grader.marks.records import DEDUCTION, REVIEW, Record
from birnn.course.grader.marks.results import Result
from birnn.course.grader.marks.spreadsheets import number
from birnn.course.grader.running.execution import Outcome

FOLDER = "comentarios"
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.55 system-ui, sans-serif; max-width: 54rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: break-word }
code, h1 { overflow-wrap: anywhere }
h1 { font-size: 1.6rem; line-height: 1.2 }
pre { background: #8882; padding: .6rem; white-space: pre-wrap; font-size: .85rem }
pre.salida { background: none; border-left: 3px solid #8886 }
img { max-width: 100%; background: white }
math { font-size: 1.15em }
.formula { display: inline-block; max-width: 100%; overflow: auto hidden;
  vertical-align: middle; padding: .15rem 0 }
.formula:has([display=block]) { display: block; padding: .5rem 0 }
table { border-collapse: collapse; display: block; overflow-x: auto }
td, th { border-bottom: 1px solid #8886; padding: .3rem .6rem; text-align: left;
  vertical-align: top }
.cifra { white-space: nowrap; text-align: right }
.par { display: grid; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)); gap: 1rem }
.par > * { min-width: 0 }
.bien, .mal, .respuesta { border-left: 4px solid #888; padding: .3rem .8rem; margin: .6rem 0 }
.bien { border-color: #0072b2; background: #0072b218 }
.mal { border-color: #d55e00; background: #d55e0018 }
"""


def feedback(result: Result) -> bytes:
    """Lleva las pistas de las pruebas ocultas, pero no su código ni las soluciones."""
    record = result.record
    names = titles(result.record.cells)
    body = [f"<p><strong>{escape(result.summary)}</strong></p>"]
    body += [f'<p class="mal">{_hint(notice)}</p>' for notice in record.problems.values()]
    pairs = list(zip(record.cells, record.outcomes, strict=True))
    scores = {c.id: _score(c, outcome, result) for c, outcome in pairs if c.points}
    anchors = {name: f"apartado-{i}" for i, name in enumerate(scores, 1)}
    rows = [
        (f'<a href="#{anchors[name]}">{_hint(names[name])}</a>', *scores[name])
        for name in scores
    ]
    if review := result.marks.get(REVIEW):
        score = "pendiente" if review.points is None else f"+{number(review.points)}"
        rows.append(("Revisión de las pruebas fallidas", score, _hint(review.comment)))
    if deduction := result.marks.get(DEDUCTION):
        score = "pendiente" if deduction.points is None else f"−{number(deduction.points)}"
        rows.append(("Descuento por usar lo prohibido", score, _hint(deduction.comment)))
    if pairs:
        body.append('<table><tr><th>Apartado</th><th class="cifra">Puntos</th></tr>')
        body += [
            f'<tr><td>{title}<br>{comment}</td><td class="cifra">{score}</td></tr>'
            for title, score, comment in rows
        ]
        body.append("</table><h2>Tu cuaderno</h2>")
    for cell, outcome in pairs:
        if cell.role != "test" and not cell.source.rstrip().endswith("\ninstall_birnn()"):
            body.append(_cell(cell, outcome))
        if cell.id in scores:
            score, comment = scores[cell.id]
            style = {"✓": "bien", "✗": "mal"}.get(score[0], "respuesta")
            title = f"<b>{_hint(names[cell.id])}. {score}.</b>"
            body.append(f'<p class="{style}" id="{anchors[cell.id]}">{title} {comment}</p>')
    if record.attached:
        listed = ", ".join(f"«{cell.source}»" for cell in record.attached)
        body.append(f"<p>También entregaste {escape(listed)}.</p>")
    return _page(f"{record.assignment}: {record.name}", body)


def answers(editions: list[Assignment], results: list[Result]) -> bytes:
    """Para el docente: cada pregunta, con sus criterios y lo que respondió cada estudiante."""
    body = [
        '<p class="mal">Esta página lleva las soluciones: no la repartas. '
        f"Escribe los puntos en <code>{FILE}</code> y repite la orden.</p>"
    ]
    known = {edition.digest: edition for edition in editions}
    for edition in editions:
        own = [r for r in results if known.get(r.record.source, editions[0]) is edition]
        for i, model in enumerate(edition.solved):
            answered = [result for result in own if model.id in result.record.written]
            if answered:
                body += _question(edition, i) + [_answer(r, model.id) for r in answered]
    if doubtful := [result for result in results if REVIEW in result.marks]:
        body.append(f"<h2>{REVIEW}: puntos automáticos que quizá se perdieron sin culpa</h2>")
        for result in doubtful:
            reasons = "".join(f"<p>{_hint(doubt)}</p>" for doubt in result.record.doubts)
            body.append(_box(result, REVIEW, reasons))
    if flagged := [result for result in results if DEDUCTION in result.marks]:
        body.append(f"<h2>{DEDUCTION}: puntos automáticos ganados con lo prohibido</h2>")
        for result in flagged:
            reason = _hint(result.problems["usa lo prohibido"])
            body.append(_box(result, DEDUCTION, f"<p>{reason}</p>"))
    return _page(f"{editions[0].name}: respuestas escritas", body)


def leads(assignment: Assignment, found: list[copies.Lead]) -> bytes:
    body = [
        '<p class="mal">Un parecido es un motivo para preguntar, no una prueba: no cambia '
        "ninguna nota ni lo ve el estudiante. Dos soluciones cortas y correctas pueden "
        "coincidir. Esta página lleva las soluciones: no la repartas.</p>"
    ]
    shown = set()
    for lead in found:
        record = lead.student
        names = titles(lead.student.cells)
        if (lead.other, record.label) in shown:
            continue
        shown.add((record.label, lead.other))
        body.append(f"<h2>{_link(record)} y {escape(lead.other)}</h2>")
        for name, pair in lead.parts.items():
            sides = (
                f"<div><b>{escape(who)}</b>{markup.preformatted(answer.text)}</div>"
                for who, answer in zip((record.label, lead.other), pair, strict=True)
            )
            title = f"{_hint(names.get(name, name))} ({100 * copies.likeness(*pair):.0f} %)"
            body.append(f'<h3>{title}</h3><div class="par">{"".join(sides)}</div>')
    if not found:
        body.append("<p>No hay parecidos que señalar.</p>")
    return _page(f"{assignment.name}: entregas parecidas", body)


def _question(assignment: Assignment, i: int) -> list[str]:
    model = assignment.solved[i]
    above = assignment.blank[i - 1]
    text = re.sub(r"(?m)^.*BEGIN MARK SCHEME.*$", "\n---\n", model.source)
    text = re.sub(r"(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*$", "", text)
    guide = _cell(Cell("", model.code, text, images=model.images), Outcome())
    return [
        f"<h2>{escape(model.id)} ({number(model.points)} puntos)</h2>",
        _cell(above, Outcome()) if i and above.role == "locked" else "",
        f'<div class="bien"><b>Respuesta modelo y criterios</b>{guide}</div>',
    ]


def _answer(result: Result, question: str) -> str:
    record = result.record
    cells = "".join(_cell(cell, Outcome()) for cell in record.written[question])
    more = "".join(
        [*(_cell(c, Outcome()) for c in record.strays), *map(_file, record.attached)]
    )
    if more:
        summary = "<summary>Lo demás que escribió o entregó</summary>"
        more = f"<details{'' if cells else ' open'}>{summary}{more}</details>"
    return _box(result, question, (cells or "<p><i>En blanco.</i></p>") + more)


def _box(result: Result, question: str, content: str) -> str:
    points = result.marks[question].points
    state = "por puntuar" if points is None else f"{number(points)} puntos"
    return f'<div class="respuesta"><b>{_link(result.record)}</b> ({state}){content}</div>'


def _link(record: Record) -> str:
    return f'<a href="{FOLDER}/{record.stem}.html">{escape(record.label)}</a>'


def _file(cell: Cell) -> str:
    name = escape(cell.source)
    title = f'<a href="{escape(cell.id)}">{name}</a>' if cell.id else name
    pictures = "".join(map(markup.image, cell.images.values()))
    return f"<p>{title}</p>{pictures}{markup.preformatted(cell.saved)}"


def _score(cell: Cell, outcome: Outcome, result: Result) -> tuple[str, str]:
    maximum = number(cell.points)
    if cell.role == "test":
        score = f"✗ 0 de {maximum}" if outcome.error else f"✓ {maximum} de {maximum}"
        return score, _hint(outcome.error)
    mark = result.marks[cell.id]
    if mark.points is None:
        return f"? de {maximum}", _hint(mark.comment or "Por puntuar.")
    reason = "" if result.record.written[cell.id] or mark.points else "Sin responder."
    return f"{number(mark.points)} de {maximum}", _hint(mark.comment or reason)


def _hint(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)).replace("\n", "<br>")


def _cell(cell: Cell, outcome: Outcome) -> str:
    """Muestra las salidas que el estudiante tenía delante o, si las borró, las de ahora."""
    if not cell.code:
        return _markdown(cell.source, tuple(cell.images.items()))
    error = f'<p class="mal">{_hint(outcome.error)}</p>' if outcome.error else ""
    output = markup.preformatted(cell.saved or outcome.output, "salida")
    figures = "".join(map(markup.image, cell.images.values()))
    return markup.preformatted(cell.source) + output + figures + error


@lru_cache(256)  # los enunciados son los mismos para todos
def _markdown(text: str, images: tuple[tuple[str, str], ...]) -> str:
    return markup.markdown(text, dict(images))


def _page(title: str, body: list[str]) -> bytes:
    head = (
        '<!doctype html><html lang="es"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>"
        f"<body><h1>{escape(title)}</h1>"
    )
    return "\n".join([head, *body, "</body></html>\n"]).encode(errors="replace")
