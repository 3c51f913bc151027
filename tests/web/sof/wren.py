"""The sample: Charm 6, Agility 5, Wits 7, Brawn 4; Lute (master), Old tales; a TN 6 rapier."""

from tests.web.phone import Phone


def wren():
    return Phone().sample("sof")


def switched(phone, house_rule):
    return phone.open("#/settings").tap(house_rule).open("#/")


def added(phone, items, name, **values):
    """One more thing on the sheet in play, set up as the editor would."""
    phone.act(f"sheet.add?items={items}", **{f"new-{items}": name})
    for field, value in values.items():
        phone.act("sheet.set", items=items, name=name, field=field, label=field, to=str(value))
    assert not phone.alert
    return phone


def answer(phone, *keys):
    for key in keys:
        phone.tap(str(key), "#pad")
    return phone


def chart(phone, title):
    [table] = (each for each in phone.page.select(".chart") if each.caption.text == title)
    return {row.th.text: row.select("td")[-1].text for row in table.select("tr")}
