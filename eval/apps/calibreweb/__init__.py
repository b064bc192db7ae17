"""Calibre-Web, a library of e-books: Bootstrap 3, with jQuery widgets, dialogs and tables."""

from pathlib import Path

from eval import install, server
from eval.app import PASSWORD, App
from eval.state import Fields, State, query, records, single

ROLES = ["admin", "download", "upload", "edit", "password", "anonymous", "edit_shelves", "delete_books", "viewer"]
# A book's field, the table that holds its values, the link's column, and the value.
LINKS = [
    ("authors", "author", "name"),
    ("tags", "tag", "name"),
    ("series", "series", "name"),
    ("publishers", "publisher", "name"),
    ("languages", "lang_code", "lang_code"),
    ("ratings", "rating", "rating"),
]
BOOKS = """SELECT id, title, date(pubdate) AS published, CAST(series_index AS REAL) AS series_index, has_cover,
    (SELECT text FROM comments WHERE book = books.id) AS description,
    (SELECT group_concat(format) FROM data WHERE book = books.id) AS formats,
    (SELECT group_concat(val) FROM identifiers WHERE book = books.id) AS identifiers FROM books"""


class CalibreWeb(App):
    key = "calibreweb"
    login = f"""
        fill css=#username admin
        fill css=#password {PASSWORD}
        press Enter --selector css=#password
        wait selector=#top_admin
    """

    def __init__(self, data: Path, port: int) -> None:
        super().__init__(data, port)
        self.host = [install.python_app(self.key), "-m", f"{__name__}.host"]

    def seed(self) -> None:
        server.call(self, *self.host, "seed", str(self.data), str(self.port))

    def command(self) -> list[str]:
        return [*self.host, "serve", str(self.data), str(self.port)]

    def state(self) -> State:
        books = self.books()
        titles = {book["id"]: book["title"] for book in books}
        shelves = self.rows("SELECT id, name, is_public FROM shelf")
        for shelf in shelves:
            links = self.rows(f"SELECT book_id FROM book_shelf_link WHERE shelf = {shelf['id']}")
            shelf["books"] = sorted(titles.get(link["book_id"], "") for link in links)
        users = self.rows("SELECT * FROM user")
        for user in users:
            user["roles"] = [role for bit, role in enumerate(ROLES) if user["role"] >> bit & 1]
        return (
            single("settings", "site", self.rows("SELECT * FROM settings")[0])
            | records("books", books, "title")
            | records("shelves", shelves, "name")
            | records("users", users, "name", without=["role", "view_settings"])
            | records("domains", self.rows("SELECT * FROM registration"), "domain")
        )

    def rows(self, sql: str) -> list[Fields]:
        return query(self.data / "app.db", sql)

    def books(self) -> list[Fields]:
        library = self.data / "library/metadata.db"
        books = query(library, BOOKS)
        for table, link, value in LINKS:
            sql = f"SELECT book, t.{value} AS value FROM books_{table}_link l JOIN {table} t ON t.id = l.{link}"
            rows = query(library, sql)
            for book in books:
                book[table] = ", ".join(sorted(str(row["value"]) for row in rows if row["book"] == book["id"]))
        read = self.rows("SELECT book_id FROM book_read_link WHERE read_status = 1")
        archived = self.rows("SELECT book_id FROM archived_book WHERE is_archived")
        for book in books:
            book["read"] = {"book_id": book["id"]} in read
            book["archived"] = {"book_id": book["id"]} in archived
        return books
