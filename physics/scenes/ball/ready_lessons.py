"""The ball's ready lessons. docs/lessons.md has their answers."""

from physics.language import tr
from physics.scenes.assignments import ReadyLesson

_PLAIN_FALL = "air_drag", "restitution_power", "x"  # so that a drag varies the height alone

LESSONS = (
    ReadyLesson(
        "rebound",
        tr("How high does it bounce?"),
        tr("Find the rule that links the rebound height to the release height."),
        tr(
            "Predict: if you drop the ball from twice as high, how much higher does it rebound?\n"
            "Measure: in Trials, record five or more release heights. Plot rebound height against "
            "release height, and fit a line.\n"
            "Explain: how does the slope follow from the restitution? Where does the rest of the "
            "energy go?"
        ),
        {"restitution": 0.8, "height": 1},
        lock=("restitution", *_PLAIN_FALL),
        controls=("height", "restitution", "readouts"),
        plot=("height", "rebound_height"),
    ),
    ReadyLesson(
        "planet",
        tr("An unknown planet"),
        tr("Time a falling ball to find the gravity of a planet."),
        tr(
            "Predict: watch one drop. Is gravity here stronger or weaker than on Earth?\n"
            "Measure: set the stopwatch to start at the release and stop at the first bounce. "
            "Time five or more release heights, and add each to the table in Trials.\n"
            "Explain: how does the fall time grow with the height? Work out the planet's gravity, "
            "and hand it in with its uncertainty."
        ),
        # Work from before each student had their own gravity is filed under these values.
        {"gravity": 5.37, "mass": 0.6},
        lock=("mass", *_PLAIN_FALL),
        controls=("height", "gravity", "readouts"),
        plot=("height", "fall_time"),
        homework={"vary": "gravity:2..8", "answer": "gravity", "sweep": 0, "scatter": 0.02},
    ),
)
