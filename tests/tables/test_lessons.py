from random import Random

import pytest

from pasa.table.sums import DIVIDED_BY, LEVELS, MINUS, TIMES, is_right, make_sum
from tests.support.servers import Seat
from tests.support.sockets import listening
from tests.support.waiting import until

BOARD = {"size": 20, "columns": 5, "jumps": [[3, 11]]}
CAPITAL = {"square": 4, "question": "The capital of Denmark?", "answer": "København|Copenhagen"}


def lesson(server, seats=None, rules=None, **plan):
    return server.table("snakes", seats, board=BOARD, rules=rules or {}, lesson=plan)


def roll(server, seat, face):
    server.dice.load(face)
    seat.play("roll")
    return seat.get()["task"]


@pytest.mark.parametrize(
    ("given", "answers"),
    [
        (" copenhagen. ", "København|Copenhagen"),
        ("KØBENHAVN", "København|Copenhagen"),
        ("१२", "12"),
        ("0,5", "0.50"),
        ("1,000", "1 000"),
        ("−3", "-3"),
        ("½", "1/2"),
        ("newyork", "New York"),
    ],
)
def test_an_answer_may_be_spelt_in_many_ways(given, answers):
    assert is_right(given, answers)


@pytest.mark.parametrize(
    ("given", "answers"),
    [("", "a|"), ("3", "-3"), ("15", "1.5"), ("11/2", "1 1/2"), ("ma", "má"), ("!", "?")],
)
def test_a_different_answer_is_wrong(given, answers):
    assert not is_right(given, answers)


@pytest.mark.parametrize(
    ("level", "largest"), list(zip(LEVELS, (10, 20, 100, 100, 100), strict=True))
)
def test_sums_are_true_and_keep_to_their_level(level, largest):
    signs = set()
    for seed in range(300):
        text, answer = make_sum(level, Random(seed))
        first, sign, second = text.split()
        a, b = int(first), int(second)
        assert {"+": a + b, MINUS: a - b, TIMES: a * b, DIVIDED_BY: a / b}[sign] == int(answer)
        assert 0 < int(answer) <= largest
        signs.add(sign)
    assert len(signs) == (1 if level in (1, 4) else 2)


def test_a_question_holds_up_people_and_bots_and_changes_nothing(server):
    child = lesson(server, {"red": "here", "green": "easy"}, questions=[CAPITAL])
    with listening(child) as line:
        task = roll(server, child, 4)
        line.next("update", lambda update: update["task"])
    assert "openhagen" not in "".join(line.heard) + str(child.get()) + str(child.get("/history"))
    assert (task["kind"], task["text"]) == ("question", CAPITAL["question"])
    assert child.act("roll").status_code == 409
    for _ in range(2):  # the second is a resend
        child.do("answer", ply=0, slips=0, answer="Oslo")
    assert (child.get()["task"]["slips"], child.played) == (1, ["4"])
    server.restart()
    child.do("answer", ply=0, slips=1, answer="copenhagen")
    assert child.wait_for(turn="red")["squares"]["red"] == 4
    child.do("give-up")
    assert child.table["practice"] == {
        "red": [
            {"kind": "question", "text": CAPITAL["question"], "answer": "København"}
            | {"slips": 1, "solved": True}
        ]
    }


def test_after_three_slips_the_answer_is_shown_and_the_next_question_takes_its_turn(server):
    other = CAPITAL | {"question": "And of Vietnam?", "answer": "Hanoi"}
    table = lesson(server, questions=[CAPITAL, other])
    roll(server, table, 4)
    for slips in range(3):
        table.do("answer", ply=0, slips=slips, answer="?")
    assert roll(server, table, 4)["text"] == other["question"]
    table.do("answer", ply=1, answer=None)
    table.do("give-up")
    assert [item["solved"] for items in table.table["practice"].values() for item in items] == [
        False
    ] * 2


def test_counting_comes_first_and_only_for_learners(server):
    table = lesson(server, counting="landing", sums=1, learners=["red"])
    task = roll(server, table, 6)
    assert (task["kind"], task["text"], task["path"]) == ("landing", "0 + 6", [0, 1, 2, 3, 4, 5, 6])
    assert table.post("answer", ply=0, answer="6").status_code == 409
    table.do("counted", ply=0, slips=2)
    table.do("counted", ply=0, slips=2)
    first, _, second = table.get()["task"]["text"].split()
    table.do("answer", ply=0, answer=str(int(first) + int(second)))
    assert roll(server, table, 6) is None


def test_a_bounce_is_counted_square_by_square(server):
    table = lesson(server, {"red": "here"}, {"finish": "bounce"}, counting="landing")
    for ply, face in enumerate((3, 6)):
        roll(server, table, face)
        table.do("counted", ply=ply)
    task = roll(server, table, 5)
    assert (task["kind"], task["path"]) == ("each_square", [17, 18, 19, 20, 19, 18])


def test_a_child_who_walks_away_does_not_freeze_the_table(server):
    host, guest = server.couple("snakes", board=BOARD, lesson={"counting": "each_square"})
    roll(server, host, 1)
    assert guest.post("counted", ply=0).status_code == 403
    host.do("leave")
    assert roll(server, guest, 1)["colour"] == "yellow"
    guest.do("settings", timer=1)
    until(lambda: len(guest.played) > 2, "the timer's turn")


def test_a_rematch_keeps_the_lesson(server):
    table = lesson(server, questions=[CAPITAL])
    table.do("give-up")
    again = Seat(server, table.do("rematch")["id"], table.token)
    again.do("start")
    assert roll(server, again, 4)["text"] == CAPITAL["question"]


@pytest.mark.parametrize(
    ("game", "plan", "cause"),
    [
        ("ludo", {"sums": 1}, "Snakes and Ladders"),
        ("snakes", {"questions": [CAPITAL | {"square": 101}]}, "not 101"),
        ("snakes", {"questions": [CAPITAL | {"answer": " "}]}, "square 4"),
        ("snakes", {"learners": ["mauve"]}, "mauve"),
    ],
)
def test_a_faulty_lesson_is_refused(server, game, plan, cause):
    body = {"game": game, "seats": {"red": "here", "green": "here"}, "lesson": plan}
    reply = server.http.post("/api/tables", json=body)
    assert reply.status_code == 422
    assert cause in reply.json()["error"]["message"]
