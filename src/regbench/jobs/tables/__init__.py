"""The jobs that write tables, pages and studies."""
