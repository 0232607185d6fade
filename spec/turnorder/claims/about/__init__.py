"""The claims themselves, a module to a subject. Each is declared once, for the tests, `check` and the pages."""
