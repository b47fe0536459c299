"""Reading a board or a teacher's questions from whatever file its maker has."""
