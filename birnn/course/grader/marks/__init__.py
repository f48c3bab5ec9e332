"""Cuarto paso: la carpeta de notas, con su registro, sus hojas y sus páginas."""
