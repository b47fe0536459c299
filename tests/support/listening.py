"""A player with a screen reader: live regions and the focused control's name are all they get."""

import re

from playwright.sync_api import expect

EARS = """
window.heard = [];
new MutationObserver((changes) => {
    const modal = [...document.querySelectorAll("dialog[open]")].at(-1);
    for (const { target, addedNodes } of changes) {
        const live = target.closest?.("[aria-live], [role=log], [role=status], [role=alert]");
        const exposed = live?.checkVisibility() && !live.closest("[aria-hidden=true]");
        if (!exposed || document.hidden || (modal && !modal.contains(live))) continue;
        if (document.readyState === "loading") continue;
        heard.push(...[...addedNodes].map((node) => node.textContent).filter(Boolean));
    }
}).observe(document, { subtree: true, childList: true });
"""

FOCUS_FAULT = """async () => {
    await new Promise(requestAnimationFrame);
    const focused = document.activeElement;
    if (focused === document.body) return "the focus is on the body";
    const name = focused.outerHTML.slice(0, 90);
    if (!focused.checkVisibility({opacityProperty: true})) return `${name} is hidden`;
    const {left, right, top, bottom} = focused.getBoundingClientRect();
    const middle = (from, to, limit) => (Math.max(from, 0) + Math.min(to, limit)) / 2;
    const [x, y] = [middle(left, right, innerWidth), middle(top, bottom, innerHeight)];
    const over = document.elementFromPoint(x, y);
    // Unseen buttons lie over the coins, and may overlap.
    const clear = over && (focused.contains(over) || over.matches(".pick"));
    return clear ? null : `${name} is under ${over?.outerHTML.slice(0, 90)}`;
}"""


class Listener:
    def __init__(self, device):
        self.device, self.page = device, device.page
        device.context.add_init_script(EARS)

    @property
    def heard(self):
        return self.page.evaluate("heard")

    def hear(self, pattern, after=0):
        """Wait for an announcement later than the first `after`. Gives its index and its text."""
        index, text = self.page.wait_for_function(
            """([pattern, after]) => [...heard.entries()]
                .find(([index, text]) => index >= after && new RegExp(pattern).test(text))""",
            arg=[pattern, after],
        ).json_value()
        return index, text

    @property
    def focused(self):
        """The role and name of the focused control, as the browser computes them."""
        self.check_focus()
        return self.device(":focus").aria_snapshot().splitlines()[0]

    def check_focus(self):
        # The page mends the focus before it paints, which can be just after the first look.
        fault = self.page.evaluate(FOCUS_FAULT) and self.page.evaluate(FOCUS_FAULT)
        assert not fault, fault

    def press(self, key):
        self.page.keyboard.press(key)
        self.check_focus()

    def tab_to(self, name, key="Tab"):
        for _ in range(60):
            self.page.keyboard.press(key)
            # Past the last control, the browser's own come.
            if self.device(":focus").count() and re.search(name, self.focused):
                return
        raise AssertionError(f"{key} does not reach {name}")

    def expect_focus_on(self, name):
        expect(self.device(":focus")).to_have_accessible_name(re.compile(name))
        self.check_focus()

    def hide_page(self, hidden):
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
