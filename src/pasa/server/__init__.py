"""Routes, push, limits and pages."""
