"""The commands, with one module for each command or group of commands.

A command's docstring is its `--help` text. In each module, `app` is a named group such as `hookwell
holds`, and `commands` contains commands that `cli/__init__.py` adds to another group.
"""
