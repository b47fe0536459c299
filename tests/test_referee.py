import io
import json
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pasa import referee
from pasa.bots import BOTS
from pasa.records import MAX_RECORD_BYTES, RECORD_KEYS
from tests.support.servers import PASA

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).parent.glob("cases/*.jsonl"))
    for case in map(json.loads, path.read_text().splitlines())
]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    reply = referee.answer(case["request"])
    for key, expected in case["expect"].items():
        if key == "legal":
            assert sorted(reply[key]) == sorted(expected)
        elif key == "error":
            assert expected.items() <= reply[key].items()
        else:
            assert reply[key] == expected


def test_the_command_answers_each_line_before_it_reads_the_next():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PASA, "referee"], **pipes) as process:

        def ask(line):
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        for nonsense in (b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000, b"null", b"1" * 5000):
            assert ask(nonsense)["error"]["kind"] == "request"
        assert ask(b'\xef\xbb\xbf{"game": "snakes", "play": ["1", "2"]}\r')["turn"] == "green"
    assert process.returncode == 0


def test_a_line_past_the_limit_gets_one_answer():
    questions = b" " * (3 * MAX_RECORD_BYTES) + b'\n{"game": "ludo"}'
    answers = io.StringIO()
    referee.serve(io.BytesIO(questions), answers)
    first, second = map(json.loads, answers.getvalue().splitlines())
    assert "4 MiB" in first["error"]["message"]
    assert second["phase"] == "opening"


def test_trace_holds_the_state_after_each_action():
    request = {"game": "ludo", "setup": {"turn": "red"}, "play": ["6", "3", "6:0"], "trace": True}
    reply = referee.answer(request)
    trace = reply.pop("trace")
    assert [state["held"] for state in trace] == [[6], [6, 3], [3]]
    assert trace[-1] == reply


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_chooses_only_in_the_move_phase(bot):
    request = {"game": "ludo", "setup": {"turn": "red"}, "bot": bot}
    assert "choice" not in referee.answer(request)
    assert referee.answer(request | {"play": ["6", "3"]})["choice"] == "6:0"


@pytest.mark.parametrize(
    ("fields", "kind", "words"),
    [
        ({"game": "chess"}, "request", "ludo, snakes"),
        ({"rule": {}}, "request", 'did you mean "rules"'),
        ({"players": ["green", "red"]}, "request", "seat order"),
        ({"players": ["red", "red"]}, "request", "once each"),
        ({"players": ["red"]}, "request", "2 to 4"),
        ({"players": ["red", "pink"]}, "request", "pink"),
        ({"bot": "genius"}, "request", "genius"),
        ({"board": {"size": 9, "jumps": []}}, "request", "only Snakes"),
        ({"format": 99, "new_key": 1}, "request", "newer pasa"),
        ({"preset": "moden"}, "rules", 'did you mean "modern"'),
        ({"rules": {"coins": True}}, "rules", "1 to 4"),
        ({"rules": {"use_all": 1}}, "rules", "true or false"),
        ({"rules": {"enter_on": []}}, "rules", "1 to 6 different"),
        ({"rules": {"enter_on": [6, 6]}}, "rules", "different"),
        ({"rules": {"again_on": [1, 2, 3]}}, "rules", "0 to 2"),
        ({"rules": {"third_six": "off"}}, "rules", "pooled"),
        ({"setup": {"coins": {"red": "0 0 0 59"}}}, "setup", "no such step"),
        ({"setup": {"coins": {"red": "0 0 0 58"}}}, "setup", "capture_first"),
        ({"setup": {"coins": {"red": "0x2 1 2"}}}, "setup", "yard"),
        ({"preset": "modern", "setup": {"coins": {"red": "3x2 1 2"}}}, "setup", "without piles"),
        ({"preset": "african", "setup": {"coins": {"red": "0 0 0 52"}}}, "setup", "captured"),
        ({"setup": {"coins": {"blue": "57 57 57 57"}}}, "setup", "already over"),
        (
            {"rules": {"places": True}, "setup": {"turn": "red", "coins": {"red": "57 57 57 57"}}},
            "setup",
            "no turn",
        ),
        ({"play": [6]}, "action", "text"),
        ({"play": ["6,1"], "preset": "indian"}, "action", "one die"),
        ({"play": ["\u0666"]}, "action", "neither"),
    ],
)
def test_an_error_has_its_kind_and_names_the_cause(fields, kind, words):
    error = referee.answer({"game": "ludo", **fields})["error"]
    assert error["kind"] == kind
    assert words in error["message"]


WORDS = st.sampled_from(
    [
        "red",
        "green",
        "turn",
        "coins",
        "squares",
        "captured",
        "size",
        "jumps",
        "penalties",
        "columns",
        "die",
        "6",
        "6:0",
        "pass",
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@pytest.mark.parametrize("key", [*RECORD_KEYS, "trace", "bot"])
@given(game=st.sampled_from(["ludo", "snakes"]), value=JSON)
@pytest.mark.slow
def test_any_json_gets_a_state_or_an_error(key, game, value):
    reply = referee.answer({"game": game, key: value})
    assert ("phase" in reply) != ("error" in reply)
