"""The rules for players: prose, diagrams and a lesson, all made from the options and the engine."""
