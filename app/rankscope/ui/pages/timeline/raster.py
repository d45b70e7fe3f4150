"""The ranks' bars as pixels. A column's strength is the share of its time that the track covers."""

from functools import lru_cache

import numpy as np

from rankscope.ui import theme
from rankscope.ui.pages.timeline.palette import CRITICAL_PATH, UNMATCHED, WAITING, WAITING_STRIPE
from rankscope.ui.pages.timeline.scene import RULER, RankRow, TimelineScene
from rankscope.ui.pages.timeline.tracks import SpanUnion, Track

LEVELS = 32
FAINTEST = 0.25  # so that a span far narrower than a pixel still shows
DIMMED = 0.2
MIN_SEPARATED_WIDTH = 4
PATH_THICKNESS = 3
_NOWHERE = SpanUnion(np.zeros(0), np.zeros(0))


def _rgb(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(colour[1:])), float)


def _packed(rgb: np.ndarray) -> np.ndarray:
    return (rgb.round() @ [1 << 16, 1 << 8, 1]).astype(np.uint32) | np.uint32(0xFF000000)


@lru_cache(maxsize=64)
def _shades(ground: str, solid: str, waiting: str) -> np.ndarray:
    """A flat colour table by [is lit, share of the pixel covered, share of that spent waiting]."""
    share = np.linspace(0, 1, LEVELS + 1)[:, None]
    ink = _rgb(solid) + share * (_rgb(waiting) - _rgb(solid))
    strength = np.where(share > 0, FAINTEST + (1 - FAINTEST) * share, 0)[:, None]
    return _packed(np.array([_rgb(ground) + lit * strength * (ink - _rgb(ground)) for lit in (DIMMED, 1)])).ravel()


@lru_cache(maxsize=4)
def stripes(height: int, width: int, ratio: float) -> np.ndarray:
    return np.add.outer(np.arange(height), np.arange(width)) % round(7 * ratio) < round(2 * ratio)


def render(scene: TimelineScene, ratio: float) -> np.ndarray:
    """32-bit RGB for the viewport right of the gutter, at `ratio` device pixels to one."""
    width, colours = max(round(scene.plot_width * ratio), 1), theme.current()
    pixels = np.full((max(round(scene.height * ratio), 1), width), _packed(_rgb(colours.panel)))
    edges = np.linspace(scene.begin, scene.finish, width + 1)
    hatch = stripes(round(scene.track_pitch * ratio) + 1, width, ratio)
    for rank_row in scene.rank_rows():
        ceiling = RULER if rank_row.frozen else scene.scroll_top

        def rows(top: int, height: int, ceiling: int = ceiling) -> np.ndarray:
            return pixels[round(max(top, ceiling) * ratio) : round(max(top + height, ceiling) * ratio)]

        ground = colours.selected if rank_row.rank in scene.selected and not rank_row.strip.on_host else colours.panel
        if ground != colours.panel:
            rows(rank_row.top, rank_row.height)[:] = _packed(_rgb(ground))
        path = path_on(scene, rank_row)
        for track, top in scene.tracks(rank_row):
            if len(bar := rows(top, scene.track_pitch - 1)):
                lit = scene.matches.coverage(track) if scene.matches is not None else path or track.busy
                _fill(bar, scene, track, lit, edges, ground, hatch)
        if path is not None and len(path.start):
            shade = (_levels(path.shares(edges)) + LEVELS + 1) * (LEVELS + 1)
            rows(rank_row.top, PATH_THICKNESS)[:] = _shades(ground, CRITICAL_PATH, CRITICAL_PATH).take(shade)
    return pixels


def path_on(scene: TimelineScene, rank_row: RankRow) -> SpanUnion | None:
    """None if the row is not to be dimmed off the critical path."""
    if not scene.shows_path or scene.index.path is None or rank_row.strip.on_host:
        return None
    return scene.index.path.on_rank.get(rank_row.rank, _NOWHERE)


def _levels(shares: np.ndarray) -> np.ndarray:
    return np.minimum((shares * LEVELS + 0.9999).astype(np.intp), LEVELS)


def _fill(
    bar: np.ndarray,
    scene: TimelineScene,
    track: Track,
    lit: SpanUnion,
    edges: np.ndarray,
    ground: str,
    hatch: np.ndarray,
) -> None:
    seen = track.busy.between(scene.begin, scene.finish)
    if seen.stop <= seen.start:
        return
    busy = track.busy.shares(edges)
    level = _levels(busy)
    if seen.stop - seen.start < len(busy):
        pixel = edges[1] - edges[0]
        start = track.start[seen]
        wide = start[(track.end[seen] - start > MIN_SEPARATED_WIDTH * pixel) & (start > scene.begin)]
        level[np.minimum((wide - scene.begin) / pixel, len(busy) - 1).astype(np.intp)] = 0
    if lit is track.busy:
        level += LEVELS + 1
    elif len(lit.start):
        level += (lit.shares(edges) > 1e-6) * (LEVELS + 1)
    shade, colour = level * (LEVELS + 1), track.colour
    if track.waiting is None:
        bar[:] = _shades(ground, colour, colour).take(shade)
        return
    waiting = np.abs(track.waiting.shares(edges)) / np.maximum(busy, 1e-6)
    shade += np.minimum(waiting * LEVELS + 0.5, LEVELS).astype(np.intp)
    bar[:] = _shades(ground, colour, WAITING).take(shade)
    np.copyto(bar, _shades(ground, colour, WAITING_STRIPE).take(shade), where=hatch[: len(bar)])
    if track.unmatched is not None:
        mostly = track.unmatched.shares(edges) > busy / 2
        np.copyto(bar, _shades(ground, UNMATCHED, UNMATCHED).take(shade), where=mostly)
