"""One module a subcommand, named after it.

A module's docstring is its help. It defines `configure(parser)` and `run(arguments) -> int`, and imports
anything heavy inside `run`, so that `pisar --help` stays quick.
"""
