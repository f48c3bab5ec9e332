"""Primer paso: las tareas, de su fuente a la copia que se reparte."""
