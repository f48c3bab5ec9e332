import re
from pathlib import Path

from birnn.course.grader.marks.grading import INCIDENTS

ROOT = Path(__file__).parents[2]


def test_git_ignores_what_the_commands_of_the_guide_read_and_write():
    guide = (ROOT / "book/docentes.md").read_text("utf-8")
    names = set(
        re.findall(
            r"(?: -[ow] | --sheet | --roster |course grade \w+ (?=\w+\.))([\w.-]+)", guide
        )
    )
    ignored = {line.strip("/") for line in (ROOT / ".gitignore").read_text("utf-8").split("\n")}
    assert {"notas", "entregas.zip", "hoja.csv", "curso.xlsx"} <= names <= ignored


def test_every_state_is_in_the_table_of_states():
    code = "".join(p.read_text("utf-8") for p in (ROOT / "birnn/course/grader").rglob("*.py"))
    states = {*re.findall(r'(?:problems|found)\["(.+?)"\] =', code), *INCIDENTS.values()}
    tables = (ROOT / "book/calificador.md").read_text("utf-8")
    assert len(states) > 15 and not {state for state in states if f"`{state}`" not in tables}
