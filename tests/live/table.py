"""A GM and players, each with a phone, linked through their own screens."""

from urllib.parse import urlsplit

from tests.live.network import RELAY, Network
from tests.web.fights import marked, with_foes
from tests.web.phone import Phone

NAMES = "Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"


def confirm(phone):
    return marked(phone, "data-confirm")


def invite_of(gm):
    shown = gm.open("#/live").page.select_one("[data-invite]")["data-invite"]
    return f"#{urlsplit(shown).fragment}"


def player(network, name, game="rbf", seed=0):
    phone = Phone(network=network, seed=seed).sample(game)
    phone.open("#/edit").fill("Name", name)
    return phone.open("#/")


class Evening:
    def __init__(self, players=2, game="rbf"):
        self.network, self.game = Network(), game
        self.gm = confirm(Phone(f"#/live?game={game}&relay={RELAY}", network=self.network))
        self.invite = invite_of(self.gm)
        self.players = []
        for seed, name in enumerate(NAMES[:players], 1):
            self.players.append(confirm(player(self.network, name, game, seed).open(self.invite)))
            self.flush()
        self.gm.open(f"#/table?game={game}")

    @property
    def phones(self):
        return [self.gm, *self.players]

    def flush(self):
        self.network.flush()
        return self

    def fight(self, name="Goblin", **numbers):
        marked(with_foes(self.gm, self.game, name, **numbers), "data-start-fight")
        return self.flush()


def restored(evening, backup):
    """A new phone with only this backup on it."""
    phone = Phone("#/import", network=evening.network)
    phone.time = evening.gm.time
    return confirm(phone.fill("Code", backup))


def backup_of(phone):
    return phone.act("backup.file").files[-1].data.decode()


def ask_everyone(gm, intent="Leap the gap"):
    gm.open("#/call?game=rbf").tap("Athletics").tap("TN 12").fill("Intent", intent)
    return gm.tap("Ask the phones")


def link_of(phone):
    return phone.app._live.endpoint.saved.link


def link_size(phone):
    return len(phone.storage.items["tallybones.live"].encode())


def waiting(phone):
    return phone.app._live.endpoint.linked.waiting


def hp(phone, name):
    return phone.named(name).sheet.hp.now


def status(phone):
    return phone.marks.get("live")


def strip(phone):
    return phone.text("#live-line, #live-news, #live-request")


def answer_request(phone, *faces):
    phone.dice.queue(*faces)
    return phone.press(phone.page.select_one("#live-request .button"))


def log(phone):
    return list(phone.state.log.newest_first())[::-1]
