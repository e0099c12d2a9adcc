"""Writing a table as Markdown, LaTeX and CSV, and a plot as a picture."""
