"""El plan del semestre, en clases.md, se puede cumplir."""

import re
from pathlib import Path

BOOK = Path(__file__).parents[2] / "book"
PLAN = (BOOK / "clases.md").read_text("utf-8").partition("### Un semestre")[2]
WEEKS = re.findall(r"^\| (\d+) \|(.*\|.*)\|(.*)\|$", PLAN.partition("\n## ")[0], re.M)


def test_a_week_teaches_one_chapter_at_most():
    assert [int(week) for week, _, _ in WEEKS] == list(range(1, 16))
    for week, sessions, _ in WEEKS:
        assert len(re.findall("capítulo|optativo", sessions)) <= 1, week


def test_an_assignment_is_due_after_the_week_of_its_chapter():
    guide = (BOOK / "docentes.md").read_text("utf-8")
    needs = dict(re.findall(r"^\| `(\w+)` \| (\d+) \|", guide, re.M))
    taught = {}
    due = {}
    for week, sessions, handed_in in WEEKS:
        taught |= dict.fromkeys(re.findall(r"capítulo (\d+)", sessions), int(week))
        due |= dict.fromkeys(re.findall(r"`(\w+)`", handed_in), int(week))
    assert "proyecto" in due
    for name, week in due.items():
        assert taught[needs[name]] < week, name
