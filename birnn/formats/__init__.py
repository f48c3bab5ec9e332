"""Los archivos de quien usa el paquete: todo lo que los lee y todo lo que los escribe.

- De una ruta a su texto, `sources`; lo que no es texto, `refused`; guardar, `destinations`.
- Un corpus: `readers`, que se apoya en `prose` y `subtitles`. Los del libro, `corpora`.
- Tablas: `tables`, y sobre ella `labelled`, `pairs`, `stimuli` y `recordings`.
- Palabras etiquetadas: `treebank` (CoNLL-U), `bio` y `download`.
- Sonidos, `sounds` y `truncation`; embeddings, `embeddings`.
"""
