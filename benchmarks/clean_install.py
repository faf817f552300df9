"""Install Wearhouse as a user would, and run the demo away from the checkout.

    python benchmarks/clean_install.py wheel python3.11
    python benchmarks/clean_install.py git python3.13

`git` installs the last commit. The install is then made read-only, and everything lives in a folder
with spaces and accents.
"""

import argparse
import os
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
# Root writes to read-only folders unless it gives up that right.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["wheel", "git"])
    parser.add_argument("python", help="the interpreter to install for")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="atelier été ") as scratch:
        folder = Path(scratch)
        environment = install(options.source, options.python, folder)
        run("chmod", "-R", "a-w", environment, cwd=folder)
        before = contents(environment)

        wearhouse, workspace = environment / "bin" / "wearhouse", "ma flotte à café"
        for command in (
            ["--help"],
            ["demo", workspace],
            ["demo", "une deuxième"],
            ["sql", workspace, "who_to_call_in", "--output", "liste é.xlsx"],
        ):
            started, used = time.perf_counter(), os.times().children_user
            run(*AS_A_USER, wearhouse, *command, cwd=folder)
            seconds, cpu = time.perf_counter() - started, os.times().children_user - used
            print(f"wearhouse {command[0]}: {seconds:.2f} s, {cpu:.2f} s of CPU", flush=True)

        assert "Call in now" in (folder / workspace / "report.html").read_text(encoding="utf-8")
        assert contents(environment) == before, "the install was written to"
        print(f"Passed: {options.source} on {options.python}.")


def install(source: str, python: str, folder: Path) -> Path:
    environment = folder / "environnement"
    run(python, "-m", "venv", environment, cwd=folder)
    pip = [environment / "bin" / "python", "-m", "pip", "--quiet"]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", ROOT, cwd=folder)
        package = str(next(folder.glob("wearhouse-*.whl")))
    else:
        commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True)
        package = f"git+{ROOT.as_uri()}@{commit.strip()}"
    if uv := shutil.which("uv"):
        # Quicker than pip for the dependencies, which have the ranges that a user gets.
        arguments = "--quiet", "--compile-bytecode", "--link-mode=copy", "--python", pip[0]
        run(uv, "pip", "install", *arguments, "-r", ROOT / "pyproject.toml", cwd=folder)
    run(*pip, "install", package, cwd=folder)
    return environment


def run(*command: object, cwd: Path) -> None:
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # numba's cache, which a read-only install keeps in the user's own folder, starts empty.
    variables["XDG_CACHE_HOME"] = str(cwd / "cache")
    subprocess.run(list(map(str, command)), cwd=cwd, env=variables, check=True)


def contents(folder: Path) -> set[tuple[Path, int]]:
    return {(path, path.lstat().st_mtime_ns) for path in folder.rglob("*") if not path.is_dir()}


if __name__ == "__main__":
    main()
