"""The sample: Piloting 4°, Xenobiology 2°, a base 3 pistol; 3 vanilla OPs and 1 for Science;
4 static OPs, 2 of them in front, and 3 HP."""

from tests.web.phone import Phone


def okoye(**values):
    phone = Phone().sample("monster")
    for field, value in values.items():
        phone.act("sheet.set", field=field, label=field, to=str(value))
        assert not phone.alert
    return phone


def switched(phone, house_rule):
    return phone.open("#/settings").tap(house_rule).open("#/")


def lines(sheet):
    return sheet.lines.front, sheet.lines.rear, sheet.lines.hp


def chart(phone, title):
    [table] = (each for each in phone.page.select(".chart") if each.caption.text == title)
    return {row.th.text: row.select("td")[-1].text for row in table.select("tr")}
