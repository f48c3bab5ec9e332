"""Último paso: las notas, de vuelta a Moodle, a Canvas o al libro del curso."""
