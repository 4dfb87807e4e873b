"""The memory and CPU time of a gateway and all the processes under it, from Linux's own accounts."""

import re
from pathlib import Path

import psutil


def family(root: Path) -> list[psutil.Process]:
    """The gateway that this process started on that root, its services and their workers."""
    gateway = next(child for child in psutil.Process().children() if str(root) in child.cmdline())
    return [gateway, *gateway.children(recursive=True)]


def peak_mb(processes: list[psutil.Process]) -> float:
    """An upper bound: the peaks need not coincide, and shared libraries count once for each process."""
    accounts = (Path(f"/proc/{process.pid}/status").read_text() for process in processes)
    return sum(int(re.findall(r"VmHWM:\s*(\d+)", account)[0]) for account in accounts) * 1024 / 1e6


def resident_mb(processes: list[psutil.Process]) -> float:
    return sum(process.memory_info().rss for process in processes) / 1e6


def cpu_seconds(root: Path) -> float:
    """Workers that have ended count too."""
    times = [process.cpu_times() for process in family(root)]
    return sum(each.user + each.system + each.children_user + each.children_system for each in times)
