"""The home screen, the lit screen, the absent server, upgrades and weight. Loopback is secure."""

from playwright.sync_api import expect

from pasa.web import pages
from tests.support.browsers import find_chromium, launch_options
from tests.support.weight import weigh_pages

NOTE_LOCKS = """
    window.locks = [];
    navigator.wakeLock.request = async () => {
        const index = locks.push("held") - 1;
        return { release: () => (locks[index] = "released") };
    };
"""


def test_chromium_finds_it_installable_also_under_a_path(serve, playwright, tmp_path):
    server = serve(public_url="https://example.org/ludo")
    # Nothing is installable from a private window, which is what other tests use.
    with playwright.chromium.launch_persistent_context(
        tmp_path / "profile", **launch_options(find_chromium(playwright))
    ) as profile:
        page = profile.new_page()
        page.goto(f"{server.url}/")
        devtools = profile.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{server.url}/")


def test_the_screen_stays_on_while_a_game_runs(server, phone):
    phone.context.add_init_script(NOTE_LOCKS)
    table = server.table("snakes")
    phone.sit(table).wait_to_roll()
    assert phone.page.evaluate("locks") == ["held"]
    table.do("pause", paused=True)
    expect(phone("#prompt")).to_have_text("Paused")
    assert phone.page.evaluate("locks") == ["released"]


def test_without_the_server_a_page_explains_and_later_carries_on(server, new_device):
    phone, table = new_device(service_workers="allow"), server.table("snakes")
    phone.sit(table).page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    server.stop()
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.reload()
    expect(phone("h1")).to_have_text("The game's server cannot be reached.")
    expect(phone("main")).to_have_css("display", "flex")
    server.start()
    phone.roll()


def test_after_an_upgrade_an_open_page_runs_the_new_code(server, new_device, monkeypatch):
    phone, table = new_device(service_workers="allow"), server.table("snakes")
    phone.sit(table).page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    covers = pages.covers()
    newer = {"js/site.js": "document.documentElement.dataset.newer = 'yes';"}
    monkeypatch.setattr(pages, "covers", lambda: covers | newer)
    server.restart()
    expect(phone("html")).to_have_attribute("data-newer", "yes")
    phone.roll()


def test_no_page_is_over_150_kb_in_the_longest_language(server, new_device):
    weights = weigh_pages(server, lambda: new_device(locale="hi-IN"))
    assert 20_000 < min(weights.values()) <= max(weights.values()) <= 150_000, weights
