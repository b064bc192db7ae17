"""FlaskBB, a forum: pages rendered by the server, with Bootstrap 5."""

import pickle
from pathlib import Path

from eval import install, server
from eval.app import PASSWORD, App
from eval.state import Fields, State, query, records, single

USERS = """SELECT *, (SELECT name FROM groups WHERE id = primary_group_id) AS "group",
    (SELECT group_concat(group_id) FROM groups_users WHERE user_id = users.id) AS other_groups FROM users"""
FORUMS = """SELECT id, title, description, position, locked, show_moderators, external,
    (SELECT title FROM categories WHERE id = category_id) AS category,
    (SELECT group_concat(user_id) FROM moderators WHERE forum_id = forums.id) AS moderators,
    (SELECT sum(1 << group_id) FROM forumgroups WHERE forum_id = forums.id) AS groups FROM forums"""
TOPICS = """SELECT id, title, username, locked, important, hidden,
    (SELECT title FROM forums WHERE id = forum_id) AS forum,
    (SELECT content FROM posts WHERE id = first_post_id) AS content,
    (SELECT count(*) FROM topictracker WHERE topic_id = topics.id) AS trackers FROM topics"""
REPLIES = """SELECT id, topic_id, username, content, hidden FROM posts
    WHERE id NOT IN (SELECT first_post_id FROM topics WHERE first_post_id IS NOT NULL)"""


class FlaskBB(App):
    key = "flaskbb"
    login = f"""
        open /auth/login
        fill css=#login admin
        fill css=#password {PASSWORD}
        press Enter --selector css=#password
        open /
        wait text=Inbox
    """

    def __init__(self, data: Path, port: int) -> None:
        super().__init__(data, port)
        self.host = [install.python_app(self.key), "-m", f"{__name__}.host"]

    def seed(self) -> None:
        server.call(self, *self.host, "seed", str(self.data))

    def command(self) -> list[str]:
        return [*self.host, "serve", str(self.data), str(self.port)]

    def state(self) -> State:
        def rows(sql: str) -> list[Fields]:
            return query(self.data / "forum.db", sql)

        settings = {row["key"]: pickle.loads(row["value"]) for row in rows("SELECT key, value FROM settings")}
        return (
            single("settings", "forum", settings)
            | records("users", rows(USERS), "username", without=["lastseen", "post_count", "primary_group_id"])
            | records("groups", rows("SELECT * FROM groups"), "name")
            | records("categories", rows("SELECT * FROM categories"), "title")
            | records("forums", rows(FORUMS), "title")
            | records("topics", rows(TOPICS), "title")
            | records("replies", rows(REPLIES), "content")
            | records("reports", rows("SELECT * FROM reports"), "reason")
            | records("messages", rows("SELECT * FROM conversations"), "subject")
            | records("plugins", rows("SELECT * FROM plugin_registry"), "name")
            | records("plugin settings", rows("SELECT id, key, value FROM plugin_store"), "key")
        )
