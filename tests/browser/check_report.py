"""Opens reports in headless Chromium, as a reader would, and clicks their buttons.

    python tests/browser/check_report.py [--screenshots FOLDER] REPORT_FOLDER...

Chromium is found on PATH, or named by the CHROMIUM variable.
"""

import argparse
import base64
import os
import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, ViewportSize, expect, sync_playwright

VIEWPORTS: dict[str, ViewportSize] = {
    "phone": {"width": 360, "height": 740},
    "desktop": {"width": 1440, "height": 900},
}
# An A4 page inside its margins.
PRINTED_PAGE: ViewportSize = {"width": 718, "height": 1047}
OFFLINE_FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]

READ_CLIPBOARD = """async (type) => {
    const [item] = await navigator.clipboard.read();
    return (await item.getType(type)).text();
}"""
CELLS_OF_HTML = """(html) => [...new DOMParser().parseFromString(html, "text/html").querySelectorAll("tr")]
    .map((row) => [...row.cells].map((cell) => cell.textContent))"""
TEXT_OF_HTML = """(html) => new DOMParser().parseFromString(html, "text/html").body.textContent"""
# A row's first cell also holds its other names, which only a phone shows there.
CELLS_OF_TABLE = """(table) => [...table.rows].map((row) => [...row.cells].map((cell) =>
    [...cell.childNodes].filter((node) => node.className !== "also").map((node) => node.textContent).join("")))"""
HALF_HIDDEN_FIGURES = """(frame) => {
    const left = frame.querySelector("th").getBoundingClientRect().right;
    const { right } = frame.getBoundingClientRect();
    return [...frame.querySelectorAll("td:not(.cut)")].filter((cell) => {
        const text = document.createRange();
        text.selectNodeContents(cell);
        const box = text.getBoundingClientRect();
        return box.width > 0 && (box.left < left - 1 || box.right > right + 1);
    }).map((cell) => cell.textContent);
}"""
SMALLEST_TEXT = 11


def require(condition: object, fault: str) -> None:
    if not condition:
        raise AssertionError(fault)


def copied_by(page: Page, button: Locator, kind: str = "text/plain") -> str:
    page.evaluate("navigator.clipboard.writeText('nothing yet')")
    page.locator("#status").evaluate("status => status.textContent = ''")
    button.click()
    expect(page.get_by_role("status")).to_have_text("Copied")
    return str(page.evaluate(READ_CLIPBOARD, kind))


def check_layout(page: Page) -> None:
    excess = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    require(excess <= 0, f"the page scrolls sideways by {excess} pixels")
    require(page.locator("script").count() == 1, "a name has become a script")
    first = page.locator(".findings p").first.bounding_box()
    require(first and page.viewport_size and first["y"] < page.viewport_size["height"], "the answer is off the screen")


def check_text_size(chart: Locator) -> None:
    svg = base64.b64decode((chart.get_attribute("src") or "").partition(",")[2]).decode()
    drawn_width = float(re.findall(r'viewBox="0 0 ([\d.]+)', svg)[0])
    smallest = min(float(size) for size in re.findall(r'font-size="([\d.]+)', svg))
    pixels = smallest * chart.evaluate("img => img.clientWidth") / drawn_width
    require(pixels >= SMALLEST_TEXT - 0.01, f"a chart has text of {pixels:.1f} pixels")


