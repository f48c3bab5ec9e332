"""De la fuente de una clase, en Markdown, a sus diapositivas. La sintaxis está en clases.md."""

import re
import unicodedata
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from string import ascii_lowercase

from latex2mathml.converter import convert
from slide_material import Book

from birnn.course.exams.markup import MATHJAX, markdown
from birnn.course.exams.quizzes import Question

# La ventana del orador no carga MathJax: sus fórmulas las compone el navegador.
NOTES = markdown(lambda tex, block: convert(tex, display="block" if block else "inline"))
MEASURED = re.compile(r"\[\[(-?\d[\d. ]*)\]\]")  # una cifra tomada del capítulo
QUESTION = "Pregunta: "
# Una fórmula con el signo que la sigue, que no debe caer solo en la línea siguiente.
PUNCTUATED = re.compile(r'<span class="math inline">[^<]*</span>[.,:;?)»]+')


@dataclass(eq=False)
class Slide:
    title: str
    part: str
    steps: list[str] = field(default_factory=lambda: [""])  # Markdown, entre pausa y pausa
    notes: str = ""
    figure: str = ""  # su etiqueta
    figure_step: int = 0  # cuántas pausas la preceden

    @property
    def asks(self) -> bool:
        return self.title.startswith(QUESTION)


class Deck:
    """Una clase. Un error en la fuente es un ValueError con su archivo y su línea."""

    def __init__(self, path: Path, book: Book) -> None:
        self.name = path.stem
        self.book = book
        chapters = [c for name, c in book.chapters.items() if name[:3] == path.name[:3]]
        if not chapters:
            raise ValueError(
                f"{path.name}: el nombre debe empezar como el de su capítulo, NN-."
            )
        self.chapter = chapters[0]
        self.parts: list[tuple[str, int]] = []  # con sus minutos
        self.slides = [Slide(self.chapter.title, "")]  # la portada
        self._tables: list[str] = []
        self._in_notes = False
        try:
            text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            raise ValueError(f"{path.name} no está en UTF-8: guárdalo así.") from None
        fenced = False
        for number, line in enumerate(text.split("\n"), start=1):
            if line.startswith("```"):
                fenced = not fenced
            if not fenced:
                line = MEASURED.sub(r"\1", line)
            try:
                if fenced or not self._command(" ".join(line.split())):
                    self._add(line)
            except ValueError as error:
                raise ValueError(f"{path.name}, línea {number}: {error}") from None

    def _add(self, text: str) -> None:
        slide = self.slides[-1]
        if self._in_notes:
            slide.notes += text + "\n"
        else:
            slide.steps[-1] += text + "\n"

    def _command(self, line: str) -> bool:
        """Obedece la línea, si es una orden."""
        slide = self.slides[-1]
        if part := re.fullmatch(r"# (.+?) ?\((\d+) ?min\.?\)", line):
            self.parts.append((part[1], int(part[2])))
        elif line.startswith("# "):
            raise ValueError("una parte lleva sus minutos, así: # Título (15 min).")
        elif line.startswith("## "):
            self.slides.append(Slide(line[3:], self.parts[-1][0] if self.parts else ""))
            self._in_notes = False
        elif line in (". . .", "...", "…") and not self._in_notes:
            slide.steps.append("")
        elif line.lower().startswith("notas:"):
            self._in_notes = True
            self._add(line[len("notas:") :].strip())
        elif order := re.fullmatch(r"\{\{ ?(.*?) ?\}\}", line):
            self._borrow(slide, order[1])
        elif re.search(r"\{\{ ?(fig-|eq-|tabla|pregunta)", line):
            raise ValueError("lo que se toma del libro va solo en su línea, entre {{ y }}.")
        else:
            return False
        return True

    def _borrow(self, slide: Slide, order: str) -> None:
        kind, _, words = order.partition(":")
        if self._in_notes:
            raise ValueError("lo que se toma del libro va antes de las notas.")
        if order.startswith("fig-"):
            if slide.figure:
                raise ValueError("solo cabe una figura por diapositiva.")
            if slide is self.slides[0]:
                raise ValueError("la portada no admite figuras.")
            self.book.figure(order)  # falla si no existe
            slide.figure = order
            slide.figure_step = len(slide.steps) - 1
        elif order.startswith("eq-"):
            self._add(f"\n$$\n{self.book.equation(order)}\n$$\n")
        elif kind == "tabla":
            self._add(f"\n{{{{{len(self._tables)}}}}}\n")  # su sitio, hasta tener el HTML
            self._tables.append(self.chapter.table(words))
        elif kind == "pregunta":
            self._ask(slide, self.chapter.question(words))
        else:
            raise ValueError(f"«{order}» no empieza por fig-, eq-, tabla: ni pregunta:.")

    def _ask(self, slide: Slide, question: Question) -> None:
        """La respuesta va tras una pausa; por qué fallan las otras opciones, en las notas."""
        self._add(f"\n{question.text}\n")
        self._add("".join(f"1. {option.text}\n" for option in question.options))
        for letter, option in zip(ascii_lowercase, question.options, strict=False):
            if option.right:
                slide.steps.append(f"> **Es la {letter}.** {option.why}\n\n")
            else:
                slide.notes += f"Si eligen la {letter}: {option.why}\n\n"

    def html(self) -> str:
        cover, *rest = self.slides
        start = 0
        plan = ""
        for title, minutes in self.parts:
            plan += (
                f"<li>{MATHJAX.renderInline(title)}<span>{start}–{start + minutes}</span></li>"
            )
            start += minutes
        number = int(self.name[:2])
        heading = f'<p class="kind">{f"Capítulo {number}" if number else "Preparación"}</p>'
        heading += f"<h1>{MATHJAX.renderInline(cover.title)}</h1>"
        body = f'<div class="text">{self._text(cover)}</div><ol class="plan">{plan}</ol>'
        return self._section(cover, "cover", heading, body) + "".join(map(self._slide, rest))

    def _slide(self, slide: Slide) -> str:
        heading = f"<h2>{MATHJAX.renderInline(slide.title.removeprefix(QUESTION))}</h2>"
        text = self._text(slide)
        body = f'<div class="text">{text}</div>' if text else ""
        kind = "question" if slide.asks else "plain"
        if slide.figure:
            body = self._figure(slide) + body
            if self.book.figure(slide.figure).tall:
                kind += " tall"
        return self._section(slide, kind, heading, body)

    def _figure(self, slide: Slide) -> str:
        """Va fuera del texto, así que `data-step` le dice a guion.js tras qué pausa aparece."""
        figure = self.book.figure(slide.figure)
        caption_step = slide.figure_step
        if slide.asks:  # el pie daría la respuesta
            caption_step = len(slide.steps) - 1
        return (
            f'<figure data-step="{slide.figure_step}">'
            f'<img src="figuras/{slide.figure}.png" alt="{escape(figure.alt)}">'
            f'<figcaption data-step="{caption_step}">{MATHJAX.renderInline(figure.caption)}'
            "</figcaption></figure>"
        )

    def _text(self, slide: Slide) -> str:
        first, *later = (MATHJAX.render(step).replace(" %", "&nbsp;%") for step in slide.steps)
        html = first + "".join(f'<div class="fragment">{step}</div>' for step in later)
        html = PUNCTUATED.sub(r'<span class="tight">\g<0></span>', html)
        return re.sub(r"<p>\{\{(\d+)\}\}</p>", lambda found: self._tables[int(found[1])], html)

    def _section(self, slide: Slide, kind: str, heading: str, body: str) -> str:
        place = MATHJAX.renderInline(" · ".join(filter(None, [self.chapter.title, slide.part])))
        return (
            f'<section class="{kind}"><div class="sheet"><header>{heading}</header>'
            f'<div class="body">{body}</div>'
            f"<footer><b>{self.slides.index(slide) + 1}</b>{place}</footer></div>"
            f'<aside class="notes">{NOTES.render(slide.notes)}</aside></section>\n'
        )
