"""`update` extracts the texts into the catalogues in physics/locales/, and starts any that is new.
`check` lists the messages that are missing, fuzzy or stale, or whose slots differ."""

import argparse
import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError

from . import checking, extraction, files


def _catalogue(code: str) -> Path:
    try:
        return files.FOLDER / f"{Locale.parse(code.replace('-', '_'))}.po"
    except (UnknownLocaleError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{code} is no language code, as de or pt_BR") from error


def main() -> str | None:
    """Gives the problems, if there are any."""
    parser = argparse.ArgumentParser(prog="python -m web.tooling.catalogues", description=__doc__)
    parser.add_argument("command", choices=["update", "check"])
    parser.add_argument("paths", nargs="*", type=_catalogue, metavar="CODE", help="or all")
    arguments = parser.parse_args()
    template, problems = extraction.template(), []
    for path in arguments.paths or files.paths():
        if arguments.command == "update":
            files.update(path, template)
        found = [f"{path.name}: {each}" for each in checking.problems(files.read(path), template)]
        if arguments.command == "update":
            print(f"{path.name}: {len(template)} messages, {len(found)} to translate")
        else:
            problems += found
    return "\n".join(problems) or None


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(str(error))
