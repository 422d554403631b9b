"""Runs `module.function` of this package inside a deployment's settings, and prints its result as JSON."""

import json
import os
import sys
from importlib import import_module

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    module, _, function = sys.argv[1].rpartition(".")
    result = getattr(import_module(f"tests.operations.{module}"), function)(**json.loads(sys.argv[2]))
    print(json.dumps(result, default=str))
