"""Finding passages by their words and meaning, and answering questions from them."""
