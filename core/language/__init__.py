"""English as the product reads and writes it. Each grammar exists once, here. No database."""
