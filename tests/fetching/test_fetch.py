"""`fetch`, against a server on this machine."""

import hashlib
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from onboarding.starting import run
from wearhouse.errors import WearhouseError
from wearhouse.fetching import catalogue
from wearhouse.settings.reading import read_settings
from wearhouse.workspace import SAMPLE
from workspaces import SHARED, needs_shared_data


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves its `folder`, and notes what it is asked for."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            server.requests.append(self.path)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    folder = tmp_path / "served"
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.folder, server.requests = folder, []
        mirror = f"http://127.0.0.1:{server.server_port}"
        server.fetch = lambda name, *flags: run(
            "fetch", name, tmp_path / "w", "--mirror", mirror, *flags
        )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def stand_ins(server, tmp_path, monkeypatch):
    """The catalogue, with the checksums of the simulated sample in place of the real ones."""
    entries = yaml.safe_load(catalogue.CATALOGUE.read_bytes())
    shutil.copytree(SAMPLE / "fleet", server.folder, dirs_exist_ok=True)
    shutil.copy(SAMPLE / "milling" / "operations.csv", server.folder / "ai4i2020.csv")
    for files in (entries[name]["subsets"]["all"] for name in ("scania", "ai4i")):
        for name in files:
            files[name] = hashlib.sha256((server.folder / name).read_bytes()).hexdigest()
    monkeypatch.setattr(catalogue, "CATALOGUE", tmp_path / "catalogue.yml")
    catalogue.CATALOGUE.write_text(yaml.safe_dump(entries, sort_keys=False))


def serve_archive(server, data_set, members):
    with zipfile.ZipFile(server.folder / catalogue.find_data_set(data_set).archive, "w") as archive:
        for name, path in members.items():
            archive.writestr(name, path.read_bytes())


@pytest.mark.usefixtures("stand_ins")
def test_a_failed_download_says_what_to_do_and_resumes(server, tmp_path):
    served, data = server.folder / "test_labels.csv", tmp_path / "w" / "data"
    whole = served.read_bytes()
    served.write_bytes(whole[:-9])
    with pytest.raises(
        WearhouseError, match=r"wrong checksum. Get test_labels.csv.*doi.org.*w.data"
    ):
        server.fetch("scania")
    served.unlink()
    with pytest.raises(WearhouseError, match=r"could not be downloaded \(404\)"):
        server.fetch("scania")
    assert len(list(data.iterdir())) == 2

    (data / served.name).write_bytes(b"my own")
    with pytest.raises(WearhouseError, match="not the published file"):
        server.fetch("scania")
    (data / served.name).write_bytes(whole)
    server.requests.clear()
    assert "Scania CV AB (CC BY 4.0)" in server.fetch("scania")
    assert len(server.requests) == 6
    assert len(read_settings(tmp_path / "w" / "wearhouse.yml").fleet.splits) == 3
    with pytest.raises(WearhouseError, match="--force"):
        server.fetch("scania")


@pytest.mark.usefixtures("stand_ins")
def test_an_archive_cannot_write_outside_the_folder(server, tmp_path):
    table = server.folder / "ai4i2020.csv"
    serve_archive(server, "ai4i", {"readme.txt": table})
    with pytest.raises(WearhouseError, match="not a zip archive that holds ai4i2020"):
        server.fetch("ai4i")
    serve_archive(server, "ai4i", {"../../../stray.csv": table, "../../ai4i2020.csv": table})
    server.fetch("ai4i")
    written = {path for path in tmp_path.rglob("*.csv") if server.folder not in path.parents}
    assert written == {tmp_path / "w" / "data" / "ai4i2020.csv"}


def test_unknown_names(server):
    with pytest.raises(WearhouseError, match="Choose from scania, ai4i, cmapss"):
        server.fetch("volvo")
    with pytest.raises(WearhouseError, match="Choose from FD001"):
        server.fetch("cmapss", "--subset", "FD009")


@needs_shared_data
def test_the_real_files_pass_their_checksums(server, tmp_path):
    serve_archive(server, "cmapss", {path.name: path for path in SHARED.glob("turbofan/*/*.txt")})
    serve_archive(server, "ai4i", {"ai4i2020.csv": SHARED / "ai4i" / "ai4i2020.csv"})
    assert "C-MAPSS, with the splits train, test" in server.fetch("cmapss")
    assert len(server.requests) == 1
    assert "train_FD002.txt" not in [path.name for path in (tmp_path / "w" / "data").iterdir()]
    assert "UCI edition" in server.fetch("ai4i", "--force")
