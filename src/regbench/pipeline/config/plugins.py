"""Users' own systems: a class that the config names, or that a package registers."""

from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from msgspec.structs import replace

from regbench.errors import InputError
from regbench.pipeline.config.shape import Config, Plugin
from regbench.pipeline.receipts.code import imports_of
from regbench.pipeline.receipts.digests import Digests
from regbench.systems.registry import SYSTEMS, SystemEntry, needs


def registered() -> dict[str, str]:
    """Return the class of each system that an installed package offers."""
    return {point.name: point.value for point in entry_points(group="regbench.systems")}


def plugins(config: Config) -> dict[str, Plugin]:
    """Return the user's systems. The config may add to what a package registers, or replace it."""
    named = dict(config.plugins)
    for name, source in registered().items():
        configured = named.get(name, Plugin())
        named[name] = configured if configured.source else replace(configured, source=source)
    return {name: plugin for name, plugin in named.items() if plugin.source}


def entry_of(name: str, plugin: Plugin) -> SystemEntry:
    """Describe a plugin as the registry describes a built-in system."""
    title = plugin.title or name
    is_like_ours = name in SYSTEMS and title == SYSTEMS[name].title  # the report would take it so
    return SystemEntry(
        f"{title} (added)" if is_like_ours else title,
        plugin.source,
        needs(*plugin.needs),
        plugin.env or "base",
        seeded=plugin.seeded,
        gpu=plugin.gpu,
        threads=plugin.threads,
    )


def _with_neighbours(file: Path, digests: Digests) -> list[Path]:
    """List the file, and the modules and packages beside it that it imports, directly or not."""
    files = [file]
    for known in files:
        for name in sorted(
            {module.partition(".")[0] for module in imports_of(known, digests)} - {""}
        ):
            beside = [file.with_name(f"{name}.py"), *sorted(file.with_name(name).rglob("*.py"))]
            files += [path for path in beside if path.is_file() and path not in files]
    return files


def source_files(source: str, digests: Digests) -> list[Path]:
    """List the files of a user's class or function without importing it, as its env may differ."""
    module = source.rpartition(":")[0]
    if module.endswith(".py"):
        # The job imports from the folder where a link leads.
        file = Path(module).expanduser()
        return _with_neighbours(file.resolve() if file.is_symlink() else file, digests)
    spec = find_spec(module.partition(".")[0])
    if spec is None or not (spec.submodule_search_locations or spec.origin):
        raise InputError(f"{source} cannot be found; install its package, or name its .py file")
    if folders := spec.submodule_search_locations:
        return sorted(file for folder in folders for file in Path(folder).rglob("*.py"))
    file = Path(spec.origin or "")
    is_installed = file.parent.name in ("site-packages", "dist-packages")  # beside other libraries
    return [file] if is_installed else _with_neighbours(file, digests)
