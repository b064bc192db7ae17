"""PocketBase's dashboard, for a back end's data: a single-page application in Svelte."""

import json
import urllib.request
from pathlib import Path
from typing import Any

from eval import install, server
from eval.app import PASSWORD, App, seed_data
from eval.state import Fields, State, query, records, single

STAMPS = ["created", "updated"]


class PocketBase(App):
    key = "pocketbase"
    home = "/_/"
    user = "admin@shop.example"
    login = f"""
        fill css=input[type=email] {user}
        fill css=input[type=password] {PASSWORD}
        press Enter --selector css=input[type=password]
        wait text=grace@shop.example
    """

    def __init__(self, data: Path, port: int) -> None:
        super().__init__(data, port)
        self.program = [install.go_app(self.key), "--dir", str(data)]
        self.token = ""

    def command(self) -> list[str]:
        return [*self.program, "serve", "--http", f"127.0.0.1:{self.port}"]

    def seed(self) -> None:
        content = seed_data(self.key)
        server.call(self, *self.program, "superuser", "create", self.user, PASSWORD)
        with server.serving(self):
            credentials = {"identity": self.user, "password": PASSWORD}
            self.token = self.api("POST", "collections/_superusers/auth-with-password", credentials)["token"]
            self.api("PATCH", "collections/_superusers", {"authAlert": {"enabled": False}})
            self.api("PATCH", "settings", content["settings"])
            for name, collection in content["collections"].items():
                self.api("POST", "collections", {"name": name, "type": "base", "fields": collection["fields"]})
                columns = [field["name"] for field in collection["fields"]]
                for row in collection["rows"]:
                    self.api("POST", f"collections/{name}/records", dict(zip(columns, row, strict=True)))
            for name, email in content["users"].items():
                user = {"name": name, "email": email, "password": PASSWORD, "passwordConfirm": PASSWORD}
                self.api("POST", "collections/users/records", user)

    def api(self, method: str, path: str, body: Fields) -> Any:
        headers = {"Content-Type": "application/json", "Authorization": self.token}
        request = urllib.request.Request(f"{self.origin}/api/{path}", json.dumps(body).encode(), headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.load(response)

    def state(self) -> State:
        database = self.data / "data.db"
        stored = json.loads(query(database, "SELECT value FROM _params WHERE id = 'settings'")[0]["value"])
        state = State()
        for section, fields in stored.items():
            state |= single("settings", section, fields)
        collections = query(database, "SELECT * FROM _collections WHERE NOT system OR name = '_superusers'")
        for collection in collections:
            fields = collection["fields"] = json.loads(collection["fields"])
            collection["options"] = json.loads(collection["options"])
            # A record is named by its first field, and an account by its address.
            name = "email" if collection["type"] == "auth" else fields[min(1, len(fields) - 1)]["name"]
            rows = query(database, f'SELECT * FROM "{collection["name"]}"')
            state |= records(collection["name"], rows, name, without=STAMPS)
        backups = [{"id": path.name} for path in self.data.glob("backups/*.zip")]
        return (
            state
            | records("collections", collections, "name", without=STAMPS)
            | records("backups", [row | {"name": row["id"]} for row in backups], "name")
        )
