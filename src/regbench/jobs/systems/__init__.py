"""The jobs that train systems and resolvers, and that make or take in their output."""
