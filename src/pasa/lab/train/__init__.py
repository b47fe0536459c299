"""Training the expert's networks by self-play."""
