#!/usr/bin/env python3
"""Observes real sites on loopback, and writes the pages that the scorer is fitted on.

    python3 capture.py PATH_TO_SACCADE [SITE...]

It needs the Debian packages that pages/README.md lists. All records on the sites are made up here.
"""

import contextlib
import gzip
import json
import os
import pathlib
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time

KEPT = """ref role name checked selected disabled section row href expanded editable inputType placeholder hint
inViewport hidden revealedBy form defaultButton landmark readOnly""".split()
THINGS = ["Teapot", "Teapot lid", "Blue kettle", "Kettle", "Item 1", "Item 12", "Item 2", "Oak tray", "Tray"]
PASSWORD = "only-on-loopback-7"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def static(folder, port):
    return [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", folder, port]


def php(folder, port):
    return ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", folder]


# A site sets itself up in the current folder. It returns its server's command and the paths to visit;
# a tuple among those is a command for the browser.


def python(port):
    return static("/usr/share/doc/python3/html", port), """index.html tutorial/index.html library/index.html
        library/csv.html library/json.html howto/index.html faq/general.html search.html genindex.html""".split()


def postgresql(port):
    return static("/usr/share/doc/postgresql-doc-15/html", port), """index.html tutorial.html sql-commands.html
        datatype.html sql-createindex.html backup.html runtime-config.html indexes-types.html""".split()


def mediawiki(port):
    code, here = "/usr/share/mediawiki", os.getcwd()
    os.environ["MW_CONFIG_FILE"] = f"{here}/LocalSettings.php"
    run("php", f"{code}/maintenance/install.php", "--dbtype=sqlite", f"--dbpath={here}", f"--confpath={here}", "--scriptpath=",
        f"--server=http://127.0.0.1:{port}", f"--pass={PASSWORD}", "Pantry", "Admin")
    with open("LocalSettings.php", "a") as settings:
        settings.write(f"$wgDefaultSkin = 'vector-2022'; $wgPingback = false; $wgCacheDirectory = '{here}';\n")
    for thing in THINGS[:2] + THINGS[:1]:
        links = "\n".join(f"* [[{other}]]" for other in THINGS)
        run("php", f"{code}/maintenance/edit.php", thing, input=f"== Care ==\n{time.time()}\n== History ==\n== See also ==\n{links}")
    titles = """Teapot Teapot&action=edit Teapot&action=history Teapot&action=delete Special:Preferences Special:SpecialPages
        Special:MovePage/Teapot Special:Log Special:ListUsers Special:Block Special:UserRights/Admin
        Special:Search&search=teapot&profile=advanced&fulltext=1""".split()
    login = [("fill", "css=#wpName1", "Admin"), ("fill", "css=#wpPassword1", PASSWORD), ("click", "css=#wpLoginAttempt")]
    return php(code, port), ["index.php?title=Special:CreateAccount", "index.php?title=Special:UserLogin", *login,
                             *(f"index.php?title={title}" for title in titles)]


def adminer(port):
    with sqlite3.connect("shop.db") as db:
        db.executescript("""create table products(id integer primary key, name varchar(40), unit_price real, in_stock integer);
            create table orders(id integer primary key, product_id integer references products(id), ship_to text);
            create table order_items(id integer primary key, note text);""")
        db.executemany("insert into products values(?, ?, 4.5, 30)", enumerate(THINGS, 101))
    # The cookie keeps the page from asking its makers for a newer version.
    pathlib.Path("index.php").write_text("""<?php $_COOKIE['adminer_version'] = '0';
        function adminer_object() { return new class extends Adminer { function login($user, $password) { return true; } }; }
        include '/usr/share/adminer/adminer.php';""")
    views = """ns= table=products select=products edit=products create=orders indexes=products sql= dump= import=
        foreign=orders trigger=orders view=""".split()
    login = [("select", "css=[name='auth[driver]']", "sqlite"), ("fill", "css=[name='auth[db]']", "shop.db"), ("click", "css=[value=Login]")]
    return php(".", port), ["", *login, *(f"?sqlite=&username=&db=shop.db&{view}" for view in views)]


def fossil(port):
    os.environ.update(FOSSIL_HOME=os.getcwd(), USER="admin")
    run("fossil", "init", "-A", "admin", "site.fossil")
    run("fossil", "open", "-f", "site.fossil")
    for thing in THINGS:
        pathlib.Path(f"{thing}.txt").write_text(thing)
        run("fossil", "add", f"{thing}.txt")
        run("fossil", "commit", "-m", f"Describe {thing}")
        run("fossil", "wiki", "create", thing, f"{thing}.txt")
        run("fossil", "ticket", "add", "title", f"{thing} is chipped", "status", "Open", "type", "Incident")
    return ["fossil", "server", "--localhost", "--localauth", "--nojail", "--port", port, "site.fossil"], """timeline dir?ci=tip
        info/tip ci_edit?r=tip tktnew rptview?rn=1 reportlist wcontent setup setup_access setup_config setup_uedit?id=1
        setup_timeline sitemap""".split()


def gitweb(port):
    for project in ("pantry", "pantry-docs", "kitchen"):
        git = ("git", "-C", project, "-c", "user.name=Admin", "-c", "user.email=admin@example.org")
        run("git", "init", "-q", "-b", "main", project)
        for number, thing in enumerate(THINGS[:6]):
            pathlib.Path(project, f"{thing}.txt").write_text(thing)
            run(*git, "add", ".")
            run(*git, "commit", "-m", f"Describe {thing}")
            run(*git, "tag", f"v1.{number * 2}")
    pathlib.Path("gitweb.conf").write_text(f"$projectroot = '{os.getcwd()}';")
    os.environ["GITWEB_CONFIG"] = os.path.abspath("gitweb.conf")
    os.symlink("/usr/share/gitweb/static", "static")
    pathlib.Path("index.php").write_text("""<?php putenv('REQUEST_METHOD=GET'); putenv('GATEWAY_INTERFACE=CGI/1.1');
        putenv('QUERY_STRING=' . ($_SERVER['QUERY_STRING'] ?? '')); putenv('SCRIPT_NAME=/'); putenv('HTTP_HOST=' . $_SERVER['HTTP_HOST']);
        echo explode("\\r\\n\\r\\n", shell_exec('/usr/share/gitweb/gitweb.cgi'), 2)[1];""")
    return php(".", port), ["", *(f"?p=pantry/.git;a={view}" for view in "summary shortlog tree commit tags log".split())]


def django(port):
    pathlib.Path("settings.py").write_text("""
SECRET_KEY, DEBUG, ROOT_URLCONF, STATIC_URL, SITE_ID = "loopback", True, "urls", "/static/", 1
INSTALLED_APPS = ["django.contrib." + app for app in "admin auth contenttypes sessions messages staticfiles sites flatpages redirects".split()]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "site.db"}}
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True, "OPTIONS": {"context_processors": [
    "django.template.context_processors.request", "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages"]}}]
""")
    pathlib.Path("urls.py").write_text("from django.contrib import admin\nfrom django.urls import path\nurlpatterns = [path('', admin.site.urls)]")
    manage = ("/usr/bin/python3", "-m", "django")
    os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
    run(*manage, "migrate")
    run(*manage, "shell", "-c", f"""from django.contrib.auth.models import *
User.objects.create_superuser('admin', '', '{PASSWORD}')
for name in 'clerk clerk2 clerk12 buyer auditor'.split(): User.objects.create(username=name, email=name + '@example.org')
for name in {THINGS}: Group.objects.create(name=name)""")
    login = [("fill", "css=#id_username", "admin"), ("fill", "css=#id_password", PASSWORD), ("click", "css=[type=submit]")]
    return [*manage, "runserver", "--noreload", f"127.0.0.1:{port}"], ["login/", *login, "", *"""auth/user/ auth/user/add/
        auth/user/2/change/ auth/user/2/delete/ auth/group/ auth/group/1/change/ password_change/ flatpages/flatpage/add/
        redirects/redirect/add/ sites/site/""".split()]


def observe(saccade, port):
    """Keeps what names an element and says where it is: no values, and none of the page's text."""
    page = json.loads(saccade("snapshot", "--json"))
    # Only a search lists hidden elements.
    found = {e["ref"]: e for letter in "eo" for e in json.loads(saccade("snapshot", "--json", "--find", letter)).get("elements", [])}
    elements = page.get("elements", []) + [e for e in found.values() if e.get("hidden")]
    kept = {"url": page["url"], "title": page.get("title", ""), "headings": page.get("headings", [])[:1],
            "elements": [{key: e[key] for key in KEPT if key in e} for e in elements]}
    return json.dumps(kept, ensure_ascii=False).replace(f"127.0.0.1:{port}", "site.test")


def capture(site, program, pages):
    def saccade(*arguments):
        return run(program, "-s", "capture", *arguments)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command, steps = site(str(port))
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while server.poll() is None:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        lines = []
        for step in steps:
            if isinstance(step, tuple):
                saccade(*step)
                continue
            saccade("open", f"http://127.0.0.1:{port}/{step}", "--wait-until", "load", "-t", "90000")
            lines.append(observe(saccade, port))
    finally:
        server.terminate()
    (pages / f"{site.__name__}.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(site.__name__, len(lines), "pages", flush=True)


def main(program, *wanted):
    program, pages = os.path.abspath(program), pathlib.Path(__file__).resolve().parent / "pages"
    with tempfile.TemporaryDirectory() as home:
        os.environ["SACCADE_HOME"] = home
        try:
            for site in (python, postgresql, django, adminer, fossil, gitweb, mediawiki):
                if not wanted or site.__name__ in wanted:
                    os.chdir(tempfile.mkdtemp(dir=home))
                    capture(site, program, pages)
        finally:
            run(program, "daemon", "stop")


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
