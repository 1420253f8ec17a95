"""The app's routes, what each takes, and the keys of the JSON that those which only read give."""

from fastapi import FastAPI
from starlette.testclient import TestClient

from esglean import Workspace
from esglean.web import pages
from esglean.web.access import Access
from esglean.web.app import create_app
from esglean.web.background import Background
from tests.interface.study import keys_of

_TOKEN, _PORT = "a-token-for-the-tests", 8347  # only a name: the test client opens no socket


def promises(folder):
    described = FastAPI()
    for router in pages.routers():
        described.include_router(router)
    api = described.openapi()
    with Workspace(folder / "study") as workspace:
        app = create_app(workspace, Access(_TOKEN, _PORT), Background(workspace), "third")
        headers = {"Authorization": f"Bearer {_TOKEN}"}
        client, values = (
            TestClient(app, f"http://127.0.0.1:{_PORT}", headers=headers),
            _values(workspace),
        )
        for path, methods in api["paths"].items():
            for method, route in methods.items():
                name, takes = f"{method.upper()} {path}", _takes(route, api)
                needed = sorted(key for key, is_needed in takes.items() if is_needed)
                yield name, [f"needs({','.join(needed)})", *takes]
                if method == "get" and path.startswith("/api/"):
                    query = {key: values[key] for key in takes if key in needed or key in _CELL}
                    answer = client.get(path.format(**values), params=query)
                    if answer.is_success and "json" in answer.headers["content-type"]:
                        yield from ((f"{name} {at}", keys) for at, keys in keys_of(answer.json()))


_CELL = {"company", "year", "metric", "topic", "name"}


def _values(workspace):
    passage = next(iter(workspace.decisions())).passages[0]
    return {
        **{"report": workspace.entry("report.pdf").id, "page": 1, "passage": passage, "article": 1},
        **{"company": "Alder Mills", "name": "Alder Mills", "year": 2024},
        **{
            "topic": "water",
            "metric": "scope1",
            "typed": "12 kt",
            "limit": 5,
            "start": 0,
            "end": 2,
        },
        **{"part": "topics", "format": "csv", "choice": "findings.csv", "sector": "Paper"},
    }


def _takes(route, api):
    """Whether each parameter, and each field of the body, is needed."""
    takes = {one["name"]: one["required"] for one in route.get("parameters", ())}
    body = route.get("requestBody", {}).get("content", {}).get("application/json", {})
    if reference := body.get("schema", {}).get("$ref"):
        schema = api["components"]["schemas"][reference.rpartition("/")[2]]
        takes |= {key: key in schema.get("required", ()) for key in schema["properties"]}
    return takes
