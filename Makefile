# La primera orden crea .venv y necesita red; las siguientes, no.
PYTHON ?= python3
CHAPTERS ?= $(sort $(wildcard book/[0-9][0-9]-*.ipynb))

BIN := .venv/bin
INSTALLED := .venv/.installed
# Dos procesos de un hilo cada uno, que se reparten archivos enteros.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -q -n 2 --dist loadfile

.PHONY: help install book pdf slides test test-oracles test-site test-editions lab refresh lint

help:
	@echo "make book       construye el sitio en _build/html"
	@echo "make pdf        imprime el libro en _build/libro.pdf (necesita Chromium)"
	@echo "make slides     construye solo las diapositivas, en _build/diapositivas"
	@echo "make test       pasa las pruebas y comprueba las salidas de los capítulos"
	@echo "make test-oracles  repite las pruebas que comparan con PyTorch o con seqeval"
	@echo "make test-site  construye el sitio y lo prueba en Chromium y en Firefox"
	@echo "make test-editions  ejecuta los cuadernos del lector, cada celda dos veces"
	@echo "make lab        abre en JupyterLab tus copias de los capítulos"
	@echo "make refresh    ejecuta los capítulos y guarda sus salidas"
	@echo "make lint       revisa el estilo y los tipos del código"
	@echo "make install    solo prepara .venv"

install: $(INSTALLED)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hace falta Python 3.11 o posterior. Elígelo así: make book PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

$(INSTALLED): requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	@touch $@

book: $(INSTALLED)
	$(BIN)/jupyter-book build . -W -n --all --keep-going
	@echo "El libro está en _build/html/index.html"

pdf: book
	$(BIN)/python scripts/pdf.py _build/html _build/libro.pdf

slides: $(INSTALLED)
	$(BIN)/python book/_ext/slides.py _build/diapositivas

test: $(INSTALLED)
	$(PYTEST)
	$(PYTEST) --nbval --nbval-current-env $(CHAPTERS)

# Sin esas bibliotecas, que `make` no instala, las pruebas que las usan se saltan.
test-oracles: $(INSTALLED)
	$(PYTEST) $$(grep -rlE --include='test_*.py' '"(torch|seqeval)' tests)

test-site: book
	$(PYTEST) tests/browser

test-editions: $(INSTALLED)
	$(BIN)/python scripts/run_editions.py $(CHAPTERS)

lab: $(INSTALLED)
	$(BIN)/python scripts/lab.py

refresh: $(INSTALLED)
	$(BIN)/python scripts/refresh.py $(CHAPTERS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy scripts book/_ext
