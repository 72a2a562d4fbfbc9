"""Runs jobs with a fault at an exact moment. Reads one request a line, and answers each with a line.

A moment is when the job opens a file to write it, or renames one. Each job is a fork of
this process, which has loaded the libraries already, and so takes milliseconds where a new one takes seconds.
"""

import atexit
import json
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import traceback
from contextlib import redirect_stdout, suppress
from pathlib import Path

from motifprint.cli.main import app

NO_LIMIT = resource.RLIM_INFINITY


class Fault:
    def __init__(self, folder, moment=None, send=None, to="job", room=None):
        self.folder, self.moment, self.send, self.to, self.room = folder, moment, send, to, room
        self.moments, self.job, self.limited = [], os.getpid(), None

    def __call__(self, event, arguments):
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            kind = "write" if arguments[2] & os.O_CREAT else "flush"
        elif event == "os.rename":
            kind = "rename"
        else:
            if event == "shutil.rmtree":
                self.measure()
            return
        if os.getpid() == self.job and (path := str(arguments[0])).startswith(self.folder):
            self.measure()
            workers = len(multiprocessing.active_children())
            self.moments.append({"kind": kind, "path": path, "size": 0, "workers": workers})
            if self.limited and self.limited not in map(os.path.realpath, Path("/proc/self/fd").iterdir()):
                resource.setrlimit(resource.RLIMIT_FSIZE, (NO_LIMIT, NO_LIMIT))  # lest another write tell
            if len(self.moments) - 1 == self.moment:
                self.strike(path)

    def measure(self):
        for moment in self.moments:
            with suppress(OSError):
                moment["size"] = Path(moment["path"]).stat().st_size

    def strike(self, path):
        if self.room is not None:
            self.limited = path
            resource.setrlimit(resource.RLIMIT_FSIZE, (self.room, NO_LIMIT))
        if (
            self.send == signal.SIGXFSZ
        ):  # kills like SIGKILL, in the middle of the write that passes the limit
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        elif self.send:
            workers = [worker.pid for worker in multiprocessing.active_children()]
            for process in {"job": [self.job], "all": [0], "workers": workers}[self.to]:
                os.kill(process, self.send)


def run(arguments):
    try:
        app(arguments)
    except SystemExit as end:
        return end.code


def job(request, log, report):
    os.setsid()
    os.dup2(log, 1)
    os.dup2(log, 2)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # whatever the tests were started with
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    os.environ["TMPDIR"], tempfile.tempdir = request["temporary"], None
    tempfile.gettempdir()  # its trial write is no moment
    atexit._clear()
    sys.addaudithook(fault := Fault(**request["fault"]))
    code = 1
    try:
        code = run(request["arguments"])
        atexit._run_exitfuncs()
        resource.setrlimit(resource.RLIMIT_FSIZE, (NO_LIMIT, NO_LIMIT))
        os.write(report, json.dumps(fault.moments).encode())
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)


def answer(request):
    if "fault" not in request:  # to load what the command needs
        with redirect_stdout(sys.stderr):
            return {"code": run(request["arguments"])}
    reading, writing = os.pipe()
    with tempfile.TemporaryFile() as report, os.fdopen(reading) as log:
        if not (process := os.fork()):
            job(request, writing, report.fileno())
        os.close(writing)
        # The log ends only once every process of the job has, so a worker that lingers ends in this alarm.
        signal.signal(signal.SIGALRM, lambda *_: (os.killpg(process, signal.SIGKILL), sys.exit("It hung.")))
        signal.alarm(300)
        text, status = log.read(), os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
        signal.alarm(0)
        report.seek(0)
        moments = json.loads(report.read() or "[]")
    return {"code": 128 - status if status < 0 else status, "log": text, "moments": moments}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
