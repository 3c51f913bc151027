"""A sheet laid out for paper."""

import htpy as h

from tallybones.games import game_of
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.host import Print
from tallybones.web.core.urls import url
from tallybones.web.sharing.posts import sheet_blocks
from tallybones.web.ui.controls import button, buttons

ROOMY_LINES = 90  # more than this needs smaller type to stay on one page


def screen(context: Context) -> Screen:
    character = context.character(context.draft.text("who"))
    title, *blocks = sheet_blocks(character, context.state.switches_for(character))
    length = sum(2 + sum(1 + len(line) // 40 for line in block.lines) for block in blocks)
    paper = h.article(".paper.card.dense" if length > ROOMY_LINES else ".paper.card")[
        h.header[h.h2[title.heading], h.p[title.lines]],
        h.div[
            [
                h.section[h.h3[block.heading], h.ul[[h.li[line] for line in block.lines if line]]]
                for block in blocks
            ]
        ],
    ]
    return Screen(
        f"Print {character.name}",
        paper,
        game=game_of(character.game),
        tab="play",
        back=url("#/share", who=character.id),
        dock=buttons(button("Print", "print.now", "printer", "primary")),
    )


ROUTE = Route(screen, {"now": lambda *_: Reply(command=Print())})
