from hypothesis import given
from hypothesis import strategies as st

from codemods.edits import Draft
from codemods.model import Edit


@given(st.text("ab\n", max_size=12), st.data())
def test_rounds_of_edits_compose(original, data):
    draft, expected = Draft(original), original
    for _ in range(3):
        points = sorted(data.draw(st.sets(st.integers(0, len(expected)), max_size=4)))
        edits = [
            Edit(start, data.draw(st.integers(start, limit)), data.draw(st.text("XY", max_size=3)))
            for start, limit in zip(points, [*points[1:], len(expected)], strict=False)
        ]
        for edit in reversed(edits):
            expected = expected[: edit.start] + edit.text + expected[edit.end :]
        draft = draft.edited(edits)
        assert draft.text == expected
    for offset, letter in enumerate(expected):
        if letter not in "XY":
            assert original[draft.original_offset(offset)] == letter
