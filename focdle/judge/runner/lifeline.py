"""Make sure that a child, and all that it starts, ends with us, even if we are killed outright."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import struct

    @contextmanager
    def lifeline(pid: int, folder: Path) -> Iterator[None]:
        """Put the child in a job, which Windows kills when our handle to it closes."""
        kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = handle
        job = handle(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which is class 9, with only KILL_ON_JOB_CLOSE set.
        limits = struct.pack("16xI", 0x2000).ljust(144 if sys.maxsize > 2**32 else 112, b"\0")
        kernel.SetInformationJobObject(job, 9, limits, len(limits))
        child = handle(kernel.OpenProcess(0x0101, False, pid))  # SET_QUOTA and TERMINATE.
        kernel.AssignProcessToJobObject(job, child)
        kernel.CloseHandle(child)
        try:
            yield
        finally:
            kernel.CloseHandle(job)

else:

    @contextmanager
    def lifeline(pid: int, folder: Path) -> Iterator[None]:
        """Have a shell wait until a pipe from us closes, then kill the child's group and tidy."""
        script = 'read _; kill -s KILL -- "-$1"; rm -rf -- "$2"'
        command = ["/bin/sh", "-c", script, "sh", str(pid), str(folder)]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(
            command, stdin=pipe, stdout=nowhere, stderr=nowhere, start_new_session=True
        ):
            yield
