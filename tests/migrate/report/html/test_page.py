"""What the page says, without a browser."""

import html

from codemods.model import Safety, SourceError
from migrate.report.html import render
from migrate.report.html.diffs import other_rows, site_rows
from migrate.results import Result
from tests.migrate.report.html.samples import NEW, OLD, becoming, entry, mixed, saying


def marked(cell):
    return [text for text, is_marked in cell.spans if is_marked]


def test_the_headline_claims_no_more_than_happened(project):
    for headline, result in {
        "Nothing to migrate": Result(),
        "No findings; 1 error": Result(errors=[SourceError(project, "cannot parse")]),
        "1 finding left": Result([entry(chosen=True)], is_held_back=True),
        "2 fixed, 3 left; verification failed": mixed(),
        "Refused: 1 blocking site": Result([entry(blocks=True)], refused=True),
    }.items():
        assert f"<h1>{headline}</h1>" in render(result)


def test_a_step_of_a_plan_needs_no_source():
    step = entry(safety=Safety.MANUAL, source=(), step=1)
    page = render(Result([step], plan=(("Rename it", "pending"),)))
    assert '<li>Rename it <span class="badge warn">pending</span></li>' in page


def test_invisible_characters_and_stray_bytes_are_spelled_out():
    page = render(saying("é\u202e\x1b\udcff"))
    assert "é⟨U+202E⟩⟨U+001B⟩⟨0xFF⟩" in page
    assert not set(page) & set("\u202e\x1b\udcff")


def test_no_line_is_a_workflow_command():
    text = "a\n  ::error::b ###[error]c"
    page = render(saying(text))
    assert "##[" not in page
    assert not any(line.lstrip().startswith("::") for line in page.splitlines())
    assert text in html.unescape(page)


def test_huge_texts_are_cut_and_a_huge_script_is_left_out():
    page = render(saying("x" * 1_000_000))
    assert len(page) < 1_000_000
    assert "too long for this page" in page


def test_a_long_line_is_cut_around_its_change():
    padding = "1, " * 5000
    [row] = site_rows(entry(source=(padding + OLD,), proposal=becoming(padding + NEW)))
    assert (marked(row.old), marked(row.new)) == (["product"], ["prod"])
    assert row.old.spans[0] == ("…", False)
    [row] = site_rows(entry(source=(padding + OLD + padding,), proposal=("", ()), column=15009))
    assert marked(row.old) == ["np.product"]
    assert sum(len(text) for text, _ in row.old.spans) < 500


def test_a_line_is_shown_again_only_if_its_finding_does_not_show_how_it_ends_up():
    fixed = [entry(chosen=True)]
    assert list(other_rows([OLD], [NEW], fixed)) == []
    [row] = other_rows([OLD], [NEW.replace("0", "1")], fixed)
    assert marked(row.new) == ["prod", "1"]


def test_a_repetitive_file_has_no_other_changes_but_a_removed_line_is_one():
    fixed = [entry(line=line, chosen=True) for line in range(1, 400, 2)]
    assert list(other_rows([OLD, ""] * 200, [NEW, ""] * 200, fixed)) == []
    assert list(other_rows([OLD, "import old"], [NEW], fixed[:1]))[-1].new is None
