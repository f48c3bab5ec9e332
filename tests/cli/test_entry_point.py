import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click

import birnn
from birnn.cli import main


def test_on_windows_click_expands_wildcards(cli, monkeypatch, capsys):
    Path("cuento.txt").write_text("Ven.", "utf-8")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["birnn", "tokenize", "cue*.txt"])
    assert main() == 0
    assert capsys.readouterr().out == "ven .\n"


def test_an_interruption_is_one_line(cli, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(birnn, "load_corpus", interrupt)
    result = cli("tokenize toy")
    assert (result.code, result.err) == (130, "Interrumpido.\n")
