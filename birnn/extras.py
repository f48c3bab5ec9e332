"""Las bibliotecas del extra `speech`, que se importan solo al usarlas."""

from importlib import import_module
from typing import Any


def speech_library(name: str) -> Any:
    """El módulo `av` o `num2words`, o un error que dice cómo instalarlo."""
    try:
        return import_module(name)
    except ImportError as error:
        raise OSError(
            "Falta el extra «speech». Instálalo con: python -m pip install av num2words"
        ) from error
