"""The systems of the GREC shared tasks (Belz et al. 2010, sections 7.1 and 8.1)."""
