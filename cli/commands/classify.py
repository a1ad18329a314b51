"""`sensebook classify`: a copy of a file, with a prediction and a final sense for every row."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from json import dumps
from pathlib import Path

import click

from cli.opening import PATH, answer_option, open_file, sheet_option
from engine.methods.registry import DEFAULT, METHODS
from engine.support.cores import start_helpers
from engine.support.garbage_collection import collector_paused, keep_until_exit


@click.command()
@click.argument("file", type=PATH, help="The rows to classify.")
@click.option("--out", type=PATH, required=True, help="The copy to write: .xlsx, .csv or .tsv.")
@click.option("--train", type=PATH, help="Train on this file only, not on FILE's own labels.")
@click.option("--method", default=DEFAULT, help=f"{', '.join(METHODS)}.")
@sheet_option
@answer_option
@click.option(
    "--senses", type=click.Choice(["wordnet"]), help="A word with no senses takes WordNet's, named by their keys."
)
@click.option("--by", help="A column of your own, to count the senses by in the Summary.")
@click.option("--json", is_flag=True, help="Print the Summary's figures as JSON.")
@collector_paused()
def command(
    file: Path,
    out: Path,
    train: Path | None,
    method: str,
    sheet: str | None,
    answer: Sequence[str],
    senses: str | None,
    by: str | None,
    json: bool,
) -> None:
    """Predict each row's sense, and sum up the result. A labelled row never trains its own prediction."""
    start_helpers([file], "engine.evaluation.classify")

    from cli.progress import shown
    from engine.evaluation.classify import classify
    from engine.exports.classified import check_cells, check_destination, load_libraries, other_file, write_classified
    from engine.exports.summary import own_column
    from engine.labelling.default_method import as_in_window

    check_destination(out, [file, train], by)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(load_libraries, out)  # parsing a workbook leaves Python free meanwhile
        document = open_file(file, sheet, answer)
    check_cells(document, out)
    column = own_column(document.book, by) if by else None
    other = other_file(train, document)
    training = open_file(other, answers=answer, if_asked=True).book if other else None
    name = as_in_window(training or document.book, method.strip().lower())
    book = document.book
    if senses:
        from engine.addons.dictionary.adding_senses import with_wordnet_senses

        book = with_wordnet_senses(book)
    with shown("Classifying") as progress:
        found = classify(book, name, training, progress)
    told = write_classified(document, found, out, [train], by=column)
    print(told, file=sys.stderr if json else sys.stdout)
    if json:
        print(dumps(found.to_json(), ensure_ascii=False, indent=2))
    keep_until_exit(document, found)
