"""`python -m tests.languages [CODE...]` updates every language's file, and begins one for each new code."""

import sys

from pipsight.webui import languages
from tests.languages.catalogues import faults, update
from tests.languages.extraction import source_catalogue

source = source_catalogue()
print(f"The source has {len(source)} messages.")
for code in sorted({*languages.codes(), *sys.argv[1:]}):
    path = languages.FOLDER / f"{code}.po"
    update(path, source)
    print(f"{path.name} has {len(faults(path, source))} to translate or mend.")
