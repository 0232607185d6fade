"""Write-ups as people post them are read rightly, with a warning for each doubt and for nothing else."""

import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest

from tests.spec.rosters.test_imports import holds
from turnorder.gurps.combatant import Combatant
from turnorder.rosters import read_roster

POSTS = tomllib.loads(Path(__file__).with_name("posts.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("title", POSTS)
def test_a_post(title):
    post = POSTS[title]
    roster = read_roster(post["text"])
    for part, entry in zip(post["gives"], roster.entries, strict=True):
        fields = asdict(entry.settled() if isinstance(entry, Combatant) else entry)
        fields["traits"] = sorted(fields.get("traits", ()))
        fields["qualities"] = [str(quality) for quality in getattr(entry, "qualities", ())]
        assert holds(part, fields), entry
    words = post.get("warns", [])
    assert [word for word in words if word not in " ".join(roster.warnings)] == []
    assert [warning for warning in roster.warnings if not any(word in warning for word in words)] == []
