"""Names that tell things apart."""

from collections.abc import Collection, Sequence


def distinct(names: Sequence[str], reserved: Collection[str] = ()) -> list[str]:
    """A second `GATA1` becomes `GATA1_2`, as does a first that is `reserved`."""
    taken, copies, found = {*names, *reserved}, dict.fromkeys(reserved, 1), []
    for name in names:
        new = name
        while name in copies and new in taken:
            copies[name] += 1
            new = f"{name}_{copies[name]}"
        copies.setdefault(name, 1)
        taken.add(new)
        found.append(new)
    return found
