"""Makes a folder of labelled photos a pytest suite."""

from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path

from .evaluate.grading import grade
from .evaluate.labelled import label_for, labelled_photo
from .load import photo_files
from .reader import Reader


def photo_tests(
    folder: str | Path,
    *,
    sure: bool = False,
    unsure: Collection[str] = (),
    told_count: bool = False,
    model_dir: str | Path | None = None,
) -> Callable[[Path], None]:
    """A test with a case for each photo under `folder`. Give it a name that begins with `test_`.

    Each photo must be read as its name says, and where its JSON file says. With `sure`, it must also be
    read without a doubt, unless its path below the folder is in `unsure`.
    """
    import pytest

    root = Path(folder)
    names = {path: path.relative_to(root).as_posix() for path in photo_files(root)}
    if not names:
        raise ValueError(f"There are no photos in {root.resolve()}.")
    if unknown := set(unsure) - set(names.values()):
        raise ValueError(f"`unsure` names {min(unknown)}, which is not in {root.resolve()}.")
    reader = cache(lambda: Reader(model_dir))

    def test(path: Path) -> None:
        photo = labelled_photo(path)
        if photo is None:
            pytest.fail("The name must end in its dice, as in lawn_33345.jpg or lawn_none.jpg.", False)
        reading = reader().read(path, len(photo.values) if told_count else None)
        if reading.values != photo.values:
            pytest.fail(f"Read {label_for(reading.values)} for {label_for(photo.values)}.", False)
        if (sidecar := photo.sidecar()) and not all(grade(reading, photo.values, sidecar.dice).right):
            pytest.fail("A die is outlined in the wrong place.", False)
        doubt = next((die.doubt for die in reading.dice if die.doubt), reading.doubt)
        if sure and doubt and names[path] not in unsure:
            pytest.fail(f"Read rightly, but not sure. {doubt.message}", False)

    return pytest.mark.parametrize("path", names, ids=list(names.values()))(test)
