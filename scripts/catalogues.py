"""Bring the translations in line with the source: `catalogues.py [NEW_LANGUAGE]...`.

Run it with the Python of `.venv`. New text gets an empty entry; text that has gone is dropped.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).resolve().parent.parent / "src" / "pasa"
LOCALES = SOURCE / "i18n" / "locales"

METHODS = [
    ("cli/**", "ignore"),
    ("**.py", "python"),
    ("web/templates/**", "jinja2"),
    ("web/static/js/**.js", "javascript"),
]
OPTIONS = {
    "web/static/js/**.js": {"template_string": "true", "parse_template_string": "true"},
    "web/templates/**": {"silent": "false"},
}
KEYWORDS = {**DEFAULT_KEYWORDS, "say": None, "t": None, "counted": (1, 2)}


def marked_text() -> Catalog:
    template = Catalog()
    for file, _, text, *_ in extract_from_dir(SOURCE, METHODS, OPTIONS, KEYWORDS):
        template.add(text, locations=[(Path(file).as_posix(), 0)])
    return template


def update(path: Path, template: Catalog) -> int:
    """Returns how many entries wait for a translation."""
    catalog = Catalog(path.stem, project="pasa", fuzzy=False, header_comment="")
    catalog.language_team = catalog.msgid_bugs_address = catalog.last_translator = ""
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file, locale=path.stem)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    forms = ([m.string] if isinstance(m.string, str) else m.string for m in catalog if m.id)
    return sum(not (each and all(each)) for each in forms)


if __name__ == "__main__":
    found = marked_text()
    for po in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in sys.argv[1:])}):
        print(f"{po.name}: {update(po, found)} of {len(found)} to translate")
