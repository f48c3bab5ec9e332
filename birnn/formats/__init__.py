"""Los archivos de quien usa el paquete: todo lo que los lee y todo lo que los escribe."""
