"""A link as a QR code, which is dark on light whatever the colours around it."""

import io

from markupsafe import Markup

# A terminal's theme redefines only the first sixteen colours.
_BLACK, _WHITE = "color(16)", "color(231)"


def as_svg(link: str) -> Markup:
    """The code, for a page."""
    import segno

    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3))


def print_code(link: str) -> None:
    """Draw the code on standard output: in half blocks, or in spaces where there are none."""
    import segno
    from rich.console import Console
    from rich.text import Text

    console = Console(force_terminal=True, color_system="256", no_color=False, soft_wrap=True)
    code = segno.make_qr(link)
    if console.options.ascii_only:
        for row in code.matrix_iter(border=2):
            console.print(Text.assemble(*(("  ", f"on {_BLACK if it else _WHITE}") for it in row)))
    else:
        code.terminal(blocks := io.StringIO(), compact=True, border=2)
        for line in blocks.getvalue().splitlines():
            console.print(Text(line, f"{_WHITE} on {_BLACK}"))
