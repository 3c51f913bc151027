"""Well-formed notation at random."""

LEAVES = ["2", "7", "d4", "2d6", "3d4kh2", "3d6dh1", "2d4!", "3d6>=5", "2d8<=3", "2dF"]


def any_expression(chance, depth):
    if not depth or chance.random() < 0.2:
        return chance.choice(["", "", "", "-"]) + chance.choice(LEAVES)
    left, right = any_expression(chance, depth - 1), any_expression(chance, depth - 1)
    text = left + chance.choice(["+", " - ", "+", "*", " x ", "/"]) + right
    return chance.choice([text, f"({text})", f"-({text})"])
