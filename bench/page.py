"""Times an edit to an expert board in the page. It needs Chromium, and `npm ci`."""

import os

from common import CERTES, arguments, duration, measure, table


def main() -> None:
    arguments(__doc__).parse_args()
    os.environ["CERTES"] = str(CERTES)
    [times] = measure(["node", "crates/certes-web/browser/redraw.js"]).json_lines()
    row = ["Key press to new heat map", "50 ms", *(duration(times[k] / 1e3) for k in times)]
    table("The page, wall time", ["Work", "Aim", "Median", "Worst"], [row])


if __name__ == "__main__":
    main()
