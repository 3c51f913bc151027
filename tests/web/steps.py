"""Runs of taps that every game's tests need."""


def edited(phone, values, **place):
    for field, value in values.items():
        phone.act("sheet.set", field=field, label=field, to=str(value), **place)
        assert not phone.alert
    return phone


def added(phone, items, name, **values):
    """One more thing on the sheet in play, set up as the editor would."""
    assert not phone.act(f"edit.add?items={items}", to=name).alert
    return edited(phone, values, items=items, name=name)


def switched(phone, house_rule):
    return phone.open("#/settings").tap(house_rule).open("#/")


def answer(phone, *keys):
    for key in keys:
        phone.tap(str(key), "#pad")
    return phone


def chart(phone, title):
    [table] = (
        each for each in phone.page.select(".chart") if each.select_one("caption").text == title
    )
    return {row.select_one("th").text: row.select("td")[-1].text for row in table.select("tr")}


def copy_as(phone, dialect, button):
    """With the format that Settings would set."""
    return phone.act("settings.device", dialect=dialect.split()[0].lower()).tap(button)


def rolled_by(phone, offer, *faces):
    """An offer that rolls as it is tapped."""
    phone.dice.queue(*faces)
    return phone.tap(offer)


def written(phone, text, *, private=False):
    """A line, added from the box on screen."""
    return phone.type("Line", text).tap("Add as a private line" if private else "Add", "#dock")


def told(phone):
    """The journal's rows on screen, without their times."""
    return [each.words for each in phone.page.select("[data-event]:not(.battle) .label")]


def group_form(phone):
    """From the table: the form of one roll for everyone who is ticked."""
    return phone.tap("Call for a roll").tap("Open the roll's form")
