from contextlib import contextmanager

import pytest

from app.classes.store import add_class, add_pupil, find_pupil, withdraw_consent
from app.core.database import Database
from app.forecast.store import delete_list, replace_list
from app.lessons import seats
from app.lessons.plans import Plan
from app.lessons.store import add_lesson, find_lesson
from app.privacy.routes import erase_class, erase_lesson, erase_pupil
from app.tracking import retention
from app.tracking.events import Search
from app.tracking.store import Activity


class Killed(BaseException):
    pass


class DiesOnCommit(Database):
    @contextmanager
    def transaction(self, **options):
        with super().transaction(**options) as connection:
            yield connection
        if not connection.in_transaction:
            raise Killed


@pytest.mark.parametrize(
    "delete",
    [
        lambda database, _: erase_pupil(database, 1),
        lambda database, _: erase_lesson(database, 1),
        lambda database, _: erase_class(database, 1),
        lambda database, _: withdraw_consent(database, 1),
        lambda database, _: delete_list(database, 1),
        lambda database, _: replace_list(database, 1, []),
        lambda database, _: retention.remove_expired(database, 1),
        lambda database, reader: Activity(database).forget(reader),
    ],
)
def test_a_kill_just_after_any_deletion_leaves_a_rewrite_owed(tmp_path, monkeypatch, delete):
    monkeypatch.setattr(Database, "vacuum", lambda _: None)
    database = Database(tmp_path, lambda: 1e9)
    class_id = add_class(
        database, database.insert("teachers", name="owl", password_hash=""), "Year 5"
    )
    pupil = find_pupil(database, add_pupil(database, class_id, "Ann", consent=True))
    lesson = find_lesson(database, add_lesson(database, class_id, Plan(title="Sun")))
    reader = seats.take_seat(database, lesson, pupil).reader
    Activity(database).record(reader, [Search("secret", 1, 100)])
    replace_list(database, class_id, [])
    assert not database.owes_rewrite()
    with pytest.raises(Killed):
        delete(DiesOnCommit(tmp_path), reader)
    assert database.owes_rewrite()
