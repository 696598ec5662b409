"""Writing and reading Stack Exchange answers, and the links that run their code."""
