language: it
