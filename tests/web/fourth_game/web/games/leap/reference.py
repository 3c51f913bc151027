from tallybones.web.forms.reference import Reference, Topic

REFERENCE = Reference(
    "Leap is a toy, made to show how a game is added.",
    "https://example.org/leap",
    [Topic("jumping", "Jumping", "* A d6 plus grit must reach the gap. * A fall is a bruise.")],
)
