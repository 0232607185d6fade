"""The cases that ship with Turn Order, each with the result that it must give."""

from importlib.resources import files


def casebook() -> dict[str, str]:
    """The text of each case, by name."""
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
        for file in found
        if file.name.endswith(".toml")
    }
