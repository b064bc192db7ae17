"""Runs in Calibre-Web's own environment: `seed DATA` or `serve DATA PORT`."""

import os
import sys
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from eval.app import PASSWORD, seed_data
from eval.apps.confine import LOOPBACK, confine


def seed_library(library: Path, books: dict[str, Any]) -> None:
    """Calibre itself would make the library. Calibre-Web's models make one with the tables that it uses."""
    from cps import db
    from sqlalchemy import Float, create_engine, event
    from sqlalchemy.orm import Session

    library.mkdir()
    engine = create_engine("sqlite://")
    path = str(library / "metadata.db")
    event.listen(engine, "connect", lambda connection, _: connection.execute("ATTACH ? AS calibre", [path]))
    db.Books.__table__.c.series_index.type = Float()  # as Calibre has it
    db.Base.metadata.create_all(engine.execution_options(schema_translate_map={None: "calibre"}))
    session = Session(engine)
    made: dict[tuple[object, ...], object] = {}

    def one(model: Any, *values: object) -> object:
        return made.setdefault((model, *values), model(*values))

    session.add(db.Library_Id(uuid=str(uuid.uuid4())))
    for number, (title, fields) in enumerate(books.items(), 1):
        author, folder = fields["author"], f"{fields['author']}/{title} ({number})"
        author_sort = ", ".join(reversed(author.split()))
        added, published = datetime(2024, 3, number, tzinfo=UTC), datetime(fields["year"], 6, 15, tzinfo=UTC)
        book = db.Books(
            title, title, author_sort, added, published, fields.get("index", 1), added, folder, None, [], []
        )
        book.uuid = str(uuid.uuid4())
        book.authors = [one(db.Authors, author, author_sort)]
        book.tags = [one(db.Tags, tag) for tag in fields["tags"]]
        book.publishers = [one(db.Publishers, fields["publisher"], fields["publisher"])]
        book.languages = [one(db.Languages, "eng")]
        book.series = [one(db.Series, fields["series"], fields["series"])] if "series" in fields else []
        book.ratings = [one(db.Ratings, 2 * fields["stars"])] if "stars" in fields else []
        book.data = [db.Data(number, "TXT", len(title), f"{title} - {author}")]
        session.add(book)
        session.flush()
        (library / folder).mkdir(parents=True)
        (library / folder / f"{title} - {author}.txt").write_text(title)
    session.commit()


def seed(data: Path) -> None:
    from cps import config_sql, constants, ub
    from werkzeug.security import generate_password_hash

    content = seed_data("calibreweb")
    seed_library(data / "library", content["books"])
    ub.init_db(str(data / "app.db"))
    session = ub.session
    config_sql.load_configuration(session, config_sql.get_encryption_key(str(data))[0])
    settings = content["settings"] | {"config_calibre_dir": str(data / "library"), "config_port": int(sys.argv[3])}
    session.query(config_sql._Settings).update(settings)
    password = generate_password_hash(PASSWORD)
    session.query(ub.User).filter_by(name="admin").update({"password": password})
    role = constants.ROLE_DOWNLOAD | constants.ROLE_VIEWER
    sidebar = constants.ADMIN_USER_SIDEBAR & ~constants.SIDEBAR_RECENT  # as saving the form leaves it
    for name, fields in content["users"].items():
        session.add(ub.User(name=name, password=password, role=role, sidebar_view=sidebar, **fields))
    titles = list(content["books"])
    for name, books in content["shelves"].items():
        shelf = ub.Shelf(name=name, is_public=0, user_id=1)
        for order, title in enumerate(books, 1):
            shelf.books.append(ub.BookShelf(book_id=titles.index(title) + 1, order=order))
        session.add(shelf)
    session.commit()


if __name__ == "__main__":
    confine()
    folder = Path(sys.argv[2])
    os.environ.update(CALIBRE_DBPATH=str(folder), CACHE_DIRECTORY=str(folder / "cache"), CALIBRE_PORT=sys.argv[3])
    import calibreweb

    sys.path.insert(0, calibreweb.__path__[0])
    if sys.argv[1] == "seed":
        seed(folder)
    else:
        from cps.main import main

        sys.argv[1:] = ["-i", LOOPBACK]
        main()
