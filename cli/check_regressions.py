"""What `pipsight check` gives a CI job: a comparison with an earlier run, and a JUnit report."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from pipsight.cli.check_report import Checked, mistake
from pipsight.cli.output import BadInput, one_line
from pipsight.scoring.text import open_text

_HOW_TO_MAKE = "Make it with: pipsight check FOLDER --json > FILE"


@dataclass(frozen=True)
class PhotoScore:
    exact: bool
    sure: bool


@dataclass(frozen=True)
class Baseline:
    outcomes: Mapping[tuple[str, ...], PhotoScore]
    """By the parts of each photo's path below the folder that was checked."""

    def lost(self, name: str, now: PhotoScore) -> list[str]:
        """Which of "exact" and "sure" the photo was and no longer is."""
        before = self.outcomes.get(PurePosixPath(name).parts, now)
        pairs = {"exact": (before.exact, now.exact), "sure": (before.sure, now.sure)}
        return [quality for quality, (was, still) in pairs.items() if was and not still]


def load_baseline(path: Path, names: Sequence[str]) -> Baseline:
    """`names` are the photos below today's folder, which may lie elsewhere than the earlier one."""
    try:
        records = [json.loads(line) for line in open_text(path.read_bytes()) if line.strip()]
        earlier = {
            PurePosixPath(each["file"].replace("\\", "/")).parts: PhotoScore(each["exact"], each["sure"])
            for each in records
            if "exact" in each and "file" in each
        }
    except OSError as error:
        raise BadInput(f"Cannot read the baseline {path}: {error.strerror}.") from error
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise BadInput(f"{path} is not the output of check --json. {_HOW_TO_MAKE}") from error
    if not earlier:
        raise BadInput(f"{path} lists no photo, as with --summary. {_HOW_TO_MAKE}")
    present = {PurePosixPath(name).parts for name in names}
    best = max(_without_a_shared_start(earlier), key=lambda outcomes: len(present & outcomes.keys()))
    if not present & best.keys():
        raise BadInput(f"{path} lists none of these photos. {_HOW_TO_MAKE}")
    return Baseline(best)


def _without_a_shared_start(
    outcomes: dict[tuple[str, ...], PhotoScore],
) -> Iterator[dict[tuple[str, ...], PhotoScore]]:
    """The paths as they would be below each folder that holds them all."""
    yield outcomes
    while all(len(parts) > 1 for parts in outcomes) and len({parts[0] for parts in outcomes}) == 1:
        outcomes = {parts[1:]: outcome for parts, outcome in outcomes.items()}
        yield outcomes


def write_junit(
    path: Path, results: Sequence[Checked], unreadable: Mapping[str, str], regressions: Mapping[str, str]
) -> None:
    """A photo fails if it is not exact, or has regressed. The mappings are from a photo's name to why."""
    suite = ElementTree.Element("testsuite", name="pipsight check")
    for result in results:
        case = _case(suite, result.name)
        reasons = [] if result.grade.exact else [mistake(result.grade)]
        reasons += [regressions[result.name]] if result.name in regressions else []
        if reasons:
            ElementTree.SubElement(case, "failure", message="; ".join(reasons))
    for name, reason in unreadable.items():
        ElementTree.SubElement(_case(suite, name), "error", message=one_line(reason))
    suite.set("tests", str(len(suite)))
    suite.set("failures", str(len(suite.findall("*/failure"))))
    suite.set("errors", str(len(unreadable)))
    report = ElementTree.Element("testsuites")
    report.append(suite)
    ElementTree.indent(report)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(ElementTree.tostring(report, "utf-8", xml_declaration=True))
    except OSError as error:
        raise BadInput(f"Cannot write the report {path}: {error.strerror}.") from error


def _case(suite: ElementTree.Element, name: str) -> ElementTree.Element:
    place = PurePosixPath(one_line(name))
    return ElementTree.SubElement(suite, "testcase", classname=str(place.parent), name=place.name)
