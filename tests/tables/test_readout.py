from pasa.i18n.phrases import render


def test_any_point_of_a_game_is_put_in_words(server):
    table = server.table("snakes", board={"size": 20, "jumps": [[3, 11], [13, 6]]})
    server.dice.load(3)
    table.play("roll")

    def red(query=""):
        phrases = table.stranger.get(f"/whereabouts{query}")["players"]["red"]
        return " ".join(render(phrase) for phrase in phrases)

    assert red("?ply=0") == "Red is at the start, 20 from the end. A 3 leads up a ladder to 11."
    assert red() == "Red is on 11, 9 from the end. A 2 leads down a snake to 6."
    for ply in (-1, 2):
        assert table.request("GET", f"/whereabouts?ply={ply}").status_code == 409
