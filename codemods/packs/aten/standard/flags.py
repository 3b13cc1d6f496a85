"""How compilers are asked for a standard that PyTorch's headers reject."""

import re

from codemods.releases import Releases

OLD_YEAR = r"(?P<year>98|03|0x|11|1y|14)\b"
OLD_FLAG = re.compile(rf"(?<![\w/-])(?:--?std[= ]|[/-]std:)(?:c|gnu)\+\+{OLD_YEAR}")


def standard(releases: Releases) -> str:
    """The standard to ask for where one has to be named."""
    return "20" if releases.has("torch", "2.13") else "17"
