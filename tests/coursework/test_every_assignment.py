"""Lo que deben cumplir todas las tareas."""

import re

EXAMPLE = re.compile(r"✗ .+\n  Entrada: `\w+\(.*\n  Se esperaba: .+\n  Llegó: .+\n")


def checks(result):
    return [text for key, text in result.printed.items() if key.endswith("-comprobacion")]


def test_the_solution_gets_every_point(solution, name):
    solved = solution(name)
    assert solved.points == solved.maximum == (30 if name == "proyecto" else 70)
    assert {text[0] for text in checks(solved)} == {"✓"} and "✗" not in solved.output


def test_the_blank_copy_runs_to_the_end_and_gets_nothing(grade, name):
    blank = grade(name, blank=True)
    assert blank.points == 0 and "✗" not in blank.output
    assert {text.partition(".")[0] for text in checks(blank)} == {"Pendiente"}


def test_a_mistake_loses_its_points_and_gets_its_hint_with_an_example(grade, mistake):
    result = grade(mistake.assignment, {mistake.exercise: mistake.change})
    assert set(result.lost) == mistake.lost
    assert result.points == result.maximum - mistake.points
    verdict = result.printed[f"{mistake.exercise}-comprobacion"]
    assert mistake.hint in verdict.splitlines()[0]
    assert EXAMPLE.fullmatch(verdict) and len(verdict) < 900
    assert all("Entrada: " in hint and "Llegó: " in hint for hint in result.lost.values())
