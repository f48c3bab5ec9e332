"""Lo que ejecuta el docente: repartir, calificar y devolver las notas.

Cada orden es un archivo de esta carpeta. Las subcarpetas siguen el orden del trabajo, y cada
una solo importa de las anteriores: `assignments`, `inbox`, `running`, `marks` y `platforms`.
"""
