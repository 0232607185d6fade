"""The `turnorder` command. Each subcommand is the `command` of the module of its name."""

import sys
from importlib import import_module

import click

_MODULES = {"serve": "serve", "run": "run", "check": "check", "import": "import_", "rules": "rules"}
_OWN_OPTIONS = ("-h", "--help", "--version")


class _Commands(click.Group):
    """Loads only the subcommand asked for, and serves when none is."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"{__name__}.{_MODULES[cmd_name]}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="turnorder", message="turnorder %(version)s")
def turnorder() -> None:
    """Who acts first in Sword Noir and GURPS. With no command, opens the pages in your browser."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console whose code page lacks a letter of someone's name must still print the ruling.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    turnorder(prog_name="turnorder")
