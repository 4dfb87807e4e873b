"""Switches each heuristic of a folder off in turn, and fails if the tests still pass without one.

    python scripts/switch_off_heuristics.py pdf_service/docrelay_pdf/layout tests/pdf_service/layout

A function that returns `bool` is forced to True, then to False. One that returns the type of its first argument is
made to return that argument untouched. Only tests that call the code in their own process can notice either.
"""

import argparse
import ast
import gc
import importlib
import multiprocessing
import re
import signal
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

import pytest

MOST_CPU_SECONDS = 20  # a mutant that loops for ever counts as noticed
FORK = multiprocessing.get_context("fork")

Location = tuple[str, int, str]  # a function's file, first line and name
Outcomes = dict[tuple[Location, bool], set[int]]  # the tests in which a function gave a true or a false result


class Mutant(NamedTuple):
    location: Location
    result: str  # the expression that the function is made to return

    def __str__(self) -> str:
        file, line, name = self.location
        return f"{Path(file).name}:{line} {name} returning {self.result}"


def location_of(code: CodeType) -> Location:
    return code.co_filename, code.co_firstlineno, code.co_name


def definitions(tree: ast.Module, file: str) -> Iterator[tuple[Location, ast.FunctionDef]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            first_line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            yield (file, first_line, node.name), node


def forced_results(function: ast.FunctionDef) -> list[str]:
    if function.returns is None:
        return []
    returned = ast.unparse(function.returns)
    if returned == "bool":
        return ["True", "False"]
    first = next((argument for argument in function.args.args if argument.annotation), None)
    if first and first.annotation and ast.unparse(first.annotation) == returned:
        return [first.arg]
    return []


def mutants_in(file: Path) -> Iterator[Mutant]:
    for location, function in definitions(ast.parse(file.read_bytes()), str(file)):
        for result in forced_results(function):
            yield Mutant(location, result)


def import_file(file: Path) -> None:
    packages = [folder.name for folder in file.parents if (folder / "__init__.py").exists()]
    module = importlib.import_module(".".join([*reversed(packages), file.stem]))
    if module.__file__ != str(file):
        sys.exit(f"Python imports {module.__file__}, not {file}.")


def code_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from code_within(constant)


def apply(mutant: Mutant, functions: list[FunctionType]) -> None:
    """Swaps the code inside the live functions, which reaches the modules that have imported them by name."""
    file = mutant.location[0]
    tree = ast.parse(Path(file).read_bytes())
    dict(definitions(tree, file))[mutant.location].body.insert(0, ast.parse(f"return {mutant.result}").body[0])
    mutated = {location_of(code): code for code in code_within(compile(tree, file, "exec"))}
    for function in functions:
        if function.__name__ != "<lambda>":
            function.__code__ = mutated.get(location_of(function.__code__), function.__code__)


def in_a_fork(job: Callable[..., Any], *arguments: Any) -> Any:
    """The job's result, or None if its process died."""
    receiver, sender = FORK.Pipe(duplex=False)
    process = FORK.Process(target=lambda: sender.send(job(*arguments)))
    process.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        return None
    finally:
        process.join()


def passes(test: pytest.Item) -> bool:
    test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
    return not test.session.testsfailed


class MutationRun:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, files: list[Path], only: str) -> None:
        for file in files:
            import_file(file)
        self.files = set(map(str, files))
        self.mutants = [mutant for file in files for mutant in mutants_in(file) if re.search(only, str(mutant))]
        self.functions = [
            thing
            for thing in gc.get_objects()
            if type(thing) is FunctionType and thing.__code__.co_filename in self.files
        ]
        self.all_noticed = False

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            print(report.longreprtext, file=sys.__stderr__)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        session.config.option.tbstyle = "no"
        gc.freeze()  # or each fork would copy the whole heap
        outcomes = None if session.testsfailed else in_a_fork(self.trace, session.items)
        if outcomes is None:
            print("The tests must pass before anything is switched off.")
            return True
        unnoticed = 0
        for mutant in self.mutants:
            tests = [session.items[index] for index in self.affected_tests(mutant, outcomes)]
            if not tests or in_a_fork(self.survives, mutant, tests):
                unnoticed += 1
                print(f"No test {'fails with' if tests else 'is affected by'} {mutant}", flush=True)
        print(f"The tests notice {len(self.mutants) - unnoticed} of {len(self.mutants)} mutants.")
        self.all_noticed = bool(self.mutants) and not unnoticed
        return True

    def trace(self, tests: list[pytest.Item]) -> Outcomes | None:
        outcomes: Outcomes = defaultdict(set)

        def note(frame: FrameType, event: str, result: object) -> None:
            if event == "return" and frame.f_code.co_filename in self.files:
                outcomes[location_of(frame.f_code), bool(result)].add(index)

        sys.setprofile(note)
        for index in range(len(tests)):
            if not passes(tests[index]):
                print(f"{tests[index].nodeid} fails.")
                return None
        return outcomes

    def affected_tests(self, mutant: Mutant, outcomes: Outcomes) -> list[int]:
        """A test in which a predicate is only ever true cannot notice that it is forced to True."""
        changed = [outcome for outcome in (True, False) if str(outcome) != mutant.result]
        return sorted({index for outcome in changed for index in outcomes[mutant.location, outcome]})

    def survives(self, mutant: Mutant, tests: list[pytest.Item]) -> bool:
        signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
        apply(mutant, self.functions)
        return all(map(passes, tests))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path, help="a folder of modules, or one module")
    parser.add_argument("tests", nargs="+", help="test files or folders")
    parser.add_argument("--only", default="", help="a regular expression for the mutants' file or function names")
    arguments = parser.parse_args()
    source = arguments.source.resolve()
    files = sorted(source.rglob("[!_]*.py")) if source.is_dir() else [source]
    run = MutationRun(files, arguments.only)
    with tempfile.TemporaryDirectory() as scratch:
        options = ["-p", "no:terminal", "-p", "no:cacheprovider", "--assert=plain", f"--basetemp={scratch}/tests"]
        pytest.main([*options, *arguments.tests], plugins=[run])
    return 0 if run.all_noticed else 1


if __name__ == "__main__":
    sys.exit(main())
