"""What `pipsight check` prints and draws."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import cv2
from rich.cells import cell_len

from pipsight.cli.output import counted, one_line, print_json
from pipsight.cli.readings import faces
from pipsight.vision.evaluate.draw import as_jpeg, captioned_tile, contact_sheet
from pipsight.vision.evaluate.grading import Band, Grade, Tally, calibration, tally
from pipsight.vision.load import open_photo

MOST_MISSES_ON_A_SHEET = 100

_TILE_PIXELS = 1000


@dataclass(frozen=True)
class Checked:
    path: Path
    subfolder: str
    grade: Grade
    confirmed: bool

    @property
    def name(self) -> str:
        """Its path below the folder that is checked."""
        return Path(self.subfolder, self.path.name).as_posix()


def print_photo(result: Checked, as_json: bool) -> None:
    """JSON gets every photo; a person only the misses."""
    graded = result.grade
    if as_json:
        verdict = {"truth": list(graded.truth), "exact": graded.exact, **_errors(graded)}
        print_json({"file": str(result.path), **graded.reading.to_json(), **verdict})
    elif not graded.exact:
        stages = ", ".join(f"{count} {stage}" for stage, count in _errors(graded).items() if count)
        print(f"{one_line(str(result.path))}: {mistake(graded)} ({stages})", flush=True)


def print_summary(results: Sequence[Checked], unreadable: Mapping[str, int], as_json: bool) -> Tally:
    """Print the figures of each subfolder and of the whole, and return the latter."""
    by_subfolder = {
        name: tally([each.grade for each in results if each.subfolder == name], unreadable.get(name, 0))
        for name in sorted({each.subfolder for each in results} | set(unreadable))
    }
    grades = [each.grade for each in results]
    total, bands = tally(grades, sum(unreadable.values())), calibration(grades)
    unconfirmed = sum(not each.confirmed for each in results)
    if as_json:
        for name, figures in by_subfolder.items():
            print_json({"folder": name, **asdict(figures)})
        extras = {"unconfirmed": unconfirmed, "calibration": [asdict(band) for band in bands]}
        print_json({"total": True, **asdict(total), **extras})
        return total

    rows = [_tally_row(one_line(name), figures) for name, figures in by_subfolder.items()]
    heading = ("Folder", "Photos", "Exact", "Sure", "Wrong among sure", "Missed", "Phantom", "Misread")
    _print_table([heading, *(rows if list(by_subfolder) != ["."] else []), _tally_row("All", total)])
    if bands:
        _print_table([("Confidence", "Dice", "Claimed", "Right"), *map(_band_row, bands)])
    if unconfirmed:
        print(f"\nNobody confirmed the labels of {counted(unconfirmed, 'photo')}: they are a reader's own.")
    return total


def write_sheet(misses: Sequence[Checked], path: Path) -> int:
    """Save the misses as one picture, the sure ones first, and return how many it shows."""
    shown = sorted(misses, key=lambda miss: not miss.grade.reading.sure)[:MOST_MISSES_ON_A_SHEET]
    sheet = contact_sheet(
        [
            captioned_tile(
                open_photo(miss.path).pixels(_TILE_PIXELS),
                miss.grade.reading,
                (miss.name, mistake(miss.grade)),
            )
            for miss in shown
        ]
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    is_png = path.suffix.lower() == ".png"
    path.write_bytes(cv2.imencode(".png", sheet)[1].tobytes() if is_png else as_jpeg(sheet))
    return len(shown)


def _errors(graded: Grade) -> dict[str, int]:
    return {"missed": graded.missed, "phantom": graded.phantom, "misread": graded.misread}


def mistake(graded: Grade) -> str:
    certainty = "SURE" if graded.reading.sure else "not sure"
    return f"read {faces(graded.reading.values)} for {faces(graded.truth)}, {certainty}"


def _tally_row(name: str, figures: Tally) -> Sequence[str]:
    shares = (f"{count} ({count / figures.photos:.1%})" for count in (figures.exact, figures.sure))
    counts = (figures.wrong_among_sure, figures.missed, figures.phantom, figures.misread)
    return (name, str(figures.photos), *shares, *map(str, counts))


def _band_row(band: Band) -> Sequence[str]:
    shares = (f"{share:.2%}" for share in (band.mean_confidence, band.share_right))
    return (f"{band.low:g} to {band.high:g}", str(band.dice), *shares)


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    """Whole lines at any terminal width, so that no figure is ever wrapped or cut."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    print()
    for name, *figures in rows:
        aligned = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
        print(name + " " * (widths[0] - cell_len(name)), *aligned, sep="  ")
