"""Through OpenSSH, on loopback, with keys that are made for the test."""

import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from benchmarks.terminal import ROUNDKEEPER, Terminal

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH')}:/usr/sbin")


@pytest.fixture
def ssh(tmp_path, store):
    if not (SSHD and shutil.which("ssh")):
        pytest.skip("OpenSSH is not installed")
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": tmp_path / "host",
        "AuthorizedKeysFile": tmp_path / "user.pub",
        "PidFile": "none",
        "StrictModes": "no",
        "PasswordAuthentication": "no",
        "KbdInteractiveAuthentication": "no",
        "AllowTcpForwarding": "no",
    }
    (tmp_path / "config").write_text("".join(f"{key} {value}\n" for key, value in settings.items()))
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    with subprocess.Popen([SSHD, "-D", "-e", "-f", tmp_path / "config"], stderr=subprocess.PIPE) as server:
        try:
            if b"listening" not in (said := server.stderr.readline()):
                pytest.skip(f"sshd did not start: {said.decode().strip()}")
            client = ["ssh", "-tt", "-F", "none", "-i", tmp_path / "user", "-p", port, "-o", "BatchMode=yes"]
            client += ["-o", "IdentitiesOnly=yes", "-o", f"UserKnownHostsFile={tmp_path / 'known'}"]
            program = ["env", "LANG=C.UTF-8", *ROUNDKEEPER, "--saves", str(store.folder)]
            yield lambda *more: Terminal([*client, f"{getpass.getuser()}@127.0.0.1", shlex.join([*program, *more])])
        finally:
            server.terminate()


def test_play_resize_drop_the_connection_log_in_again_and_resume(ssh, store):
    with ssh("demo") as first:
        first.until("Mira's turn").send("assaa\r").until("Mira has 2 advantage")
        first.resize(140, 40).until("╭─ Mira has").send("B").until("Mira has 1 advantage")
        first.child.kill(signal.SIGKILL)
    locks = store.fights.folder / ".locks"
    for _ in range(600):
        if not list(locks.glob("*.json." + "?" * 32)):
            break
        time.sleep(0.05)
    with ssh() as second:
        second.until("Toll bridge").send("\r").until("Mira has 1 advantage").send("u").until("Mira has 2 advantage")
        assert second.send("\x11").ended() == 0
