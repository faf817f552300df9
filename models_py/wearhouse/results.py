"""Read a workspace's published results."""

import duckdb

from wearhouse.errors import WearhouseError
from wearhouse.workspace import Workspace


def open_results(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    if not workspace.results.is_file():
        raise WearhouseError(f"{workspace.results} does not exist yet. Run `wearhouse build`.")
    try:
        return duckdb.connect(
            workspace.results, read_only=True, config={"autoinstall_known_extensions": False}
        )
    except duckdb.Error as error:
        raise WearhouseError(
            f"{workspace.results} cannot be opened: {error}\nClose any program that has it open "
            "for writing, or build again."
        ) from None
