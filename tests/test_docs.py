import doctest
import json
import re
from pathlib import Path

import pytest

from pasa import referee
from pasa.tables.dice import Draw, derive

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if b">>> " in page.read_bytes()], ids=lambda page: page.name
)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_referees_example():
    question, reply = re.findall(r"^[<>] (.*)", text_of("referee.md"), re.MULTILINE)
    assert referee.answer(json.loads(question)) == json.loads(reply)


def test_the_worked_example_of_the_dice():
    rows = re.findall(
        r"^\| (\d+) \| `asha1.*\| (\d), (\d) \|$", text_of("fair-dice.md"), re.MULTILINE
    )
    assert len(rows) == 3
    for number, *dice in (map(int, row) for row in rows):
        assert derive(Draw("0123456789abcdef" * 4, ["asha1", "ravi2"], number, 2, 6)) == dice


def test_every_link_leads_to_a_file():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
