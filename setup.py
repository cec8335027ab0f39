"""Lists the packages. setuptools cannot find them by itself in flat folders that install under one name."""

import tomllib
from pathlib import Path

from setuptools import find_packages, setup

SETTINGS = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = SETTINGS["tool"]["setuptools"]["package-dir"].values()
PATTERNS = [pattern for folder in FOLDERS for pattern in (folder, f"{folder}.*")]

setup(packages=[f"pipsight.{name}" for name in find_packages(include=PATTERNS, exclude=["models.training*"])])
