"""Making a board whose game lasts as long as was wished."""
