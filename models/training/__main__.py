"""`python -m models.training`: build, fine-tune and measure the networks, and render the fixtures."""

from pathlib import Path

import click

_CHECKOUT = Path(__file__).resolve().parents[2]
_FOLDER = click.Path(file_okay=False, path_type=Path)
_EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group()
def main() -> None:
    """Make and measure Pipsight's networks. Needs the training extra."""


@main.command()
@click.argument("photos", type=_EXISTING_FOLDER)
@click.option(
    "--work", type=_FOLDER, default=_CHECKOUT / "build" / "training", help="For renders and checkpoints."
)
@click.option("--out", type=_FOLDER, default=_CHECKOUT / "models", help="For the ONNX files.")
@click.option("--start", type=_EXISTING_FOLDER, help="Run only the last rounds, from the networks here.")
def build(photos: Path, work: Path, out: Path, start: Path | None) -> None:
    """Render, train and export. PHOTOS holds train/ and grounds/. A stopped run goes on where it was."""
    for needed in (photos / "train" / "labels.jsonl", photos / "train" / "no-dice", photos / "grounds"):
        if not needed.exists():
            raise click.UsageError(f"{needed} is missing. models/README.md says what PHOTOS holds.")
    from . import recipe

    if start is None:
        start = work / "scratch" / "model"
        recipe.from_scratch(photos, work / "scratch", start)
    recipe.refine(photos, work / "refine", start, out)


@main.command()
@click.argument("folder", type=_EXISTING_FOLDER)
@click.option("--out", type=_FOLDER, required=True, help="The folder to give to --model.")
@click.option("--steps", type=click.IntRange(1), default=400, show_default=True)
def fine_tune(folder: Path, out: Path, steps: int) -> None:
    """Teach the shipped networks the labelled photos in FOLDER."""
    from . import fine_tune

    try:
        fine_tune.fine_tune(folder, out, steps)
    except fine_tune.NothingToLearn as error:
        raise click.UsageError(str(error)) from error


@main.command()
@click.option("--count", type=click.IntRange(1), default=5000, show_default=True)
@click.option(
    "--size", type=click.IntRange(320), default=640, show_default=True, help="The long side in pixels."
)
@click.option("--seed", default="measure", show_default=True)
@click.option("--model", type=_EXISTING_FOLDER)
@click.option("--misses", type=_FOLDER, help="Save here the photos that were wrong while sure.")
def measure(count: int, size: int, seed: str, model: Path | None, misses: Path | None) -> None:
    """Read fresh renders, without a count, with the right one and with wrong ones."""
    from pipsight.vision import Reader

    from .evaluate import measure

    measure.measure(Reader(model), measure.fresh_photographs(seed, count, size), misses)


@main.command()
@click.argument("collections", nargs=-1, type=_EXISTING_FOLDER)
@click.option("--count", type=click.IntRange(100), default=600, show_default=True)
@click.option("--model", type=_EXISTING_FOLDER, default=_CHECKOUT / "models")
def calibrate(collections: tuple[Path, ...], count: int, model: Path) -> None:
    """Fit a model folder's calibration.json to renders and labelled folders."""
    from .evaluate import calibrate

    calibrate.calibrate(model, count, collections)


@main.command()
def fixtures() -> None:
    """Render the photos that fixtures/ lacks."""
    from .evaluate.fixture_photos import render_fixtures

    render_fixtures(_CHECKOUT / "fixtures")


main()
