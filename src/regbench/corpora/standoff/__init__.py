"""Coreference that is marked by offsets into a text, as annotation tools and resolvers save it."""
