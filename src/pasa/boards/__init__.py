"""Snakes and Ladders boards as people keep them: in files, with a title and questions."""
