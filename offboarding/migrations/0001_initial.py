import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        ("qa", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "workspace",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="analysis",
                        serialize=False,
                        to="core.workspace",
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("files", "Analysing each file"),
                            ("gathering", "Gathering the reports"),
                            ("comparing", "Comparing the files"),
                            ("reconciling", "Choosing the questions"),
                            ("done", "Finished"),
                            ("failed", "Stopped"),
                        ],
                        default="files",
                        max_length=20,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("engine", models.CharField(blank=True, max_length=20)),
                ("words_only", models.BooleanField(default=False)),
                ("corpus", models.TextField(blank=True, help_text="Each file's latest report, one after another.")),
                ("narrative", models.JSONField(blank=True, default=dict)),
                (
                    "sources",
                    models.JSONField(
                        blank=True, default=list, help_text="Ids of the passages that the narrative came from."
                    ),
                ),
                ("flows", models.JSONField(blank=True, default=list)),
                (
                    "superseded",
                    models.JSONField(
                        blank=True, default=dict, help_text="Old versions, each with its successor's path."
                    ),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
        migrations.CreateModel(
            name="FileAnalysis",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="analysis",
                        serialize=False,
                        to="core.document",
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for analysis"),
                            ("auditing", "Auditing"),
                            ("diving", "Deep dive"),
                            ("done", "Analysed"),
                            ("failed", "Could not be analysed"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                (
                    "pass_number",
                    models.PositiveSmallIntegerField(default=0, help_text="The pass under way, or the last one made."),
                ),
                ("pass_count", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("engine", models.CharField(blank=True, max_length=20)),
                (
                    "words_only",
                    models.BooleanField(default=False, help_text="Made without the encoders; redone when they arrive."),
                ),
                (
                    "audit",
                    models.JSONField(editable=False, help_text="What comparing it with other files needs.", null=True),
                ),
                ("finding_count", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name_plural": "file analyses",
            },
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                (
                    "workspace",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="handover",
                        serialize=False,
                        to="core.workspace",
                    ),
                ),
                ("leaver_name", models.CharField(max_length=150)),
                ("role_title", models.CharField(max_length=140)),
                ("last_day", models.DateField()),
                ("approvals_needed", models.PositiveSmallIntegerField(default=1)),
            ],
        ),
        migrations.CreateModel(
            name="DecisionItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.TextField(
                        help_text="What was being discussed: the question's subject, or discovery's area."
                    ),
                ),
                ("key", models.TextField(help_text="What this item settles, in a few words.")),
                ("value", models.TextField()),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("UNKNOWN", "Unknown"),
                            ("ASSUMED", "Assumed"),
                            ("FILE_SAYS", "In the files"),
                            ("USER_SAID", "Said by a person"),
                        ],
                        max_length=10,
                    ),
                ),
                ("evidence", models.JSONField(blank=True, default=list)),
                ("confidence", models.FloatField(default=0.9)),
                (
                    "lock",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("candidate", "Noted"),
                            ("locked", "Confirmed"),
                            ("deferred", "Deferred"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="Why it is not known.")),
                (
                    "alternatives",
                    models.JSONField(blank=True, default=list, help_text="Readings that a quick check can offer."),
                ),
                (
                    "is_trade_off",
                    models.BooleanField(default=False, help_text="Its alternatives are two aims that pull apart."),
                ),
                (
                    "category",
                    models.CharField(
                        choices=[
                            ("decision_rationale", "Decision and its reason"),
                            ("manual_override_rule", "Manual override"),
                            ("workflow_step", "Step of the work"),
                            ("gotcha_or_failure_mode", "What can go wrong"),
                            ("stakeholder_constraint", "People and what they need"),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "theme",
                    models.CharField(
                        choices=[
                            ("decisions", "Decisions and rationale"),
                            ("rules", "Undocumented rules"),
                            ("dependencies", "Dependencies"),
                            ("risks", "Risks"),
                            ("history", "History"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "area",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("duties", "Recurring duties"),
                            ("failures", "What goes wrong"),
                            ("people", "Who depends on the job"),
                            ("in_progress", "Work in progress"),
                            ("access", "Systems and access"),
                            ("constraints", "Constraints"),
                            ("goals", "What the job is for"),
                        ],
                        max_length=20,
                    ),
                ),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "question",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="items",
                        to="qa.question",
                    ),
                ),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="items", to="offboarding.handover"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Contact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("about", models.TextField()),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contacts",
                        to="offboarding.decisionitem",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Duty",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(help_text="“Send the stock report”")),
                (
                    "cadence",
                    models.CharField(
                        choices=[
                            ("daily", "Daily"),
                            ("weekly", "Weekly"),
                            ("fortnightly", "Fortnightly"),
                            ("monthly", "Monthly"),
                            ("quarterly", "Quarterly"),
                            ("yearly", "Yearly"),
                        ],
                        max_length=20,
                    ),
                ),
                ("when", models.TextField(help_text="As it was said: “every Monday”, “by the 5th of each month”.")),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duties",
                        to="offboarding.decisionitem",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "duties",
            },
        ),
        migrations.CreateModel(
            name="DryRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("engine", models.CharField(max_length=20)),
                ("asked", models.PositiveIntegerField(default=0)),
                ("answered", models.PositiveIntegerField(default=0)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="dry_runs", to="offboarding.handover"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Contradiction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("scope", "Scope"), ("time", "Time"), ("priority", "Priority"), ("policy", "Policy")],
                        max_length=10,
                    ),
                ),
                ("sides", models.JSONField(help_text="Two pieces of evidence, the earlier first.")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Not yet discussed"),
                            ("resolved", "Resolved"),
                            ("both_hold", "Both hold"),
                            ("uncertain", "Left uncertain"),
                            ("lapsed", "No longer applies"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "upheld",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="The side that was picked, from 0.", null=True
                    ),
                ),
                (
                    "first_kind",
                    models.CharField(
                        blank=True,
                        choices=[("scope", "Scope"), ("time", "Time"), ("priority", "Priority"), ("policy", "Policy")],
                        help_text="Set once it is reclassified.",
                        max_length=10,
                    ),
                ),
                ("reclassified_by", models.CharField(blank=True, max_length=300)),
                ("reclassified_because", models.TextField(blank=True)),
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="contradiction", to="qa.question"
                    ),
                ),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contradictions",
                        to="offboarding.handover",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Amendment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("entry_key", models.CharField(max_length=100)),
                (
                    "kind",
                    models.CharField(
                        choices=[("edit", "Edit"), ("confirmation", "Confirmation"), ("removal", "Removal")],
                        max_length=20,
                    ),
                ),
                ("original", models.JSONField(editable=False, help_text="The entry that was acted on.")),
                ("check_by", models.DateField(blank=True, null=True)),
                ("author", models.CharField(max_length=300)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "passage",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.passage",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="amendments",
                        to="offboarding.handover",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ItemChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("UNKNOWN", "Unknown"),
                            ("ASSUMED", "Assumed"),
                            ("FILE_SAYS", "In the files"),
                            ("USER_SAID", "Said by a person"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "lock",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("candidate", "Noted"),
                            ("locked", "Confirmed"),
                            ("deferred", "Deferred"),
                        ],
                        max_length=10,
                    ),
                ),
                ("cause", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="offboarding.decisionitem",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Probe",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("duty", models.TextField()),
                (
                    "aspect",
                    models.CharField(
                        choices=[
                            ("when", "When"),
                            ("input", "Input"),
                            ("steps", "Steps"),
                            ("recipient", "Who receives it"),
                            ("failure", "If it fails"),
                        ],
                        max_length=10,
                    ),
                ),
                ("question", models.TextField()),
                ("about", models.JSONField(blank=True, default=list, help_text="The evidence that names the duty.")),
                ("outcome", models.CharField(blank=True, help_text="Empty until it has been asked.", max_length=20)),
                ("answer", models.TextField(blank=True)),
                ("evidence", models.JSONField(blank=True, default=list)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="probes", to="offboarding.dryrun"
                    ),
                ),
                (
                    "suggestion",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="qa.suggestion",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("in_review", "In review"),
                            ("changes_requested", "Changes requested"),
                            ("approved", "Approved"),
                            ("published", "Published"),
                        ],
                        default="draft",
                        max_length=20,
                    ),
                ),
                ("stored", models.JSONField(editable=False)),
                ("engine", models.CharField(max_length=20)),
                ("cause", models.TextField(help_text="Why it was made, as its history says.")),
                ("author", models.CharField(max_length=300)),
                (
                    "baseline",
                    models.PositiveIntegerField(
                        help_text="Entries changed since the revision of this number are marked."
                    ),
                ),
                (
                    "words_up_to",
                    models.PositiveBigIntegerField(help_text="The last passage that existed when it was written."),
                ),
                (
                    "generated_at",
                    models.DateTimeField(help_text="When its sources were read. An edit does not read them again."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="offboarding.handover"
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("ending", models.CharField(blank=True, help_text="Why it ended.", max_length=200)),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sittings", to="offboarding.handover"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="StoredFinding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fingerprint", models.CharField(max_length=64)),
                ("kind", models.CharField(max_length=40)),
                ("summary", models.TextField()),
                ("subject", models.TextField()),
                ("need", models.CharField(max_length=20)),
                ("stake", models.FloatField()),
                ("reaches", models.JSONField(blank=True, default=list)),
                ("evidence", models.JSONField(default=list)),
                ("explained_by", models.JSONField(blank=True, default=list)),
                (
                    "document",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="findings",
                        to="core.document",
                    ),
                ),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="core.workspace"
                    ),
                ),
            ],
            options={
                "verbose_name": "finding",
                "ordering": ["-stake", "id"],
            },
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("themes", models.JSONField(default=dict, help_text="For each theme, a list of claims.")),
                ("engine", models.CharField(max_length=20)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "handover",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="interview_summary",
                        to="offboarding.handover",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "summaries",
            },
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("entry_key", models.CharField(max_length=100)),
                (
                    "kind",
                    models.CharField(
                        choices=[("comment", "Comment"), ("dispute", "Disputed"), ("question", "Asked the leaver")],
                        default="comment",
                        max_length=10,
                    ),
                ),
                ("resolved_by", models.CharField(blank=True, max_length=300)),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="threads", to="offboarding.handover"
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="qa.question",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("author", models.CharField(max_length=300)),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "thread",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="comments", to="offboarding.thread"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "number",
                    models.PositiveIntegerField(
                        default=0, help_text="Its answer is cited as “answer 7”. 0 for a checkpoint."
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("discovery", "About the job"),
                            ("clarification", "One detail"),
                            ("choice", "Quick check"),
                            ("contradiction", "Two versions"),
                            ("checkpoint", "Checkpoint"),
                            ("volunteered", "Added unasked"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("asked", "Asked"), ("stored", "Stored"), ("done", "Done")],
                        default="asked",
                        max_length=10,
                    ),
                ),
                (
                    "round",
                    models.PositiveIntegerField(
                        default=0, help_text="Quick checks and checkpoints share the last one's number."
                    ),
                ),
                (
                    "is_demanding",
                    models.BooleanField(default=False, help_text="It counts towards the cap between checkpoints."),
                ),
                (
                    "area",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("duties", "Recurring duties"),
                            ("failures", "What goes wrong"),
                            ("people", "Who depends on the job"),
                            ("in_progress", "Work in progress"),
                            ("access", "Systems and access"),
                            ("constraints", "Constraints"),
                            ("goals", "What the job is for"),
                        ],
                        max_length=20,
                    ),
                ),
                ("subject", models.TextField(blank=True)),
                ("lead", models.TextField(blank=True, help_text="Acknowledges what was just said.")),
                ("text", models.TextField()),
                ("why", models.TextField(blank=True)),
                ("options", models.JSONField(blank=True, default=list)),
                ("evidence", models.JSONField(blank=True, default=list)),
                ("engine", models.CharField(blank=True, max_length=20)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "response",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("words", "Answered"),
                            ("option", "Chosen"),
                            ("dont_know", "Does not know"),
                            ("skip", "Skipped"),
                            ("later", "Left for later"),
                            ("referral", "Someone else knows"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "chosen",
                    models.PositiveSmallIntegerField(blank=True, help_text="The option's position, from 0.", null=True),
                ),
                (
                    "confidence",
                    models.FloatField(blank=True, help_text="0.9, 0.6 or 0.3; 0 for “I don't know”.", null=True),
                ),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "contradiction",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="turns",
                        to="offboarding.contradiction",
                    ),
                ),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="turns", to="offboarding.handover"
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="checks",
                        to="offboarding.decisionitem",
                    ),
                ),
                (
                    "passage",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="core.passage",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="turns",
                        to="qa.question",
                    ),
                ),
                (
                    "sitting",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="offboarding.sitting",
                    ),
                ),
                (
                    "speaker",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="decisionitem",
            name="turn",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="items",
                to="offboarding.turn",
            ),
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("approves", models.BooleanField()),
                ("note", models.TextField(blank=True)),
                ("given_at", models.DateTimeField(auto_now=True)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="verdicts", to="offboarding.revision"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="DeepDive",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("engine", models.CharField(max_length=20)),
                ("report", models.JSONField()),
                ("drafts", models.JSONField(default=list, help_text="The questions that this pass raised.")),
                ("sources", models.JSONField(default=list, help_text="Ids of the passages that the report came from.")),
                (
                    "note",
                    models.TextField(blank=True, help_text="How the file was shown to the model, where not whole."),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deep_dives", to="core.document"
                    ),
                ),
            ],
            options={
                "ordering": ["document_id", "number"],
                "constraints": [models.UniqueConstraint(fields=("document", "number"), name="one_row_for_each_pass")],
            },
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("handover", "number"), name="one_revision_for_each_number"),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(fields=("handover", "number"), name="one_sitting_for_each_number"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "asked")), fields=("handover",), name="one_prompt_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.UniqueConstraint(fields=("revision", "user"), name="one_verdict_for_each_person"),
        ),
    ]
