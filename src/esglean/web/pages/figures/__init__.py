"""The Figures pages: the queue, one cell, and the user's own metrics."""

from fastapi import APIRouter

from esglean.web.pages.figures import cell, metrics, queue

router = APIRouter(
    routes=[route for page in (queue, cell, metrics) for route in page.router.routes]
)
