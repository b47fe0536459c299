"""The work behind the board workshop's routes, which is done in processes of its own."""
