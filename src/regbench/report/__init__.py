"""What a run shows: tables, plots, pages and the method paragraph."""
