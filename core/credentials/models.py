from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class Identity(models.Model):
    """Who a user is to the provider. Addresses change and are given out again; a subject never is."""

    user = models.OneToOneField(User, models.CASCADE, related_name="identity")
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_for_each_identity")]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"


class Token(models.Model):
    """Lets a program act as its user. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    secret_hash = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    last_used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_of_each_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class SavedConnection(models.Model):
    """The language model that an administrator chose in the browser. Backups leave it out."""

    is_the_only_one = models.BooleanField(default=True, unique=True, editable=False)
    engine = models.CharField(max_length=20)
    base_url = models.CharField(max_length=500, blank=True)
    encrypted_key = models.TextField(blank=True, editable=False)
    analysis_model = models.CharField(max_length=200)
    quick_model = models.CharField(max_length=200)
    context_tokens = models.PositiveIntegerField()
    concurrency = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.analysis_model


class Consent(models.Model):
    """Whether a workspace may be sent to the saved connection. With no row, its manager has yet to say."""

    workspace = models.OneToOneField("core.Workspace", models.CASCADE, related_name="+")
    connection = models.ForeignKey(SavedConnection, models.CASCADE, related_name="consents")
    is_given = models.BooleanField()

    def __str__(self) -> str:
        return "Given" if self.is_given else "Refused"
