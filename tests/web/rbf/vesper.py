"""The sample: Athletics 1, Computers 3, Crafting 2, Blades 2, Pyromancy 3; Dodge 2, Meditation 1;
15 HP, 6 EP, armour 1; a 1d8 sabre; Ember dart (level 1) and Heat shield (level 2, held)."""

from tests.web.phone import Phone


def vesper(**values):
    return _edited(Phone().sample("rbf"), values)


def added(phone, items, name, **values):
    """One more thing on the sheet in play, set up as the editor would."""
    phone.act(f"sheet.add?items={items}", **{f"new-{items}": name})
    return _edited(phone, values, items=items, name=name)


def _edited(phone, values, **place):
    for field, value in values.items():
        phone.act("sheet.set", field=field, label=field, to=str(value), **place)
    assert not phone.alert
    return phone


def moved_on(phone):
    """Something else happens, so that the roll on screen is no longer the latest action."""
    return phone.act("sheet.set?field=viruses&label=Viruses&by=1")


def answer(phone, *keys):
    for key in keys:
        phone.tap(str(key), "#pad")
    return phone


def points(phone):
    return phone.sheet.hp.now, phone.sheet.ep.now


def held(phone):
    return [each.name for each in phone.sheet.holding]


def chart(phone, title):
    [table] = (each for each in phone.page.select(".chart") if each.caption.text == title)
    return {row.th.text: row.select("td")[-1].text for row in table.select("tr")}
