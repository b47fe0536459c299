import pytest

from pasa.boards.design import Question
from pasa.boards.importing.question_sheets import parse_questions
from pasa.errors import BoardError

QUESTIONS = (Question(5, "Half of 1.5, as a fraction?", "3/4"), Question(12, "Bond?", "007"))


@pytest.mark.parametrize(
    "layout",
    [
        'square,question,answer\n5,"{0}",3/4\n12,{1},007',
        "Correct answer;Square No.;Question text\n3/4;5;{0}\n007;12,0;{1}",
        "Quiz for class 3\n\nQ\tA\tSq\n{0}\t3/4\t5\n{1}\t007\t12\nTotal: 2",
        "#;Square;Question;Answer;Level\n1;5;{0};3/4;1\n2;12;{1};007;2",
        "Question no.;Question;Answer;Number on board\n1;{0};3/4;5\n2;{1};007;12",
        "Number;Question;Answer\n5;{0};3/4\n12;{1};007",
        "| Square | Question | Answer |\n|--|--|--|\n| 5 | {0} | 3/4 |\n| 12 | {1} | 007 |",
        '5,"{0}",3/4\n12,{1},007',
        "My quiz\n5\t{0}\t3/4\n12\t{1}\t007",
        "{0};3/4;5\n{1};007;12",
        "5;3/4;{0}\n12;007;{1}",
        "1;5;{0};3/4\n2;12;{1};007",
        "5: {0} 3/4\n12: {1} 007",
        "5. {0} (3/4)\n12) {1} - 007",
        "5 {0} 3/4\n12 - {1} 007",
        "- Square 5: {0} Answer: 3/4\n- Square ١٢: {1} -> 007",
        '[{{"square": 5, "question": "{0}", "answer": "3/4"}},'
        ' {{"square": 12, "question": "{1}", "answer": "007"}}]',
    ],
)
def test_same_questions_same_result(layout):
    text = layout.format(*(each.question for each in QUESTIONS))
    for encoding in ("utf-8", "utf-16"):
        assert parse_questions(text.encode(encoding), 30)[0] == QUESTIONS


@pytest.mark.parametrize(
    "text",
    [
        "Question,Answer\n7 x 8,56\n10 - 3,7",
        "7 x 8,56\n10 - 3,7",
        "Sums\n7 x 8 = 56\n10 - 3 = 7",
    ],
)
def test_questions_without_squares_are_spread_evenly(text):
    questions, notes = parse_questions(text.encode(), 30)
    assert questions == (Question(10, "7 x 8", "56"), Question(20, "10 - 3", "7"))
    assert "spread evenly" in str(notes[-1])


def test_a_numbered_list_names_no_squares():
    questions, notes = parse_questions(b"1. A? a\n2. B? b\n3. C? c", 40)
    assert [each.square for each in questions] == [10, 20, 30]
    assert "row numbers" in str(notes[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("square,question,answer\n5,Why?,", "line 2: .*needs a square, a question and an answer"),
        ("square,question,answer\n,Why?,So", "line 2: .*needs a square"),
        ("square,question,answer\n5,Red, or blue?,Red", "line 2: .*more cells"),
        ("square,question,answer\n30,Why?,So", "line 2: .*from 1 to 29, not 30"),
        ("square,question,answer\n#REF!,Why?,So", "line 2: .*not a whole number"),
        ("5: Why? So\n6: How?", "line 2: .*needs"),
        ("5,Maps,Capital of France?,Paris", "line 1: cannot tell the columns apart"),
        ("Quiz\n5,Red, or blue?,Red", "line 2: cannot tell the columns apart"),
        ("Nothing here", "no questions"),
    ],
)
def test_faults_name_their_line(text, message):
    with pytest.raises(BoardError, match=message):
        parse_questions(text.encode(), 30)


@pytest.mark.parametrize("header", ["Svar,Felt,Spørgsmål", "Đáp án,Ô,Câu hỏi", "जवाब,खाना,सवाल"])
def test_a_header_in_each_of_the_pages_languages(header):
    questions, _ = parse_questions(f"{header}\n7,12,3 + 4".encode(), 30)
    assert questions == (Question(12, "3 + 4", "7"),)
