"""Subtítulos SubRip (.srt) y WebVTT (.vtt): lo que se dice, sin los tiempos."""

import html
import re
from itertools import groupby

SUBTITLE_SUFFIXES = (".srt", ".vtt")

_TIME = r"\d[\d:]*:\d\d(?:[.,]\d+)?"
_TIMING = re.compile(rf"^[ \t]*{_TIME} *--> *{_TIME}.*", re.MULTILINE)
_NEXT_NUMBER = re.compile(r"\n\d+ *\n\Z")
_MARKUP = re.compile(r"</?\w[^<>\n]*>|\{\\[^{}\n]*\}")  # <i>, <v Ana>, {\an8}
_ENDED = re.compile(r"[.?!…♪\])][\"»”]?$")
_SPEAKER = tuple("-–—♪[")


def spoken_text(subtitles: str) -> str:
    """El texto de los subtítulos. Una oración repartida entre varios queda en una línea."""
    lines: list[str] = []
    cues = _TIMING.split(subtitles)[1:]
    for number, cue in enumerate(cues, start=1):
        if number < len(cues):
            cue = _NEXT_NUMBER.sub("", cue)
        said = cue.partition("\n\n")[0]  # lo demás son notas, o el nombre del siguiente
        lines += filter(None, map(str.strip, html.unescape(_MARKUP.sub("", said)).split("\n")))
    if re.search(f"<{_TIME}>", subtitles):  # los automáticos repiten cada línea al subirla
        lines = [line for line, _ in groupby(lines)]
    pieces = []
    for before, line in zip(["", *lines], lines, strict=False):
        apart = line.startswith(_SPEAKER) or (_ENDED.search(before) and not line[0].islower())
        pieces += ["\n" if apart else " ", line]
    return "".join(pieces).strip()
