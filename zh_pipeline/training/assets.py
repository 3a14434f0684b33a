"""Fill `assets/`: from the folder that `ZH_PIPELINE_CORPORA` names, or else by download."""

import os
import shutil
import sys
from pathlib import Path

from weasel.cli.assets import project_assets
from weasel.util import get_checksum, load_project_config


def gather_assets(project: Path) -> list[str]:
    """Fetch the project's assets, and give a line for each that is missing or damaged."""
    assets = load_project_config(project)["assets"]
    if corpora := os.environ.get("ZH_PIPELINE_CORPORA"):
        for asset in assets:
            source = Path(corpora, Path(asset["dest"]).relative_to("assets"))
            _copy(source, project / asset["dest"])
    else:
        project_assets(project)

    problems = []  # weasel reports these too, but then exits with 0
    for asset in assets:
        path = project / asset["dest"]
        if not path.exists():
            problems.append(f"{asset['dest']}: missing; put it there or in ZH_PIPELINE_CORPORA")
        elif asset.get("checksum") and get_checksum(path) != asset["checksum"]:
            problems.append(f"{asset['dest']}: its checksum is not the one in project.yml")
    return problems


def _copy(source: Path, target: Path) -> None:
    """Copy contents alone, since a read-only source must not make a read-only copy."""
    for path in [source, *source.rglob("*")]:
        if path.is_file():
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


if __name__ == "__main__":
    sys.exit("\n".join(gather_assets(Path.cwd())) or 0)
