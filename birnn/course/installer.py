"""La celda que instala o actualiza birnn: la primera de los capítulos y de las tareas."""

from string import Template

from birnn import __version__

# Nunca pide «birnn» a PyPI: lo que hubiera allí con ese nombre no sería este proyecto.
CELL = Template("""\
# Instala birnn si falta o si es anterior a la versión $version. Si no, no hace nada.
def install_birnn():
    import importlib.util
    import re
    import subprocess
    import sys
    from pathlib import Path

    def numbers(version):
        return [int(number) for number in re.findall("[0-9]+", version)]

    def installed():
        # Lee la versión sin importar el paquete. La 1.0.0 no la llevaba escrita.
        importlib.invalidate_caches()
        spec = importlib.util.find_spec("birnn")
        if not spec or not spec.origin:  # no basta una carpeta con ese nombre
            return []
        found = re.search('__version__ = "(.+)"', Path(spec.origin).read_text("utf-8"))
        return numbers(found[1] if found else "1.0.0")

    needed = numbers("$version")
    loaded = vars(sys.modules["birnn"]) if "birnn" in sys.modules else {}
    if numbers(loaded.get("__version__", "")) < needed:
        # Si este núcleo ya importó el paquete viejo, lo olvida, para que se importe el nuevo.
        for name in list(sys.modules):
            if name.split(".")[0] == "birnn":
                del sys.modules[name]
    if installed() >= needed:
        return
    wheels = {path: numbers(path.name) for path in Path.cwd().glob("birnn-*-py3-none-any.whl")}
    sources = $sources
    sources += sorted((path for path in wheels if wheels[path] >= needed), key=wheels.get)[-1:]
    if not sources:
        raise RuntimeError(
            "Falta birnn $version o posterior. Pon el archivo birnn-$version-py3-none-any.whl, "
            f"sin cambiarle el nombre, en {Path.cwd()} (en Colab, súbelo a «Archivos») y "
            "repite esta celda."
        )
    for source in sources:
        print(f"Instalando {source}…")
        command = [sys.executable, "-m", "pip", "install", "--quiet", str(source)]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if pip.returncode != 0:
            print(pip.stderr)
        elif installed() and installed() < needed:
            origin = importlib.util.find_spec("birnn").origin
            print(f"Python sigue encontrando una versión anterior a la $version: {origin}")
        else:
            print("Listo." if installed() else "Listo. Reinicia el núcleo para usarlo.")
            return
    raise RuntimeError(
        "pip no pudo instalar birnn; el motivo está arriba. Hacen falta Python 3.11 o "
        "posterior, conexión a internet y un entorno en el que puedas instalar paquetes."
    )


install_birnn()""")


def install_cell(url: str | None = None) -> str:
    """El código de la celda, que solo usa la biblioteca estándar.

    Instala el archivo `.whl` de `url` y, si no hay dirección o no responde, el más reciente de
    los que estén junto al cuaderno.
    """
    return CELL.substitute(sources=repr([url] if url else []), version=__version__)
