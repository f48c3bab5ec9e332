import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from birnn.course.grader.inbox import archives, submissions

MOODLE = "Ana Núñez_71_assignsubmission_file"
LAYOUTS = [
    ([f"{MOODLE}_/mini.ipynb", f"__MACOSX/{MOODLE}_/._mini.ipynb"], ["Ana Núñez (71)"]),
    (
        [f"{MOODLE}/mini.ipynb", "Ana Núñez_71_assignsubmission_onlinetext/t.html"],
        ["Ana Núñez (71)"],
    ),
    (
        [f"{MOODLE}_x.ipynb", "Ana Núñez_72_assignsubmission_file_x.ipynb"],
        ["Ana Núñez (71)", "Ana Núñez (72)"],
    ),
    (
        [f"A/{MOODLE}/x.ipynb", "B/Eva_8_assignsubmission_file/x.pdf"],
        ["Ana Núñez (71)", "Eva (8)"],
    ),
    (
        ["ruizana_LATE_12_34567_mini.ipynb", "pazeva_13_34568_mini-1.ipynb"],
        ["pazeva (13)", "ruizana (12)"],
    ),
    (
        [
            "T1_aruiz_attempt_2025-03-01-10-20-30_mini.ipynb",
            "T1_aruiz_attempt_2025-03-01-10-20-30.txt",
        ],
        ["aruiz"],
    ),
    (
        ["grupo/ana/mini.ipynb", "grupo/eva/sub/tarea (1).ipynb", "grupo/.DS_Store"],
        ["ana", "eva"],
    ),
    (["J. Paz.ipynb", "J. Paz.pdf", "eva.docx", "leo.ipynb.txt"], ["J. Paz", "eva", "leo"]),
    (["tardías/ana/mi trabajo.ipynb"], ["ana"]),
    (["entregas/ana.ipynb"], ["ana"]),
    (["mini_1_2025_a.ipynb", "mini_1_2025_b.ipynb"], ["mini_1_2025_a", "mini_1_2025_b"]),
    (["Nu\u0301n\u0303ez/mini.ipynb", "eva/"], ["Núñez", "eva"]),
    (
        [f"T_1_{u}_ficticio_attempt_2026-03-02-10-00-00_mini.ipynb" for u in ("uno", "dos")],
        ["dos_ficticio", "uno_ficticio"],
    ),
    (
        ["equipo1_501_90001_mini.ipynb", "equipo_2_LATE_502_90002_mini.ipynb"],
        ["equipo1 (501)", "equipo_2 (502)"],
    ),
    (
        ["anon_Ab3xZ_90001_mini.ipynb", "LATE_anon_Cd4yW_90002_mini.ipynb"],
        ["anon (Ab3xZ)", "anon (Cd4yW)"],
    ),
    (["ruizana_501_text.html", "pazeva_502_link.html"], ["pazeva (502)", "ruizana (501)"]),
    (
        [f"{g}_assignsubmission_file/a.ipynb" for g in ("Grupo 1_9", "Grupo predeterminado")],
        ["Grupo 1 (9)", "Grupo predeterminado"],
    ),
]


def keys(path):
    with ExitStack() as stack:
        return sorted(found.key for found in submissions.find(Path(path), "mini", stack))


@pytest.mark.parametrize(("names", "expected"), LAYOUTS)
def test_zip_and_its_folder_name_the_same_students(tmp_path, zipped, names, expected):
    (tmp_path / "a.zip").write_bytes(zipped(dict.fromkeys(names, b"")))
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path / "a")
    assert keys(tmp_path / "a.zip") == keys(tmp_path / "a") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_zip_names_without_the_unicode_flag(tmp_path, zipped, encoding):
    raw = "Ángel Muñoz".encode(encoding)
    data = zipped({"X" * len(raw) + "\\mini.ipynb": b""}).replace(b"X" * len(raw), raw)
    (tmp_path / "a.zip").write_bytes(data)
    assert keys(tmp_path / "a.zip") == ["Ángel Muñoz"]


def test_folder_holding_only_the_platforms_zip(tmp_path, zipped):
    (tmp_path / "curso.zip").write_bytes(zipped({"ana/a.ipynb": b"", "eva/a.ipynb": b""}))
    assert keys(tmp_path) == ["ana", "eva"]


def test_zip_cannot_write_outside(teacher, notebook, tmp_path):
    target = tmp_path / "fuera.txt"
    rows = teacher.grade(
        {"../../ana/mini.ipynb": notebook(), f"ana/{'../' * 20}{target}": b"x", "/eva/a": b""}
    )
    assert {name: row["puntos"] for name, row in rows.items()} == {"ana": "7", "eva": ""}
    assert {p.name for p in tmp_path.iterdir()} == {"coursework", "entregas.zip", "notas"}


def test_size_limits(teacher, notebook, zipped, in_process, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_BYTES", 10**5)
    monkeypatch.setattr(archives, "MAX_BYTES", 10**6)
    bomb = zipped({"a.zip": zipped({"mini.ipynb": bytes(2 * 10**5)})})
    rows = teacher.grade({"ana/a.zip": bomb, "eva/a.zip": zipped({"t/mini.ipynb": notebook()})})
    assert [row["estado"] for row in rows.values()] == ["demasiado grande", "ok"]
    Path("grande.zip").write_bytes(zipped({"a.ipynb": bytes(10**6 + 1)}))
    assert "pasa, descomprimido, de 1 MB" in teacher.run(
        "grade mini grande.zip -o otra", code=1
    )
    assert not Path("otra").exists()


@given(st.integers(0, 10**6), st.integers(0, 255))
def test_any_damage_to_a_students_zip_is_reported_or_harmless(zipped, position, value):
    data = bytearray(zipped({"mini.ipynb": b"contenido " * 9}))
    data[position % len(data)] = value
    file = archives.File(("a.zip",), len(data), lambda: bytes(data))
    try:
        contents, failures = submissions.Submission("ana", files=[file]).read()
    except submissions.TooLarge:
        return
    assert failures or list(contents.values()) in ([], [b"contenido " * 9])


def test_bad_paths_are_explained(teacher):
    Path("vacía").mkdir()
    Path("roto.zip").write_bytes(b"PK")
    Path("coursework/a.ipynb").touch()
    for arguments, cause in {
        "nada -o notas": "no existe",
        "vacía -o notas": "ninguna entrega",
        "roto.zip -o notas": "no es un zip",
        ". -o notas": "dentro de las entregas",
        "coursework/a.ipynb -o roto.zip": "es un archivo",
    }.items():
        assert cause in teacher.run(f"grade mini {arguments}", code=1)
