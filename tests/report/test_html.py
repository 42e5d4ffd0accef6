"""The page, as a browser lays it out."""

import html
import json
import os
import re
import subprocess
from importlib import import_module

import pytest

import pacsym

SOURCE = """
notation y = "y^*"

lemma square
  given x, y : real
  show 2 * x * y <= x^2 + y^2

assume folklore
  given x : real
  show exp(x) >= x + 1

theorem leaning
  show exp(3) >= 4 by folklore(x := 3)

erratum misprint "<script>document.title = 'run'</script>"
  given x > 0
  show x^2 / 2 >= x

lemma long
  given x : real
  show LONG = LONG
""".replace("LONG", " + ".join(f"x / (x^2 + {k})" for k in range(1, 30)))
#: The page has no script and forbids any, so this measures it from a page around it.
PROBE = """<iframe style="width: 700px" srcdoc="PAGE" onload="
  const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const [top, bottom] = [...page.querySelector('mfrac').children].map(part => part.getBoundingClientRect());
  const [base, star] = [...all('msup').find(power => power.textContent == 'y*').children]
    .map(part => part.getBoundingClientRect());
  document.body.textContent = JSON.stringify({
    title: page.title,
    stacked: top.bottom <= bottom.top,
    apart: star.left >= base.right - 1,
    overflowing: all('html, section').filter(part => part.scrollWidth > part.clientWidth + 1).length,
    broken: all('a').map(a => a.getAttribute('href')).filter(to => !page.getElementById(to.slice(1))),
    fills: Object.fromEntries(all('svg a').map(a =>
      [a.getAttribute('href'), this.contentWindow.getComputedStyle(a.querySelector('rect')).fill])),
    edges: all('svg a[href$=leaning] path').length,
  })"></iframe>"""


@pytest.fixture
def page(tmp_path):
    (tmp_path / "page.pac").write_text(SOURCE)
    return pacsym.report(tmp_path / "page.pac", output=tmp_path / "page.html").text


def test_the_page_needs_nothing_else(page):
    assert not re.search(r"<script|<link|<img|src=|url\(|@import|https?:", page)


def test_the_page_in_a_browser(page, tmp_path, tool):
    (tmp_path / "probe.html").write_text(PROBE.replace("PAGE", html.escape(page)), encoding="utf-8-sig")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    browser = tool("chromium", "chromium-browser", "google-chrome")
    command = [
        browser,
        *flags.split(),
        f"--user-data-dir={tmp_path / 'profile'}",
        (tmp_path / "probe.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    seen = json.loads(re.search(r"<body>(\{.*\})", dom)[1])
    fills = seen.pop("fills")
    assert seen == {
        "title": "Page",
        "stacked": True,
        "apart": True,
        "overflowing": 0,
        "broken": [],
        "edges": 1,
    }
    assert len({fills["#pac:square"], fills["#pac:leaning"], fills["#pac:misprint"]}) == 3
    assert fills["#pac:square"] == fills["#pac:long"]


def test_a_crowded_graph_keeps_theorems_and_whatever_is_not_proved(monkeypatch, request):
    monkeypatch.setattr(import_module("pacsym.report.graph"), "MAX_IN_FULL", 3)
    page = request.getfixturevalue("page")
    boxes = re.findall(r'<a href="#pac:(\w+)" class=', page[page.index("<svg") : page.index("</svg>")])
    assert sorted(boxes) == ["folklore", "leaning", "misprint"] and "proved lemmas are left out" in page
