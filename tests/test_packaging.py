"""What a package index and a wheel are given."""

import re
import runpy
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
for_an_index = runpy.run_path(str(ROOT / "hatch_build.py"))["for_an_index"]


def test_no_link_of_the_readme_is_left_relative():
    readme = (ROOT / "README.md").read_text("utf-8")
    for repository in (None, "https://example.org/a"):
        targets = re.findall(r"\]\((.*?)\)", for_an_index(readme, repository))
        assert [target for target in targets if not target.startswith(("https:", "#"))] == []


def test_links_and_pictures_lead_into_a_repository():
    assert for_an_index("[a](docs/a.md#b) ![c](c.png)", "https://example.org/r/") == (
        "[a](https://example.org/r/blob/HEAD/docs/a.md#b) ![c](https://example.org/r/raw/HEAD/c.png)"
    )


def test_the_notices_of_the_models_data_are_shipped():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    shipped = "".join((ROOT / name).read_text("utf-8") for name in project["license-files"])
    for notice in ("2013 Sun Junyi", "2018 THUNLP", "Carbo Kuo", "MDBG", "TERMS AND CONDITIONS"):
        assert notice in shipped
