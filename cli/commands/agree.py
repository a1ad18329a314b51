"""`sensebook agree`: agreement between annotators."""

from collections.abc import Sequence
from pathlib import Path

import click

from cli.opening import PATH, answer_option, parsed_answers, print_problems
from engine.support.cores import start_helpers
from engine.support.paths import real_path


@click.command()
@click.argument(
    "files", type=PATH, nargs=-1, required=True, help="A file for each annotator, or one with several sense columns."
)
@click.option("--column", multiple=True, help="A sense column to compare. Repeat it for each.")
@click.option("--skip-unsure", is_flag=True, help="Count unsure labels as missing.")
@click.option(
    "--map",
    "meanings",
    multiple=True,
    metavar="[WORD:]LABEL=SENSE",
    help="What a label that no Senses sheet lists means.",
)
@click.option("--map-likely", is_flag=True, help="Give the others their likely meanings.")
@click.option("--json", is_flag=True, help="Print JSON.")
@click.option("--out", type=PATH, help="Write the report: .xlsx, .txt or .json.")
@click.option("--master", type=PATH, help="Write a new master file, to adjudicate in the window.")
@answer_option
def command(
    files: Sequence[Path],
    column: Sequence[str],
    skip_unsure: bool,
    meanings: Sequence[str],
    map_likely: bool,
    json: bool,
    out: Path | None,
    master: Path | None,
    answer: Sequence[str],
) -> None:
    """Observed agreement, Cohen's and Fleiss' kappa and Krippendorff's alpha, overall and per word."""
    files = [file for pattern in files for file in _matching(pattern)]
    start_helpers(files if len(files) > 1 else [], "engine.teams.team_files")

    from engine.exports.reports import write_report
    from engine.exports.reports.text import as_text, json_text
    from engine.support.errors import SensebookError
    from engine.support.garbage_collection import collector_paused, keep_until_exit
    from engine.teams.comparison import compare
    from engine.teams.figures import TeamFigures
    from engine.teams.report import agreement_json, agreement_report
    from engine.teams.team_files import read_sources
    from engine.teams.unlisted_labels import typed_meanings, unlisted_labels, with_meanings

    if master and (master.exists() or (out and real_path(out) == real_path(master))):
        raise SensebookError(f"{master.name} is taken, and a master may hold decisions. Choose another name.")
    with collector_paused():
        sources = read_sources(files, answers=parsed_answers(answer))
        for path, source in zip(files, sources, strict=True):
            # A lone file is compared by its columns, so it needs no Sense column.
            lacks_sense = [each for each in source.problems if each.row_id is None and each.field == "sense"]
            print_problems(path, [each for each in source.problems if len(files) > 1 or each not in lacks_sense])
        comparison = compare(sources, column)
        unlisted = unlisted_labels(comparison)
        comparison = with_meanings(comparison, unlisted, typed_meanings(unlisted, meanings, map_likely))
        figures = TeamFigures(comparison, count_unsure=not skip_unsure)
    if out:
        write_report(agreement_report(figures), out, files)
    if master:
        from engine.files.saving import write_book
        from engine.teams.master import master_book

        write_book(master_book(comparison, comparison.annotators), master, files)
    print(json_text(agreement_json(figures)) if json else as_text(agreement_report(figures)))
    keep_until_exit(sources, figures)


def _matching(pattern: Path) -> list[Path]:
    """Windows' shells leave `*.xlsx` to the program. Excel keeps a `~$` file beside each open workbook."""
    found = [] if pattern.exists() else sorted(pattern.parent.glob(pattern.name))
    return [path for path in found if not path.name.startswith("~$")] or [pattern]
