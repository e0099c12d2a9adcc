"""English: tokens, spacing, sentences, pronouns and the forms of expressions."""
