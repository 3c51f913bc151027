"""Each text's worked example, played through the page on a character made there."""

from playwright.sync_api import expect


def create(player, game, name):
    player.press(player.page.locator(f'[data-act="characters.new?game={game}"]'))
    player.page.get_by_label("Name", exact=True).fill(name)


def add(player, kind, name):
    box = player.page.get_by_label(f"New {kind}")
    box.fill(name)
    box.press("Enter")
    expect(box).to_have_value("")
    expect(box).to_be_focused()


def test_the_bards_song(player):
    create(player, "sof", "Alayen")
    add(player, "attribute", "Charm")
    player.tap("Charm, Dice: more", "Charm, Dice: more", "Named conditions")
    add(player, "condition", "Sickness")
    player.tap("Done", "Take a level 1 wound").sees("8Base TNLevel 1 wound, Sickness +1")

    player.tap("Charm", "Difficulty 2", "More", "Tens explode", "Real dice", "Enter each face")
    player.key(10, 8, 7, 6, 1, 1, 5).gets("success").sees("2 successes, net 0")
    player.reload().sees("2 successes, net 0").sees("Alayen", "h1").has_logged(1)


def test_the_second_degree_skill_with_one_op(player):
    player.sample("monster").tap("Xenobiology", "Spend 1")
    expect(player.page.locator("[data-odds=success]")).to_have_attribute("data-p", "0.3")
    player.tap("Real dice").key(3).gets("success").sees("Degree 3").sees("1 OP spent")


def test_the_attack_that_leaves_two_ops_and_one_hp(player):
    player.sample("monster")
    player.go("#/monster/attack?base=3&modifier=-1&front=2&rear=2&hp=3&dice=1,3&draw=op,hp,hp")
    player.roll().gets("penetration").sees("DrawnOPHPHP").sees("2 OP and 1 HP left")
    player.go("#/").reload().sees("Critically wounded")
    expect(player.page.locator(".token.op")).to_have_count(2)


def test_a_level_two_spell_in_ep_and_then_in_hp(player):
    player.sample("rbf").tap("Heat shield", "Real dice").key(4, 5)
    player.gets("success").sees("12 against TN 12").sees("EP 4/6", "h1")

    player.go("#/").tap("End Heat shield", "Lose EP").key(4).tap("Heat shield").roll()
    player.tap("Pay 8 HP").sees("HP 7/15", "h1")
