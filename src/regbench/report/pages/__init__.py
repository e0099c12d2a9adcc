"""The HTML pages: the report and each corpus's example."""
