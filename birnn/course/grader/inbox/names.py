"""Los nombres de personas y de archivos, tal como los escriben plataformas y estudiantes."""

import re
import unicodedata

DRAFT = {"borrador", "draft", "viejo", "vieja", "old", "antiguo", "backup", "respaldo", "sucio"}
FINAL = {"final", "definitivo", "definitiva", "corregido", "corregida", "ultimo", "ultima"}
TASK = {"tarea", "tareas", "practica", "entrega", "actividad", "assignment", "homework"}
_FILLER = (
    "entregas tardia tardias copia copy of de la mi v version untitled sin titulo submissions "
    "descargas downloads grupo foto fotos imagen respuesta respuestas ejercicio pregunta p"
)


def fold(name: str) -> str:
    """Un nombre sin acentos, mayúsculas ni el «(1)» que añade el navegador."""
    plain = unicodedata.normalize("NFD", re.sub(r"\s*\(\d\d?\)$", "", name).casefold())
    return " ".join("".join(c for c in plain if not unicodedata.combining(c)).split())


def words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", fold(name))


def is_generic(name: str, assignment: str) -> bool:
    """¿Es un nombre como «tarea (1)», que no dice de quién es?"""
    found = {word for word in words(name) if not word.isdigit()}
    common = DRAFT | FINAL | TASK | set(words(f"{_FILLER} {assignment}"))
    return bool(found) and found <= common and not re.search(r"\d{3}", name)


def is_anonymous(name: str) -> bool:
    return fold(name) in ("participant", "participante", "anon")


def same_person(a: str, b: str) -> bool:
    """«Ana Ruiz Paz» es «Ruiz Paz, Ana» y «ruizpazana», pero no «Ana Paz Ruiz»."""
    for first, second in ((words(a), words(b)), (words(b), words(a))):
        turns = [first[i:] + first[:i] for i in range(len(first))]
        joined = "".join(second)
        if any(turn == second or "".join(turn) == joined and _glued(a, b) for turn in turns):
            return True
    return fold(a) == fold(b)


def overlap(a: str, b: str) -> bool:
    """¿Están todas las palabras de un nombre en el otro, como si faltara un apellido?"""
    shorter, longer = sorted((set(words(a)), set(words(b))), key=len)
    return bool(shorter) and shorter <= longer


def _glued(*names: str) -> bool:
    return any(" " not in name.strip() for name in names)
