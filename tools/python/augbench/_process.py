"""Runs the command line in a child process."""

import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import augbench_cli

# A message of the command line, with its indented continuation lines.
_MESSAGE = re.compile(r"^augbench: (.*(?:\n  .*)*)", re.MULTILINE)


class AugbenchError(Exception):
    """A command failed. The message is the command line's."""


class RunFailedError(AugbenchError):
    """Some runs failed. The others are stored, and `export` returns both."""


def run_command(
    arguments: Sequence[str],
    *,
    directory: Path | None = None,
    verbose: bool = False,
    capture_output: bool = False,
    warn: bool = False,
) -> str:
    """Runs the command line in `directory`, and returns its standard output if `capture_output`.

    If `verbose`, all other output is copied to sys.stderr as it arrives. Otherwise `warn` turns
    the reader's lines on standard error into warnings. Any exception in this thread, such as
    KeyboardInterrupt, terminates the child before it propagates.
    """
    warn = warn and not verbose
    capture_output = capture_output or warn
    log = []
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(
            [augbench_cli.EXECUTABLE, *arguments],
            cwd=directory,
            env=augbench_cli.make_environment(),
            stdin=subprocess.DEVNULL,
            stdout=output if capture_output else subprocess.PIPE,
            stderr=subprocess.PIPE if capture_output else subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as child:
            try:
                for line in child.stdout or child.stderr or ():
                    log.append(line)
                    if verbose:
                        print(line, end="", file=sys.stderr, flush=True)
                child.wait()
            except BaseException:
                child.terminate()
                child.communicate()
                raise
        if child.returncode != 0:
            raise _make_error(child.returncode, "".join(log))
        for line in log if warn else ():
            if not line.startswith(("augbench: ", "Downloading ")):
                warnings.warn(line.strip(), UserWarning, stacklevel=4)
        output.seek(0)
        return output.read().decode(errors="replace")


def _make_error(exit_code: int, log: str) -> AugbenchError:
    if exit_code < 0:
        return AugbenchError(f"augbench was terminated by signal {-exit_code}\n{log}".strip())
    message = "\n".join(_MESSAGE.findall(log)) or log.strip()
    return RunFailedError(message) if exit_code == 1 else AugbenchError(message)
