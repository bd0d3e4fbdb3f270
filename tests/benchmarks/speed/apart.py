"""Measures in a fresh process that imports only what it needs, so that it starts as cold as a clerk's does."""

import os
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context


def _call(module, name, *arguments):
    return getattr(import_module(f"{__package__}.{module}"), name)(*arguments)


def apart(home, module, name, *arguments):
    os.environ["PISAR_HOME"] = str(home)
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_call, module, name, *arguments).result()
