"""Runs in FlaskBB's own environment: `seed DATA` or `serve DATA PORT`."""

import sys
from pathlib import Path
from typing import Any, ClassVar

from eval.app import PASSWORD, seed_data
from eval.apps.confine import confine


def create(data: Path) -> Any:
    from flaskbb import create_app

    class Config:
        SQLALCHEMY_DATABASE_URI = f"sqlite:///{data / 'forum.db'}"
        WHOOSHEE_DIR = str(data / "index")
        USE_DEFAULT_LOGGING = False
        MAIL_SUPPRESS_SEND = True
        CELERY_CONFIG: ClassVar = {"broker_url": "memory://", "result_backend": None, "task_always_eager": True}

    return create_app(Config, instance_path=str(data))


def seed() -> None:
    from flaskbb.extensions import db
    from flaskbb.forum.models import Category, Forum, Post, Topic
    from flaskbb.management.models import Setting
    from flaskbb.user.models import Group
    from flaskbb.utils import populate

    data = seed_data("flaskbb")
    populate.create_latest_db()
    populate.create_default_groups()
    populate.create_default_settings()
    populate.run_plugin_migrations()
    Setting.update(data["settings"])
    users = {}
    for name, fields in data["users"].items():
        user = users[name] = populate.create_user(name, PASSWORD, fields.pop("email"), fields.pop("group", "member"))
        for field, value in (fields | {"language": "en", "theme": "aurora"}).items():
            setattr(user, field, value)
        user.save()
    categories = {
        title: Category(title=title, description=description, position=position).save()
        for position, (title, description) in enumerate(data["categories"].items(), 1)
    }
    forums = {
        title: Forum(title=title, description=description, category_id=categories[category].id, position=place).save()
        for place, (title, (category, description)) in enumerate(data["forums"].items(), 1)
    }
    # After the forums, so that deleting one of these groups changes no forum.
    for name, description in data["groups"].items():
        Group(name=name, description=description).save()
    for title, fields in data["topics"].items():
        (author, text), *replies = fields["posts"]
        topic = Topic(title=title)
        topic.save(user=users[author], forum=forums[fields["forum"]], post=Post(content=text))
        for author, text in replies:
            Post(content=text).save(user=users[author], topic=topic)
        topic.locked = fields.get("locked", False)
    db.session.commit()


if __name__ == "__main__":
    confine()
    app = create(Path(sys.argv[2]))
    if sys.argv[1] == "seed":
        with app.test_request_context():
            seed()
    else:
        app.run("127.0.0.1", int(sys.argv[3]), load_dotenv=False)
