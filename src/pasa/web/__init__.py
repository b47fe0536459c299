"""The pages: templates, scripts, styles and their words. They hold no rules."""
