"""Small jobs and events for tests to set going inside a real deployment."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import UUID

from django.db import connection

from core.jobs import enqueue, job
from core.live import announce


@job("kill-own-worker", "Killing the worker")
def kill_own_worker():
    time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGKILL)


@job("take-a-while", "Taking a while")
def take_a_while(diary, seconds, number):
    time.sleep(seconds)
    with Path(diary).open("a") as file:
        file.write(f"{number} {os.getpid()}\n")


def queue_work(diary, seconds, count=1, poisoned=False):
    if poisoned:
        enqueue(kill_own_worker, None)
    for number in range(count):
        enqueue(take_a_while, None, diary=diary, seconds=seconds, number=number)


def announce_numbers(workspace, count, threads=1, pause=0):
    def send(number):
        announce(UUID(workspace.split("/")[2]), "counted", number=number, sent_at=time.time())
        time.sleep(pause)
        if threads > 1:
            connection.close()

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(send, range(count)))
