"""Tables on a server: loading, committing, timers, presence and heavy work."""
