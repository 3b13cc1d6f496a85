from pathlib import Path

import pytest

from migrate.errors import UserError
from migrate.verify.settings import VerifySettings, parse_verify_settings


def test_a_full_table():
    table = {"timeout": 5, "names": {"a": "b"}, "adapters": {"lib.T": {"values": "t.data"}}}
    assert parse_verify_settings(table, Path("x.toml")) == VerifySettings(**table)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"timeuot": 1}, "no key `timeuot`"),
        ({"timeout": True}, "positive number"),
        ({"names": {"a": 1}}, "must be a string"),
        ({"adapters": []}, "must be a table"),
        ({"adapters": {"T": {"sizes": "t.s"}}}, "needs `values`"),
        ({"adapters": {"T": {"values": "t."}}}, "not a Python expression"),
    ],
)
def test_a_bad_table_names_the_file_and_the_cause(table, cause):
    with pytest.raises(UserError, match=f"x.toml.*{cause}"):
        parse_verify_settings(table, Path("x.toml"))
