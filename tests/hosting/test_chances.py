import pytest

# Each wall of snakes leaves one square in six to get past it.
WALLS = [[square, 1] for square in range(7, 200) if square % 6]


def test_a_board_that_takes_practically_for_ever_gets_no_table(server):
    game = {"game": "snakes", "board": {"size": 204, "jumps": WALLS}}
    for path, body in (
        ("tables", game | {"seats": {"red": "here"}}),
        ("records", {"record": game}),
    ):
        reply = server.http.post(f"/api/{path}", json=body)
        assert (reply.status_code, reply.json()["error"]["kind"]) == (422, "board")


def test_the_chances_follow_the_game(server):
    # Only a 1 finishes from 3, so whoever rolls first from there wins 1 time in 2 - 5/6.
    table = server.table("snakes", board={"size": 4, "jumps": []})
    server.dice.load(3, 3, 1)
    table.play("roll", "roll", "roll")
    *_, level, won = table.get("/chances?ply=0")["chances"]
    assert level == pytest.approx({"red": 6 / 11, "yellow": 5 / 11}, abs=1e-6)
    assert won == {"red": 1, "yellow": 0}
    assert table.get("/chances") == {"ply": 3, "chances": [won]}
    assert table.request("GET", "/chances?ply=4").status_code == 409
    assert server.table("ludo").request("GET", "/chances").status_code == 422
