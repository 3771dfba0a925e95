"""An invented library for Ask, and a model that follows a script."""

from datetime import UTC, datetime

from tests.support.judge import approve, is_judging
from tests.support.site import Item


def on(day):
    return datetime(2026, 3, day, 8, tzinfo=UTC)


FARES = "The Skerry ferry fare will rise to £14 in April because fuel costs have doubled, the harbour board said."
NEWS = {
    "Harbour Post": [
        Item(
            "Skerry ferry fare to rise in April",
            f"""{FARES}
            Harbour master Orla Quay said that the Skerry ferry had lost money in each of the past three winters.
            Children under twelve will still travel on the Skerry ferry without paying a fare.
            A public meeting about the Skerry ferry fare is planned in the old customs house.""",
            on(9),
        ),
        Item(
            "Lighthouse museum reopens after roof repairs",
            """The lighthouse museum on Gannet Point reopened on Saturday after eight months of roof repairs.
            Curator Tobias Wren said that volunteers had restored the brass lantern by hand over the winter.""",
            on(8),
        ),
    ],
    "Island Courier": [
        Item(
            "Islanders protest at Skerry ferry fare rise",
            """Two hundred islanders signed a petition against the Skerry ferry fare rise within a single weekend.
            Shopkeeper Mina Holt warned that dearer Skerry ferry crossings would push up the price of groceries.""",
            on(10),
        ),
        Item(
            "Rovers win the football cup final on penalties",
            """Gannet Rovers won the football cup final on penalties after a goalless match against Tern Athletic.
            The goalkeeper saved twice, and the coach praised the players for the best season in the league.""",
            on(10),
        ),
    ],
}


def is_deciding(prompt):
    return "You work by calling these tools" in prompt


def scripted(*decisions, answer=""):
    """Gives these decisions in turn and then finishes, whatever it reads."""

    def reply(prompt):
        if is_judging(prompt):
            return approve(prompt)
        if is_deciding(prompt):
            return [*decisions, "Tool: finish"][min(prompt.count("\nStep "), len(decisions))]
        return answer if "The question:" in prompt else ""

    return reply
