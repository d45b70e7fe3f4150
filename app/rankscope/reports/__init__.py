"""Results as text, JSON, HTML, traces and databases."""
