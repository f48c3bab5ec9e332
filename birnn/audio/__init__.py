"""El sonido: su espectrograma y el camino de vuelta."""
