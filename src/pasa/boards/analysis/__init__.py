"""How a Snakes and Ladders board plays, worked out exactly."""
