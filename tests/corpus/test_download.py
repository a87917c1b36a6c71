import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from hardshot.corpus.catalogue import CorpusFile, read_catalogue
from hardshot.corpus.download import fetch
from hardshot.errors import HardshotError
from workspace import PROJECT

CONTENT = b"fly to [Oslo](city)\n"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("HARDSHOT_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for folder in ("served", "mirror", "cache"):
        (tmp_path / folder).mkdir()
    (tmp_path / "served/a.txt").write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def entry(server, name="a.txt", content=CONTENT):
    url = f"http://127.0.0.1:{server.server_port}/{name}"
    sha256 = hashlib.sha256(content).hexdigest()
    return CorpusFile(path=name, domain="d", format="inline", url=url, sha256=sha256)


def test_a_file_that_the_mirror_lacks_comes_from_its_url_once(server, tmp_path, monkeypatch):
    monkeypatch.setenv("HARDSHOT_MIRROR", str(tmp_path / "mirror"))
    assert fetch(entry(server), tmp_path / "cache").read_bytes() == CONTENT
    (tmp_path / "served/a.txt").unlink()
    assert fetch(entry(server), tmp_path / "cache").read_bytes() == CONTENT


def test_the_mirror_comes_first_and_is_checked(server, tmp_path, monkeypatch):
    monkeypatch.setenv("HARDSHOT_MIRROR", str(tmp_path / "mirror"))
    (tmp_path / "mirror/a.txt").write_bytes(CONTENT)
    assert fetch(entry(server), tmp_path / "cache") == tmp_path / "mirror/a.txt"
    (tmp_path / "mirror/a.txt").write_bytes(b"other")
    with pytest.raises(HardshotError, match=r"Wrong checksum: .*mirror"):
        fetch(entry(server), tmp_path / "cache")


def test_failed_downloads_leave_nothing(server, tmp_path):
    with pytest.raises(HardshotError, match="Wrong checksum"):
        fetch(entry(server, content=b"other"), tmp_path / "cache")
    with pytest.raises(HardshotError, match="HTTP 404"):
        fetch(entry(server, "missing.txt"), tmp_path / "cache")
    server.shutdown()
    server.server_close()
    with pytest.raises(HardshotError, match=r"Check the network.*HARDSHOT_MIRROR"):
        fetch(entry(server), tmp_path / "cache")
    assert not list((tmp_path / "cache").iterdir())


def test_the_catalogue_gives_credit_and_matches_the_published_files(mirror, tmp_path):
    for corpus in read_catalogue(PROJECT / "data/catalogue.yaml").values():
        assert corpus.credit
        assert corpus.terms
        for file in (file for file in corpus.files if file.url):
            assert (mirror / file.path).exists()
            assert fetch(file, tmp_path).samefile(mirror / file.path)