def check_charts(page: Page, report: Path) -> None:
    figures = page.locator("figure").all()
    require(0 < len(figures) == len(list(report.glob("charts/*.png"))), "the page and the folder differ in charts")
    for figure in figures:
        shown = figure.locator("img:visible")
        require(shown.evaluate("img => img.naturalWidth > 0 && img.alt"), "a chart or its alt is missing")
        if page.viewport_size == VIEWPORTS["phone"]:
            check_text_size(shown)
    figures[0].locator(".enlarge").click()
    expect(page.get_by_role("dialog").locator("img")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    for figure in (figures[0], figures[-1]):
        with page.expect_download() as saving:
            figure.get_by_role("button", name="Save chart").click()
        name = saving.value.suggested_filename
        require(saving.value.path().read_bytes() == (report / "charts" / name).read_bytes(), f"{name} was saved wrong")


def check_table(page: Page, block: Locator, report: Path) -> None:
    rows = block.locator("table").evaluate(CELLS_OF_TABLE)
    title = block.locator("h3").inner_text()
    require(len(rows) > 1, "a table is empty")
    for kind in ("text/plain", "text/html"):
        html = copied_by(page, block.get_by_role("button", name="Copy as HTML"), kind)
        require(page.evaluate(CELLS_OF_HTML, html) == rows, f"the copied {kind} is not the table")
        require(title in page.evaluate(TEXT_OF_HTML, html), f"the copied {kind} has lost its title")

    markdown = copied_by(page, block.get_by_role("button", name="Copy as Markdown"))
    require(markdown.count("\n|") == len(rows) + 1, "the copied Markdown has the wrong rows")
    require(markdown in (report / "report.md").read_text(encoding="utf-8"), "the copied Markdown is not in report.md")

    bbcode = copied_by(page, block.get_by_role("button", name="Copy as BBCode"))
    require(bbcode.count("[tr]") == len(rows), "the copied BBCode has the wrong rows")
    for row in rows[1:]:
        line = "".join(f"[td]{cell}[/td]" for cell in row)
        require(line in bbcode.replace("\u200b", ""), f"the copied BBCode lacks {line}")


def check_swiping(page: Page) -> None:
    for frame in page.locator(".scroll").all():
        for distance in (0, 37, 9999):
            frame.evaluate("(frame, distance) => frame.scrollTo(distance, 0)", distance)
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            hidden = frame.evaluate(HALF_HIDDEN_FIGURES)
            require(not hidden, f"a swiped table hides digits of {hidden}")


def check_sheets(page: Page, report: Path) -> None:
    for sheet in report.glob("*.csv"):
        with page.expect_download() as saving:
            page.get_by_role("button", name=f"Save {sheet.name}").click()
        require(saving.value.path().read_bytes() == sheet.read_bytes(), f"{sheet.name} was saved wrong")


def check_code(page: Page) -> None:
    for section, name in (("#rule", "Copy the rule"), ("#again", "Copy the command")):
        shown = page.locator(f"{section} code").first.text_content()
        require(shown and copied_by(page, page.get_by_role("button", name=name).first) == shown, f"{name} failed")
    # As on a page served over plain http, where this way of copying doesn't exist.
    page.evaluate("window.ClipboardItem = undefined")
    command = copied_by(page, page.get_by_role("button", name="Copy the command"))
    require(command.startswith("friction "), "the older way of copying failed")


def check_print(page: Page) -> None:
    page.set_viewport_size(PRINTED_PAGE)
    page.emulate_media(media="print")
    require(page.locator("button:not(.enlarge):visible").count() == 0, "buttons are printed")
    ink = page.evaluate("getComputedStyle(document.body).color.match(/\\d+/g).map(Number)")
    require(max(ink) < 128, "the page prints in pale ink")
    is_cut = "tables => tables.some((table) => table.getBoundingClientRect().right > innerWidth)"
    require(not page.locator("table").evaluate_all(is_cut), "a table runs off the printed page")


def check_report(browser: Browser, report: Path, device: str, screenshots: Path | None) -> None:
    context = browser.new_context(viewport=VIEWPORTS[device], permissions=["clipboard-read", "clipboard-write"])
    page = context.new_page()
    address = (report / "report.html").resolve().as_uri()
    faults: list[str] = []
    page.on("console", lambda message: faults.append(message.text) if message.type in ("error", "warning") else None)
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: faults.append(f"loads {request.url}") if request.url != address else None)
    page.goto(address)
    if screenshots:
        page.screenshot(path=screenshots / f"{report.name}-{device}.png", full_page=True)
        page.pdf(path=screenshots / f"{report.name}.pdf", format="A4", margin={"left": "1cm", "right": "1cm"})

    check_layout(page)
    check_charts(page, report)
    for summary in page.locator("summary").all():
        summary.click()
    check_swiping(page)
    check_sheets(page, report)
    for block in (page.locator(".table").first, page.locator(".table").last):
        check_table(page, block, report)
    check_code(page)
    check_print(page)
    require(not faults, "; ".join(faults))
    context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshots", type=Path, help="a folder for pictures of each page, and its PDF")
    parser.add_argument("reports", type=Path, nargs="+")
    arguments = parser.parse_args()
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        sys.exit("Chromium was not found. Put it on PATH, or set CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE_FLAGS)
        for report in arguments.reports:
            for device in VIEWPORTS:
                print(f"{report.name} on a {device}: ", end="", flush=True)
                check_report(browser, report, device, arguments.screenshots)
                print("ok")
        browser.close()


if __name__ == "__main__":
    main()
