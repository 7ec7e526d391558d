"""The games, as pure functions over immutable values. Only `Refusal` is public: see docs/architecture.md."""

from rules.core.refusal import Refusal

__all__ = ["Refusal"]
