"""Tables: seats, dice, timers and chat. A command goes in, log entries come out."""
