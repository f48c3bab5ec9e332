"""Segundo paso: abrir lo entregado y saber de quién es cada archivo."""
