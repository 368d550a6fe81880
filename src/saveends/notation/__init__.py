"""The command language: text to commands and back, with help and completion."""
