"""What analysis has found, and how far it has got. Generated text records its engine and the passages behind it."""

from django.db import models

from core.models import Document, FileRole, Workspace
from offboarding.findings.types import Flow

CONSULTED = (FileRole.CURRENT, FileRole.REFERENCE)  # The files that may answer a question, or be in the package.


class FileAnalysis(models.Model):
    class Stage(models.TextChoices):
        WAITING = "waiting", "Waiting for analysis"
        AUDITING = "auditing", "Auditing"
        DIVING = "diving", "Deep dive"
        DONE = "done", "Analysed"
        FAILED = "failed", "Could not be analysed"

    UNDER_WAY = (Stage.WAITING, Stage.AUDITING, Stage.DIVING)

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="analysis")
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.WAITING)
    pass_number = models.PositiveSmallIntegerField(default=0, help_text="The pass under way, or the last one made.")
    pass_count = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    engine = models.CharField(max_length=20, blank=True)
    words_only = models.BooleanField(default=False, help_text="Made without the encoders; redone when they arrive.")
    audit = models.JSONField(null=True, editable=False, help_text="What comparing it with other files needs.")
    sketches = models.JSONField(null=True, editable=False, help_text="The rows of the job map that it suggests.")
    finding_count = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "file analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.document}"


class DeepDive(models.Model):
    """One pass over one file."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="deep_dives")
    number = models.PositiveSmallIntegerField()
    engine = models.CharField(max_length=20)
    report = models.JSONField()
    drafts = models.JSONField(default=list, help_text="The questions that this pass raised.")
    sources = models.JSONField(default=list, help_text="Ids of the passages that the report came from.")
    note = models.TextField(blank=True, help_text="How the file was shown to the model, where not whole.")

    class Meta:
        ordering = ["document_id", "number"]
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="one_row_for_each_pass")]

    def __str__(self) -> str:
        return f"Pass {self.number} over {self.document}"


class StoredFinding(models.Model):
    """A finding with checked evidence. One that spans files has no document."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="findings")
    document = models.ForeignKey(Document, models.CASCADE, null=True, blank=True, related_name="findings")
    fingerprint = models.CharField(max_length=64)
    kind = models.CharField(max_length=40)
    summary = models.TextField()
    subject = models.TextField()
    need = models.CharField(max_length=20)
    stake = models.FloatField()
    reaches = models.JSONField(default=list, blank=True)
    effects = models.JSONField(default=list, blank=True, help_text="What putting it right would do to the figures.")
    evidence = models.JSONField(default=list)
    explained_by = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["-stake", "id"]
        verbose_name = "finding"

    def __str__(self) -> str:
        return self.summary


class Analysis(models.Model):
    """The analysis across a handover's files. Its results stay as they were until a new run has finished."""

    class Stage(models.TextChoices):
        FILES = "files", "Analysing each file"
        GATHERING = "gathering", "Gathering the reports"
        COMPARING = "comparing", "Comparing the files"
        RECONCILING = "reconciling", "Choosing the questions"
        DONE = "done", "Finished"
        FAILED = "failed", "Stopped"

    workspace = models.OneToOneField(Workspace, models.CASCADE, primary_key=True, related_name="analysis")
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.FILES)
    error = models.TextField(blank=True)
    engine = models.CharField(max_length=20, blank=True)
    words_only = models.BooleanField(default=False)
    corpus = models.TextField(blank=True, help_text="Each file's latest report, one after another.")
    narrative = models.JSONField(default=dict, blank=True)
    sources = models.JSONField(default=list, blank=True, help_text="Ids of the passages that the narrative came from.")
    flows = models.JSONField(default=list, blank=True)
    superseded = models.JSONField(default=dict, blank=True, help_text="Old versions, each with its successor's path.")
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.workspace}"

    @property
    def file_flows(self) -> list[Flow]:
        return [Flow.model_validate(flow) for flow in self.flows]
