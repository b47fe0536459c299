"""What both games share: seats, options, events and the shape of a position."""
