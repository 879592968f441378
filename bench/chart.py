"""Draws the rates as a bar chart, in colours that suit both light and dark pages."""

from html import escape

from bench.figures import number
from bench.report import heading

CASES = ("race-rate", "race-realistic")
WIDTH, LEFT, LONGEST_BAR, ROW = 720, 170, 480, 24
INK, OURS, THEIRS = "#76808c", "#3d7eea", "#9aa4b0"


def _text(x, y, words, more=""):
    return f'<text x="{x:.0f}" y="{y}"{more}>{escape(words)}</text>'


def draw(results):
    groups = {
        heading(results[case]): [one for one in results[case]["figures"] if one.unit == "/s"]
        for case in CASES
        if case in results
    }
    if not groups:
        raise SystemExit(f"The chart needs a result of {' or '.join(CASES)}.")
    longest = max(figure.median for figures in groups.values() for figure in figures)
    title, y = "Deliveries per second", 20
    parts = [f"<title>{title}</title>", _text(0, y, title, ' font-size="17" font-weight="600"')]
    for name, figures in groups.items():
        y += ROW + 12
        parts.append(_text(0, y, name, ' font-weight="600"'))
        for figure in figures:
            y += ROW
            length = LONGEST_BAR * figure.median / longest
            colour = OURS if figure.name.startswith("Hookwell") else THEIRS
            parts += [
                _text(LEFT - 10, y, figure.name, ' text-anchor="end"'),
                f'<rect x="{LEFT}" y="{y - 14}" width="{length:.0f}" height="18" rx="2" '
                f'fill="{colour}"/>',
                _text(LEFT + length + 8, y, number(figure.median)),
            ]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" '
        f'viewBox="0 0 {WIDTH} {y + 12}" font-family="system-ui, sans-serif" font-size="14" '
        f'fill="{INK}">'
    )
    return "\n".join([opening, *parts, "</svg>\n"])
