import gc
import threading

from gui_driver import wait_until


class Cycle:
    def __init__(self, threads):
        self.itself, self.threads = self, threads

    def __del__(self):
        self.threads.append(threading.get_ident())


def test_cycles_are_collected_on_the_gui_thread_however_much_a_worker_allocates(window):
    threads, kept = [], []

    def allocate():
        Cycle(threads)
        return [[] for _ in range(100_000)]

    window.session.new_worker().submit(allocate, kept.append)
    wait_until(lambda: threads and kept)
    assert threads == [threading.get_ident()]


def test_the_collector_is_given_back_on_closing(window):
    window.session.close()
    assert gc.isenabled()
