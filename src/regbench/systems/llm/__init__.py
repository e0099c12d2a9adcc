"""The system `llm`: a prompted model behind an OpenAI-compatible server."""
