"""A process that imports the slow libraries once, and forks for each job that is handed to it.

The sample's jobs are so small that importing would be two thirds of its time. This file runs as
a script and imports nothing of regbench, so each job still loads the code that its receipt names.
`scripts/job.py` is the other side.
"""

import atexit
import gc
import marshal
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module, invalidate_caches

ADDRESS = "REGBENCH_FORK_SERVER"  # the variable that tells jobs of the server
LIBRARIES = (
    *("catboost", "chardet", "jinja2", "lxml.etree", "msgspec", "pyarrow.parquet", "rapidfuzz"),
    *("sacrebleu", "scipy.stats", "sklearn.linear_model", "sklearn.neural_network", "sklearn.tree"),
    *("tomllib", "torch", "yaml"),
)
# A pool of threads would not survive the fork.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


@contextmanager
def started(libraries: Sequence[str] = LIBRARIES) -> Iterator[str]:
    """Start a server, and yield its address. It ends with the block, or with this process."""
    with tempfile.TemporaryDirectory(prefix="regbench-") as folder:  # which only its user can enter
        address = os.path.join(folder, "jobs")
        with socket.socket(socket.AF_UNIX) as listener:
            with suppress(OSError):  # the path is too long, so jobs will start by themselves
                listener.bind(address)
                listener.listen()
            server = subprocess.Popen(
                [sys.executable, "-P", __file__, str(listener.fileno()), *libraries],
                env=os.environ | _ONE_THREAD,
                stdin=subprocess.PIPE,
                pass_fds=[listener.fileno()],
            )
        with server:
            yield address


def _run(command: list[str]) -> int:
    """Run a script, or a module after -m, as Python would. Return the exit status."""
    try:
        if command[0] == "-m":
            sys.argv = command[1:]
            sys.path.insert(0, os.getcwd())
            runpy.run_module(command[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv = command
            runpy.run_path(command[0], run_name="__main__")
    except SystemExit as end:
        if isinstance(end.code, int | None):
            return end.code or 0
        print(end.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    else:
        return 0
    return 1


def _end_with(client: socket.socket) -> None:
    with suppress(OSError):
        client.recv(1)  # it sends nothing more, so this returns when it has been killed
    os._exit(1)


def _stand_in_for(client: socket.socket) -> None:
    """Take over a client's streams, folder and variables, and run its command."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number, stream in enumerate(socket.recv_fds(client, 1, 3)[1]):
        os.dup2(stream, number)
        os.close(stream)
    command, folder, environment, sys.path[:] = marshal.load(client.makefile("rb"))
    client.send(b" ")  # from now on, the client does not run the command itself
    threading.Thread(target=_end_with, args=[client], daemon=True).start()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    invalidate_caches()
    status = _run(command)
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    client.send(bytes([status % 256]))


def _serve(listener: socket.socket, libraries: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()
    for name in libraries:
        with suppress(ImportError):  # the job that needs it will say so
            import_module(name)
    if chardet := sys.modules.get("chardet"):
        chardet.detect(b"text")  # its first call loads its models, which takes longer than a job
    atexit._clear()
    gc.freeze()  # or a fork's collections would copy every page
    gc.enable()
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as client:
            if not os.fork():
                try:
                    listener.close()
                    _stand_in_for(client)
                finally:
                    os._exit(0)
        with suppress(ChildProcessError):  # collect the forks, so that `time` counts their work
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    with suppress(ChildProcessError):
        while True:
            os.wait()


if __name__ == "__main__":
    try:
        _serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
    finally:
        os._exit(0)  # the libraries' own exit handlers are gone
