"""The command line, the page server and saved fights. Nothing here is a Python API."""

__all__: list[str] = []
