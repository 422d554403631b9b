"""What search keeps beside the passages. None of it is ever shown or cited."""

from django.db import models

from core.models import Audience, Passage, Workspace


class IndexEntry(models.Model):
    """A passage's row in the full-text index."""

    class Vector(models.IntegerChoices):
        NEVER = 0
        WAITING = 1
        STORED = 2

    passage = models.OneToOneField(Passage, models.CASCADE, primary_key=True, related_name="+")
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="+", db_index=False)
    tokens = models.TextField()
    vector = models.PositiveSmallIntegerField(choices=Vector)

    class Meta:
        indexes = [models.Index(fields=["workspace", "vector", "passage"])]

    def __str__(self) -> str:
        return f"Index entry of passage {self.pk}"


class Hint(models.Model):
    """Generated text that leads to the passages it was made from."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="+")
    source = models.CharField(max_length=100)
    text = models.TextField()
    passage_ids = models.JSONField()
    audience = models.CharField(max_length=20, choices=Audience, default=Audience.TEAM)
    embedding = models.BinaryField(null=True)

    def __str__(self) -> str:
        return f"Hint from {self.source}"
