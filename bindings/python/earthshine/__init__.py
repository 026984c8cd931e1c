"""Earthshine, a planetarium that you photograph. See docs/python.md."""
from ._library import BadData, BadInput, Error, GraphicsError, version
from ._picture import Picture, Stars
from ._positions import Positions
from ._world import World

_shared = World()

where = _shared.where
picture = _shared.picture
almanac = _shared.almanac
events = _shared.events
site = _shared.site
tonight = _shared.tonight
stand = _shared.stand
find = _shared.find
info = _shared.info

__all__ = ["BadData", "BadInput", "Error", "GraphicsError", "Picture", "Positions", "Stars", "World", "almanac",
           "events", "find", "info", "picture", "site", "stand", "tonight", "version", "where"]
