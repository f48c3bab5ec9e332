"""Descarga, una sola vez, dos treebanks de español de Universal Dependencies."""

from dataclasses import dataclass
from pathlib import Path

BASE_URL = "https://raw.githubusercontent.com/UniversalDependencies"


@dataclass(frozen=True)
class Source:
    credit: str
    folder: str  # el repositorio y el commit
    sha256: dict[str, str]  # por partición


TREEBANKS = {
    "ancora": Source(
        "UD Spanish AnCora r2.8, de Taulé, Martí, Recasens y los colaboradores de UD (GPL-3.0)",
        "UD_Spanish-AnCora/5e396f2298377c67411ec2362976148d1b6ddde6",
        {
            "dev": "d6d7d2fa224999add811edad64af304e4e2e72663880b220d4827fe931fdc192",
            "test": "2d36069ac0d15570891cbf4766ca635060e176014db1ee8e40105485a18f3236",
        },
    ),
    "gsd": Source(
        "UD Spanish GSD r2.16, de los colaboradores de UD (CC BY-SA 4.0)",
        "UD_Spanish-GSD/85cc9ba98d7e91b536e5c3da2956e8c2f818ad1f",
        {
            "dev": "d5018974cb6a4adb03435f76ac4914a388f4fc763b35b6c4a6a2dc27874b0dff",
            "test": "37612cb7cc13eab62e6f95b06504a31f252ecc56acb52a06d142bf872318b872",
        },
    ),
}


def fetch_treebank(name: str, part: str) -> Path:
    """La ruta de una partición en la caché del usuario. Si falta o cambió, se descarga."""
    import pooch

    source = TREEBANKS[name]
    file = f"es_{name}-ud-{part}.conllu"
    url = f"{BASE_URL}/{source.folder}/{file}"
    folder = pooch.os_cache("birnn")
    pooch.get_logger().setLevel("WARNING")  # sus avisos de progreso están en inglés
    try:
        return Path(pooch.retrieve(url, f"sha256:{source.sha256[part]}", file, folder))
    except ValueError as error:
        raise OSError(
            f"Lo descargado de {url} no tiene la suma SHA-256 esperada, y se ha descartado. "
            "Comprueba que tu red no pide iniciar sesión, y repite la orden."
        ) from error
    except OSError as error:  # de él derivan también los errores de red
        raise OSError(
            f"No se pudo descargar {url} en «{folder}»: revisa la conexión y los permisos de "
            "la carpeta. También puedes bajarlo por tu cuenta e indicar su ruta."
        ) from error
