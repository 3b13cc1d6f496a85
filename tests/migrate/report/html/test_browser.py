"""The page in a real browser."""

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from migrate.report.html import render
from tests.commands import invoke
from tests.migrate.report.html.samples import NEW, OLD, mixed, saying

# Each element's text colour, with the first opaque background behind it.
COLOURS = """return [...document.body.querySelectorAll("*")].map((element) => {
  let under = element;
  while (getComputedStyle(under).backgroundColor.startsWith("rgba")) under = under.parentElement;
  return [getComputedStyle(element).color, getComputedStyle(under).backgroundColor];
})"""


def find(page, selector):
    return page.find_element("css selector", selector)


def texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return page.execute_script(script, selector)


def shown(page):
    """How many findings are shown, which the live count must say too."""
    count = page.execute_script(
        "return [...document.querySelectorAll('article')]"
        ".filter((e) => getComputedStyle(e).display != 'none').length"
    )
    assert find(page, "output").text.startswith(f"{count:,} of ")
    return count


def choose(page, name, value):
    Select(find(page, f"[name={name}]")).select_by_value(value)


def luminance(colour):
    channels = [int(each) / 255 for each in colour[4:-1].split(",")]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_a_run_shows_its_totals_diffs_and_added_imports(show, project):
    (project / "a.py").write_text("import numpy as np\nx = np.product([1])\ny = np.math.pi\n")
    page = show(invoke("run", "--select", "numpy", "--format", "html").stdout)
    assert find(page, "h1").text == "2 fixed, none left"
    assert texts(page, "article del mark")[0] == "product"
    assert texts(page, "article ins") == ["x = np.prod([1])", "y = math.pi"]
    assert texts(page, ".rest ins") == ["import math", ""]


def test_filters_combine_and_work_from_the_keyboard(show):
    page = show(mixed())
    assert shown(page) == 5
    choose(page, "state", "left")
    assert shown(page) == 3
    choose(page, "verdict", "not run")
    assert shown(page) == 1
    choose(page, "rule", "torch/eig")
    assert shown(page) == 0
    assert find(page, "#no-match").is_displayed()
    find(page, "[name=clear]").send_keys(Keys.ENTER)
    assert shown(page) == 5
    find(page, "input").send_keys("B0.py", Keys.ENTER)
    assert shown(page) == 2
    assert texts(page, ".file:not([hidden]) h3") == ["b0.py"]
    find(page, "input").send_keys(Keys.TAB, Keys.END)
    assert texts(page, "article:not([hidden]) h4 code") == ["torch/qr"]


def test_markup_in_users_text_stays_text_and_nothing_is_fetched(show, server):
    text = "\"'></pre></script><img src=x onerror=window.ran=1><script>window.ran=1</script>{{7}}"
    page = show(saying(text))
    assert page.execute_script("return [window.ran, document.images.length]") == [None, 0]
    assert len(texts(page, "script")) == 1
    assert texts(page, "del, h3, h4 code, pre") == [text] * 6
    assert server.requests == ["/"]
    assert page.get_log("browser") == []


def test_the_policy_stops_markup_that_escaping_would_miss(show, server):
    page = show(render(mixed()).replace("<main>", "<img src=x><script>window.ran=1</script><main>"))
    assert page.execute_script("return window.ran") is None
    assert server.requests == ["/"]


def test_both_schemes_have_enough_contrast(show):
    for scheme in ("light", "dark"):
        pairs = show(mixed(), scheme=scheme).execute_script(COLOURS)
        assert (luminance(pairs[0][1]) < 0.1) == (scheme == "dark")
        assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_without_scripts_only_the_filters_are_missing(show):
    page = show(mixed(), scripts=False)
    assert not find(page, "#filters").is_displayed()
    assert find(page, "h1").text == "2 fixed, 3 left; verification failed"
    assert find(page, "figure .bar").accessible_name == "2 fixed, 1 unsafe fix, 1 manual, 1 dropped"
    assert texts(page, "#rules td:not(.share)") == ["2", "0", "0", "2", "0", "1"]
    assert all(each.is_displayed() for each in page.find_elements("tag name", "article"))
    find(page, "article summary").click()
    dropped = find(page, "[data-verdict=differs]").text
    assert all(words in dropped for words in (OLD, NEW, "values", "assert 6"))


def test_long_lines_fit_a_narrow_screen(show):
    page = show(saying("x" * 5000), width=360)
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360


def test_five_thousand_findings_stay_small_and_can_be_filtered(show, server):
    page = show(mixed(1000))
    assert len(server.page) < 4_000_000
    assert shown(page) == 5000
    choose(page, "verdict", "differs")
    assert shown(page) == 1000
