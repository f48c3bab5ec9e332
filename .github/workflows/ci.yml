# Revisado con actionlint. Las pruebas solo se han ejecutado en Linux: nunca en Windows ni en macOS.
name: Pruebas

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome  # viene en la imagen; el de Ubuntu es un snap
          FIREFOX: /usr/bin/firefox
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu  # PyTorch sin CUDA

  # El paquete, la línea de comandos y el calificador; el libro y el sitio, solo en Linux.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Conservar los fines de línea
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install -r requirements.txt
      - run: python -m pytest -q --ignore=tests/book
