"""Lo que una entrega puede ver del equipo del docente. Quien lo impone es `launcher.py`."""

import json
import os
import site
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from ctypes.util import find_library
from pathlib import Path

import birnn

PACKAGE = Path(birnn.__file__).resolve().parent
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/usr/share/fonts"),
    *("/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)
_MACOS = (
    *("/System/Library", "/System/Volumes/Preboot/Cryptexes", "/private/var/db/dyld"),
    *("/opt/homebrew/Cellar", "/opt/homebrew/opt", "/usr/local/Cellar", "/usr/local/opt"),
)
_INHERITED = ("LANG", "LC_ALL", "LD_LIBRARY_PATH", "SYSTEMROOT")
_THREADS = ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "VECLIB_MAXIMUM")
_PRIVATE = ("HOME", "USERPROFILE", "IPYTHONDIR", "MPLCONFIGDIR", "TMPDIR", "TEMP", "TMP")
_FIXED = {
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # Un `%pip install` olvidado no debe cambiar el entorno de los demás.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
}


def obstacle() -> str:
    """Por qué este equipo no puede aislar una entrega; nada, si puede."""
    if sys.platform not in ("linux", "darwin"):
        return "solo se puede en Linux y en macOS"
    try:
        import nono_py

        if sys.platform == "linux":
            if not find_library("seccomp"):
                return "falta libseccomp, que suele venir en el paquete libseccomp2"
            import pyseccomp  # noqa: F401
    except ImportError as error:
        return f'falta {error.name}, que se instala con pip install ".[course]"'
    if not nono_py.is_supported():
        return "el sistema no tiene activo Landlock ni Seatbelt"
    if sys.platform == "linux" and not nono_py.detect_abi().has_truncate:
        return "un Linux anterior al 6.2 no puede impedir que vacíen un archivo"
    return ""


def require(private: Iterable[Path]) -> None:
    """Se niega a seguir si las entregas no quedarían aisladas, o verían algo de `private`."""
    if cause := obstacle():
        raise OSError(
            f"Este equipo no puede aislar las entregas: {cause}. En Windows, califica dentro "
            "de WSL 2, puesto al día. Con --no-sandbox se ejecutan con tus permisos, tus "
            "archivos y tu red: úsalo solo en una cuenta o en un equipo desechables."
        )
    for path in (*private, Path(tempfile.gettempdir())):
        for visible in readable():
            if path.resolve().is_relative_to(visible.resolve()):
                raise ValueError(
                    f"«{path}» está dentro de «{visible}», que las entregas pueden leer. "
                    "Usa una carpeta de fuera."
                )


def readable() -> list[Path]:
    """Python, sus bibliotecas y este paquete, sin el repositorio que puede rodearlos."""
    paths = [*_SYSTEM, sysconfig.get_path("stdlib"), *site.getsitepackages()]
    if site.ENABLE_USER_SITE:
        paths.append(site.getusersitepackages())
    for prefix in (sys.prefix, sys.base_prefix):
        paths += [f"{prefix}/{name}" for name in ("bin", "lib", "lib64", "pyvenv.cfg")]
    if sys.platform == "darwin":
        paths += [*_MACOS, f"{sys.base_prefix}/Python", f"{sys.base_prefix}/Resources"]
    found = [PACKAGE, Path(sys.executable), *map(Path, dict.fromkeys(paths))]
    return [path for path in found if path.exists()]


def confined(command: list[str], folder: Path) -> list[str]:
    """La orden que ejecuta `command` sin red y sin escribir más que en `folder`."""
    rules = json.dumps({"read": list(map(str, readable())), "write": str(folder)})
    return [sys.executable, "-P", str(Path(__file__).with_name("launcher.py")), rules, *command]


def environment(folder: Path, sandbox: bool) -> dict[str, str]:
    """Las variables de quien trabaja en `folder`. De las del docente, solo las necesarias."""
    variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    variables |= {f"{library}_THREADS": "1" for library in _THREADS}
    variables |= dict.fromkeys(_PRIVATE, str(folder)) | _FIXED
    variables["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    variables["PYTHONUSERBASE"] = site.getuserbase()
    variables["PYTHONPATH"] = str(_import_root(folder) if sandbox else PACKAGE.parent)
    return variables


def _import_root(folder: Path) -> Path:
    """Una carpeta con solo un enlace al paquete: para importarlo, Python tiene que listarla."""
    root = folder / "paquete"
    root.mkdir()
    (root / PACKAGE.name).symlink_to(PACKAGE)
    return root
