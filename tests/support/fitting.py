"""Finds text that does not fit where the page puts it."""

# Text that is clipped, spills out of its box, or needs scrolling sideways.
CUT_OFF = """() => {
    const root = document.documentElement;
    const found = root.scrollWidth > root.clientWidth ? ["the page scrolls sideways"] : [];
    const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const BOXES = "button, .button, .card, .dock, .plate, label, dialog";
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement;
        const shown = node.data.trim() && parent.checkVisibility({visibilityProperty: true});
        if (!shown || parent.closest(".unseen, svg, option, textarea, .face, .marker")) continue;
        const range = new Range();
        range.selectNode(node);
        const text = range.getBoundingClientRect();
        let [across, down] = [true, true];
        for (let box = parent; box && (across || down); box = box.parentElement) {
            const {overflowX, overflowY, position} = getComputedStyle(box);
            const edge = box.getBoundingClientRect();
            const slack = 0.2 * parseFloat(getComputedStyle(parent).fontSize);
            across &&= !(overflowX === "auto" && box.matches(".results-frame, .comparison"));
            down &&= overflowY !== "auto";
            const wide = across && (text.left < edge.left - 1 || text.right > edge.right + 1);
            const tall = down && (text.top < edge.top - slack || text.bottom > edge.bottom + slack);
            if ((wide || tall) && (overflowX !== "visible" || box.matches(BOXES))) {
                found.push(`"${node.data.trim()}" in ${box.id || box.className || box.tagName}`);
                break;
            }
            if (["fixed", "absolute"].includes(position)) break;
        }
    }
    return found;
}"""

# The words that run over two lines, in the last text of each element.
BROKEN_WORDS = """all => all.flatMap(({lastChild: text}) =>
    [...text.data.matchAll(/\\S+/g)].filter(word => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""
