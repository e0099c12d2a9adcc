"""server.py SOCKET: import the slow libraries once, and fork for each command that is sent.

Importing them would be most of the time of each of the tests' thousands of small jobs. None of
regbench is imported here, so each command loads its own copy. The server ends with its input.
"""

import atexit
import gc
import json
import os
import runpy
import select
import signal
import socket
import sys
import traceback
from importlib import import_module, invalidate_caches

LIBRARIES = """
    snakemake.cli snakemake.workflow snakemake.utils snakemake.executors.local jsonschema psutil
    msgspec yaml chardet lxml.etree numpy pyarrow.parquet pandas rapidfuzz sacrebleu jinja2
    scipy.stats scipy.optimize matplotlib.figure catboost sklearn.linear_model sklearn.tree
    sklearn.neural_network sklearn.ensemble torch torch._dynamo spacy
"""


def run(command):
    try:
        if command[0] == "-m":
            sys.argv = command[1:]
            sys.path.insert(0, os.getcwd())
            runpy.run_module(command[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv = command
            runpy.run_path(command[0], run_name="__main__")
    except SystemExit as end:
        if not isinstance(end.code, int | None):
            print(end.code, file=sys.stderr)
            return 1
        return end.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def serve(client):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number, stream in enumerate(socket.recv_fds(client, 1, 3)[1]):
        os.dup2(stream, number)
        os.close(stream)
    command, folder, environment, sys.path[:] = json.loads(client.makefile().readline())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    invalidate_caches()
    status = run(command)
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    client.send(bytes([status]))


if __name__ == "__main__":
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(sys.argv[1])
    listener.listen()
    print(flush=True)
    for name in LIBRARIES.split():
        import_module(name)
    sys.modules["snakemake.cli"].get_argument_parser()  # which finds its plugins
    atexit._clear()
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as client:
            if not os.fork():
                try:
                    serve(client)
                finally:
                    os._exit(0)
    os.unlink(sys.argv[1])
    os._exit(0)  # the libraries' own exit handlers are gone
