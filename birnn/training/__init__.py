"""El entrenamiento: un solo bucle y, para cada tarea, su receta y sus medidas."""
