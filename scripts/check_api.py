"""Fails if anything that a release made public is gone or has changed.

It lists the Rust crates' items, the Python package's names and arguments, the commands' flags, and the
routes and JSON keys, one to a line. Every line of released-api.txt must still be among them. With --list it
prints the lines, which is how a release renews that file. It needs cargo-public-api and the Python package.

usage: check_api.py PATH/TO/guti [--list]
"""

import importlib
import inspect
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import run, verdict

RELEASED = Path(__file__).with_name("released-api.txt")
NO_PROMISE = re.compile(r"^impl\S* !|::(Freeze|Unpin|UnsafeUnpin) for ")


def shortened(item: str) -> str:
    """Keeps the path of the item itself, but not those of the types that it uses, whose modules may move."""
    # Private fields are no promise, whether they have names or not.
    item = re.sub(r"\(_(, _)*\)$", "", item)
    own = re.match(r"(#\[\S+\] )*pub( [a-z]+)* [\w:]+", item)
    end = own.end() if own else 0
    return item[:end] + re.sub(r"\b(?:[a-z_][a-z_0-9]*::)+(?=[A-Z])", "", item[end:])


def rust() -> Iterator[str]:
    metadata = json.loads(run("cargo", "metadata", "--no-deps", "--format-version", "1"))
    crates = [package["name"] for package in metadata["packages"] if "/crates/" in package["manifest_path"]]
    folder = Path(metadata["target_directory"]) / "api"
    # Rustdoc's JSON is not stable yet.
    flags = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Z unstable-options --output-format json"}
    command = ["cargo", "doc", "--locked", "--quiet", "--no-deps", "--target-dir", str(folder)]
    command += [f"--package={crate}" for crate in crates]
    subprocess.run(command, check=True, env=os.environ | flags)
    for crate in crates:
        path = folder / "doc" / f"{crate.replace('-', '_')}.json"
        items = run("cargo-public-api", "--rustdoc-json", str(path), "--omit", "blanket-impls").splitlines()
        yield from (shortened(item) for item in items if not NO_PROMISE.search(item))


def python_item(name: str, item: Any) -> Iterator[str]:
    yield name
    if inspect.ismodule(item):
        for member in item.__all__:
            yield from python_item(f"{name}.{member}", getattr(item, member))
    elif inspect.isclass(item):
        # A private base class is part of the class that users see.
        classes = [each for each in item.__mro__ if each is item or each.__name__.startswith("_")]
        own = {
            key: value
            for each in classes
            for key, value in [*inspect.get_annotations(each).items(), *vars(each).items()]
        }
        for member, value in own.items():
            is_special = member.endswith("__") and inspect.isfunction(value)
            if is_special or not member.startswith("_"):
                yield from python_item(f"{name}.{member}", getattr(item, member, None))
    elif inspect.isfunction(item):
        parameters = inspect.signature(item).parameters.values()
        yield f"{name} requires {[each.name for each in parameters if each.default is each.empty]}"
        for place, each in enumerate(parameters):
            default = "" if each.default is each.empty else f"={each.default!r}"
            at = "" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else f" at {place}"
            yield f"{name} takes {each.name}{default}{at}"


def commands(guti: str, *words: str) -> Iterator[str]:
    name, text = " ".join(("guti", *words)), run(guti, *words, "--help")
    yield name
    for flags in re.findall(r"(?m)^ {2,6}((?:-\w, )?--[\w-]+)", text):
        yield from (f"{name} {flag}" for flag in flags.split(", "))
    listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
    for command in re.findall(r"(?m)^  ([\w-]+)", listed):
        if command != "help":
            yield from commands(guti, *words, command)


def routes() -> Iterator[str]:
    api = json.loads(Path("docs/openapi.json").read_text())
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}"
            for parameter in operation.get("parameters", []):
                yield f"{method.upper()} {path} ?{parameter['name']}"
    schemas = api["components"]["schemas"]

    def keys(schema: dict[str, Any]) -> Iterator[str]:
        """Its own, and those of the schemas that it is made of."""
        yield from schema.get("properties", {})
        for part in schema.get("allOf", []):
            yield from keys(schemas[part["$ref"].rpartition("/")[2]] if "$ref" in part else part)

    for name, schema in schemas.items():
        yield from (f"JSON {name}.{key}" for key in keys(schema))


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--list"]):
        sys.exit(__doc__)
    python = python_item("guti", importlib.import_module("guti"))
    lines = dict.fromkeys([*rust(), *python, *commands(sys.argv[1]), *routes()])
    if sys.argv[2:]:
        print("\n".join(lines))
        return 0
    released = RELEASED.read_text().splitlines()
    return verdict([f"gone or changed: {line}" for line in released if line not in lines], len(released))


if __name__ == "__main__":
    sys.exit(main())
