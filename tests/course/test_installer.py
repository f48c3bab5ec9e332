"""La celda de instalación, ejecutada con pip de verdad en un entorno sin birnn."""

import os
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import distribution

import pytest

import birnn
from birnn.course import installer
from birnn.course.installer import install_cell


def wheel(folder, version):
    folder.mkdir(exist_ok=True)
    path, info = folder / f"birnn-{version}-py3-none-any.whl", f"birnn-{version}.dist-info"
    attribute = "unnamed" if version == "1.0.0" else "__version__"  # como en la 1.0.0 de verdad
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "birnn/__init__.py", f'{attribute} = "{version}"\nversion = {attribute}'
        )
        metadata = f"Metadata-Version: 2.1\nName: birnn\nVersion: {version}\n"
        archive.writestr(f"{info}/METADATA", metadata)
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/RECORD", "")
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mis cuadernos").mkdir()
    return tmp_path / "mis cuadernos"


@pytest.fixture
def run(tmp_path, folder, monkeypatch):
    monkeypatch.setattr(installer, "__version__", "1.5.0")
    venv.create(tmp_path / "entorno", symlinks=True)
    (packages,) = tmp_path.glob("entorno/lib/*/site-packages")
    (packages / "pip").symlink_to(distribution("pip").locate_file("pip"))

    def run(url=None, before=""):
        code = before + install_cell(url) + "\nimport birnn\nprint(birnn.version)"
        return subprocess.run(
            [tmp_path / "entorno/bin/python", "-c", code],
            cwd=folder,
            env=os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": ""},
            capture_output=True,
            text=True,
        )

    return run


def test_it_installs_the_newest_wheel_beside_it_and_only_once(run, folder):
    wheel(folder, "1.9.0"), wheel(folder, "1.10.0")
    (folder / "birnn").mkdir()  # una carpeta con ese nombre no es el paquete
    assert run().stdout.endswith("Listo.\n1.10.0\n")
    wheel(folder, "2.0.0")
    assert run().stdout == "1.10.0\n"


def test_the_address_comes_first(run, folder, tmp_path):
    wheel(folder, "3.0.0")
    assert run(wheel(tmp_path / "sitio", "2.0.0").as_uri()).stdout.endswith("\n2.0.0\n")


def test_an_address_that_fails_is_explained_unless_a_wheel_is_at_hand(run, folder, tmp_path):
    url = (tmp_path / "o'$falta" / "birnn-2.0.0-py3-none-any.whl").as_uri()
    assert "RuntimeError: pip no pudo instalar birnn" in run(url).stderr
    wheel(folder, "1.5.0")
    assert run(url).stdout.endswith("\n1.5.0\n")


def test_an_old_package_is_upgraded_even_if_the_kernel_imported_it(run, folder, monkeypatch):
    with monkeypatch.context() as then:
        then.setattr(installer, "__version__", "1.0.0")
        wheel(folder, "1.0.0")
        assert run().stdout.endswith("\n1.0.0\n")
    assert "Falta birnn 1.5.0 o posterior" in run().stderr
    wheel(folder, "1.5.0")
    assert run(before="import birnn\n").stdout.endswith("Listo.\n1.5.0\n")


def test_an_old_copy_that_hides_the_new_one_is_named(run, folder):
    (folder / "birnn.py").write_text("version = 'vieja'")
    wheel(folder, "1.5.0")
    result = run()
    assert result.returncode and f"{folder / 'birnn.py'}" in result.stdout


def test_the_cell_accepts_this_package(capsys):
    exec(install_cell(), {})
    assert capsys.readouterr().out == "" and sys.modules["birnn"] is birnn


def test_with_no_wheel_it_says_what_to_do_and_never_calls_pip(run, folder):
    wheel(folder, "1.5.0").rename(folder / "birnn-1.5.0-py3-none-any (1).whl")
    result = run()
    assert result.stdout == ""
    assert f"sin cambiarle el nombre, en {folder}" in result.stderr
