"""Tercer paso: juntar las respuestas con las pruebas y ejecutarlas en otro proceso."""
