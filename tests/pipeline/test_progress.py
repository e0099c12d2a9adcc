import logging

import pytest

from regbench.pipeline.progress import Job, Progress
from regbench.systems import progress


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def trainings(count, folder):
    return {
        n: Job(f"training {n}", "neural", lambda: 300, folder / f"{n}.log") for n in range(count)
    }


def test_a_meter_writes_whole_lines_that_the_workflow_can_read(tmp_path, monkeypatch, caplog):
    clock = Clock()
    monkeypatch.setattr(progress.time, "monotonic", clock)
    caplog.set_level(logging.INFO)
    meter = progress.Meter("AttMeta", total=200, done=100)  # resumed
    for _ in range(20):
        clock.now += 2
        meter.advance()
    assert caplog.messages == [
        "AttMeta: 54% done, about 3:04 left",
        "AttMeta: 58% done, about 2:48 left",
    ]
    (tmp_path / "log").write_text("\n".join([*caplog.messages, "AttMeta: epoch 2"]))
    assert progress.last_report(tmp_path / "log") == (58, 168)
    assert progress.last_report(tmp_path / "none") is None

    meter.advance(80)  # the job may go on to work that has no meter
    (tmp_path / "log").write_text("\n".join(caplog.messages))
    assert progress.last_report(tmp_path / "log") is None


def test_the_line_says_what_is_training_how_far_it_is_and_what_is_left(tmp_path):
    clock = Clock()
    run = Progress(trainings(4, tmp_path), at_once=2, clock=clock)
    run.start(0)
    run.start(1)
    clock.now = 60
    (tmp_path / "0.log").write_text("AttMeta: 20% done, about 4:00 left\n")
    assert run.line() == (
        "[1:00] 0 of 4 jobs done, about 9 min left: training 0 (20%, 4 min left); training 1"
    )


@pytest.mark.parametrize("real_seconds", [30, 300, 1500])
def test_the_estimate_follows_the_speed_of_the_machine(tmp_path, real_seconds):
    clock = Clock()
    run = Progress(trainings(5, tmp_path), at_once=1, clock=clock)
    run.start(0)
    clock.now = real_seconds
    run.finish(0)
    assert run.seconds_left() == pytest.approx(4 * real_seconds, rel=0.05)


def test_one_long_job_is_not_shared_between_cores_and_a_late_one_still_has_time_left(tmp_path):
    clock = Clock()
    run = Progress(trainings(1, tmp_path), at_once=8, clock=clock)
    assert run.seconds_left() == 300
    run.start(0)
    clock.now = 1000
    assert run.seconds_left() > 100


def test_no_time_is_given_before_it_can_be_guessed_and_a_failed_job_is_not_running():
    run = Progress({0: Job("training", "neural", lambda: None)}, at_once=1, clock=Clock())
    run.start(0)
    assert run.line() == "[0:00] 0 of 1 jobs done: training"
    run.fail(0)
    assert run.line() == "[0:00] 0 of 1 jobs done"


def test_a_slow_reading_of_the_data_does_not_inflate_the_trainings(tmp_path):
    clock = Clock()
    jobs = trainings(4, tmp_path) | {9: Job("read", "read", lambda: 2, is_training=False)}
    run = Progress(jobs, at_once=1, clock=clock)
    run.start(9)
    clock.now = 100
    run.finish(9)
    assert run.seconds_left() == 1200
