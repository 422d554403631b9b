"""The time to an answer among many passages, on the local engine."""

import argparse
import random
import time

from config.commands.scratch import scratch_site
from tests.benchmarks import Figure, percentile

THINGS = "linen soap coffee timber paint cable gravel paper flour oil glass wool seed ink rope tile".split()  # noqa: SIM905
PLACES = "annexe depot kitchen garage studio clinic nursery library foundry stable harbour theatre".split()  # noqa: SIM905
PEOPLE = ["Ann Lee", "Bo Marsh", "Cy Dunn", "Di Patel", "Ed Novak", "Flo Reyes"]
SENTENCES = [
    "The {thing} for the {place} is ordered by {person} every {number} days.",
    "Deliveries of {thing} to the {place} are checked against the order before anybody signs for them.",
    "The budget for {thing} at the {place} is £{number}00 a year, because prices rose after the move.",
    "If the {place} runs short of {thing}, {person} borrows some and records it in the ledger the same day.",
    "Damaged {thing} is returned within {number} days, with a photograph and the reference of the order.",
]
QUESTIONS = [
    "Who orders the {thing} for the {place}?",
    "How much can we spend on {thing} at the {place}?",
    "What do I do when the {place} has no {thing} left?",
    "Why was the {place} painted green?",
    "What is the quantity on order R{number}?",
]
DISTINCT_EMBEDDINGS = 300


def run(arguments):
    parser = argparse.ArgumentParser(prog="./run benchmark ask")
    parser.add_argument("--passages", type=int, default=50_000)
    parser.add_argument("--questions", type=int, default=60)
    options = parser.parse_args(arguments)
    pick = random.Random(0)
    with scratch_site():
        from qa.ask.answering import answer_question

        member = filled_workspace(pick, options.passages)
        waits, work = [], []
        for _ in range(options.questions + 1):
            question, started, used = fill(pick, QUESTIONS), time.perf_counter(), time.process_time()
            answer_question(member, question)
            waits.append(time.perf_counter() - started)
            work.append(time.process_time() - used)
    among = f"among {options.passages:,} passages"
    return [
        Figure(f"Ask: an answer {among}, p95", percentile(waits[1:], 0.95), "s", at_most=1.5),
        Figure(f"Ask: an answer {among}, median", percentile(waits[1:], 0.5), "s"),
        Figure("Ask: processor time for an answer, over all cores, p95", percentile(work[1:], 0.95), "s"),
        Figure("Ask: a process's first answer, which loads models and embeddings", waits[0], "s"),
    ]


def fill(pick, templates):
    values = {"thing": pick.choice(THINGS), "place": pick.choice(PLACES), "person": pick.choice(PEOPLE)}
    return pick.choice(templates).format(number=pick.randrange(2, 99), **values)


def filled_workspace(pick, count):
    """Four fifths are paragraphs of a small vocabulary, so that most words of a question are in thousands of them.

    Embeddings are real but reused, since making them all would take most of an hour and is not what is timed.
    """
    from core.models import Passage, Workspace
    from core.search import encoders, vectors
    from core.search.indexing import index_passages
    from core.search.models import IndexEntry
    from core.workspaces.services import workspace_create

    member = workspace_create(user=None, name="Benchmark", kind=Workspace.Kind.COLLECTION)
    texts = [" ".join(fill(pick, SENTENCES) for _ in range(pick.randint(1, 8))) for _ in range(count * 4 // 5)]
    packed = [vectors.pack(vector) for vector in encoders.embed(texts[:DISTINCT_EMBEDDINGS])]
    passages = [
        Passage(file=f"note {n // 50}.txt", locator=f"line {n % 50}", text=text, embedding=packed[n % len(packed)])
        for n, text in enumerate(texts)
    ]
    for n in range(count - len(texts)):
        text = f"Order: R{n} | {fill(pick, ['Item: {thing} | Site: {place} | Quantity: {number}'])}"
        passages.append(
            Passage(file="orders.csv", locator=f"orders!A{n + 2}:D{n + 2}", text=text, kind="row", bulk=True)
        )
    for passage in passages:
        passage.workspace = member.workspace
    index_passages(member.workspace, Passage.objects.bulk_create(passages, batch_size=1000))
    IndexEntry.objects.filter(vector=IndexEntry.Vector.WAITING).update(vector=IndexEntry.Vector.STORED)
    return member
