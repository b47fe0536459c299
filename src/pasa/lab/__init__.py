"""Playing many games at compiled speed."""
