"""The values of a fight: the records that it keeps, and the events and questions that it gives."""

from saveends.engine.state.records import Creature, Scene

__all__ = ["Creature", "Scene"]
