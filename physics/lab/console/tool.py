"""The commands of the Python panel."""

import numpy as np

import physics
from physics.decoding import decode
from physics.errors import InputError, quote
from physics.lab.console.charts import Plotter
from physics.lab.console.library import Library
from physics.lab.console.output import Output
from physics.lab.console.remote import ScriptLab
from physics.lab.console.script import Script
from physics.lab.console.tracebacks import definition_of, describe, quoted, undisguised, user_lines
from physics.lab.protocol.console import (
    ConsoleChannels,
    ConsoleCommand,
    ScriptFailure,
    ScriptProgress,
)
from physics.lab.protocol.results import Failure
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.language import any_of, joined, tr, verbatim
from physics.parameters.specs import Number

LONGEST_SCRIPT = 200_000  # characters
TIME_LIMIT = Number("Time limit", "How long a script may run.", unit="s", low=0.01, high=3600)


def read_script(data: bytes) -> str:
    text = decode(data)
    if "\0" in text:
        raise InputError("it is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Console(Tool[ConsoleCommand]):
    """After "run", the page sends "resume" for as long as the script is `running`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._library = Library(session.book)  # the one that the page was last sent
        self._output = Output()
        self._plotter = Plotter()
        self._script: Script | None = None
        self._failure: ScriptFailure | None = None

    def carry_out(self, command: ConsoleCommand) -> object:
        match command["type"]:
            case "python.start":
                pass
            case "python.choose":
                self._library.choose(command["name"])
            case "python.write":
                self._library.write(command["text"])
            case "python.open":
                self._library.add(command["name"], read_script(bytes(command["bytes"])))
            case "python.discard":
                self._library.discard()
            case "python.bring_back":
                self._library.bring_back()
            case "python.run":
                self._script = self._prepare(command.get("source"), command.get("limit"))
                return self._go_on(stop=False)
            case "python.resume" | "python.stop":
                return self._go_on(stop=command["type"] == "python.stop")
            case unknown:
                verb = quote(str(unknown).removeprefix("python."))
                raise InputError("{name} is not a command of the Python panel", name=verb)
        return None

    def _prepare(self, source: object, limit: object) -> Script:
        if not isinstance(source, str) or len(source) > LONGEST_SCRIPT:
            raise InputError(
                "a script must be text of at most {most:,} characters", most=LONGEST_SCRIPT
            )
        seconds = TIME_LIMIT.read(tr("the time limit"), limit) or 0.0
        self._clear()
        lab = ScriptLab(self.session, in_script=lambda: Script.active is not None)
        given = {"physics": physics, "np": np, "lab": lab, "plot": self._plotter.plot}
        return Script(source, given, self._output, seconds)

    def _clear(self) -> None:
        if self._script:
            self._script.stop()
        self._output.clear()
        self._plotter.clear()
        self._failure = None

    def _go_on(self, stop: bool) -> ScriptProgress:
        if (script := self._script) is None:
            raise InputError("no script is running")
        if stop:
            script.stop()
        else:
            script.resume()
        if not script.running:
            self._script, self._failure = None, script.failure or self._failure
        failed = script.failure is not None
        return {"running": script.running, "seconds": script.seconds, "failed": failed}

    def channels(self) -> ConsoleChannels:
        if self._library.book is not self.session.book:
            self._library = Library(self.session.book)
            self._clear()  # the run was another owner's
        return {
            "scripts": self._library.view(),
            "scriptOutput": self._output.text(),
            "scriptCharts": self._plotter.described(),
            "scriptFailure": self._failure,
        }

    def recover(self, error: BaseException) -> Failure | None:
        """If a user's function made the scene fail, take it out and say so.

        Even a paused scene calls its forces, so left in, it could fail or hang at every frame.
        """
        failure = self._blame(undisguised(error))
        if failure is None:
            return None
        outcome = []
        self.session.clear_ghost()  # it may call the function too
        if names := self.session.setup.params.functions():
            outcome = [
                tr(
                    "The scene is paused at its release, without {function}.",
                    function=any_of(names),
                )
            ]
            self.session.drop_functions()
            self.session.player.halt()
        self._failure = failure._replace(trace=joined("\n", [failure.trace, *outcome]))
        cause = failure.message
        if not cause.endswith("."):
            cause = verbatim("{cause}.", cause=cause)
        if failure.where:
            cause = tr("Line {line} of your script: {cause}", line=failure.where.line, cause=cause)
        message = joined(" ", [cause, *outcome])
        return {"kind": "script", "error": str(message), "labelled": message}

    def _blame(self, error: BaseException) -> ScriptFailure | None:
        """The error as a fault of the user's, if a function raised it or its result was refused."""
        if user_lines(error):
            stuck = isinstance(error, KeyboardInterrupt)
            return describe(error, tr("Your function ran for too long.") if stuck else None)
        params = self.session.setup.params
        if (
            not isinstance(error, InputError)
            or (name := error.parameter or "") not in params.functions()
        ):
            return None
        where = definition_of(getattr(params, name))
        trace = joined("\n", [quoted(where), error.text]) if where else error.text
        return ScriptFailure(error.text, trace, where)
