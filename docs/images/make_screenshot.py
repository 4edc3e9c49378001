"""Make the README's picture, report.png, from the demo's report. Run `make demo` first; it needs chromium on PATH."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

REPORT = Path(__file__).resolve().parents[2] / "runs" / "demo" / "report.html"
PICTURE = Path(__file__).with_name("report.png")
WIDTH, MARGIN = 1200, 15
MOST_BYTES = 400_000


def photograph(chromium: str) -> Image.Image:
    """The top of the task's page, down to its views."""
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": WIDTH, "height": 1200}, color_scheme="dark")
        page.goto(f"{REPORT.as_uri()}#task=desk_lamp")
        page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
        bottom = page.locator(".views").evaluate("card => card.getBoundingClientRect().bottom")
        shot = page.screenshot(clip={"x": 0, "y": 0, "width": WIDTH, "height": bottom + MARGIN})
    return Image.open(io.BytesIO(shot)).convert("RGB")


def compress(picture: Image.Image) -> bytes:
    """Round colours no more than the size limit demands. A palette would put bands in the renders."""
    for step in (1, 2, 3, 4):
        encoded = io.BytesIO()
        picture.point([value - value % step for value in range(256)] * 3).save(encoded, "PNG", optimize=True)
        if encoded.tell() < MOST_BYTES:
            return encoded.getvalue()
    sys.exit(f"{PICTURE}: it would be over {MOST_BYTES:,} bytes. Lower WIDTH.")


def main() -> None:
    if not REPORT.is_file():
        sys.exit(f"{REPORT}: not found. Run `make demo` first.")
    if not (chromium := shutil.which("chromium")):
        sys.exit("There is no chromium on PATH. Install it.")
    PICTURE.write_bytes(compress(photograph(chromium)))
    print(f"{PICTURE}: {PICTURE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
