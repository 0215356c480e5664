"""Where two replies differ by more than rounding."""

import math
import re

PLOTTED = re.compile(r"/data/\d+/[xyz]/")
LAST_PLOTTED_DIGIT = 1.5e-5  # coordinates are sent rounded, and a last bit can turn that digit


def assert_same(site, served, but_for=None):
    """`but_for` is a pattern of the places that may differ."""
    found = [d for d in differences(site.reply, served.reply) if not (but_for and re.match(but_for, d))]
    assert not found, "\n".join(found[:6])


def differences(site, served, where=""):
    if isinstance(site, dict) and isinstance(served, dict) and site.keys() == served.keys():
        if site.get("testid") == "gap-value":  # beside it are the rounding's size, and the site's label
            return differences(site["text"], served["text"], where)
        return [d for key in site for d in differences(site[key], served[key], f"{where}/{key}")]
    if isinstance(site, list) and isinstance(served, list) and len(site) == len(served):
        return [d for k, pair in enumerate(zip(site, served)) for d in differences(*pair, f"{where}/{k}")]
    if isinstance(site, float) and isinstance(served, float):
        slack = LAST_PLOTTED_DIGIT if PLOTTED.search(where) else 1e-9
        is_same = math.isclose(site, served, rel_tol=1e-6, abs_tol=slack)
    else:
        is_same = site == served
    return [] if is_same else [f"{where}: {site!r:.200} != {served!r:.200}"]
