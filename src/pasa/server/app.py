"""The web application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from starlette.middleware.gzip import GZipMiddleware

from pasa.server import board_routes, company_routes, game_routes, page_routes, push
from pasa.server.context import Services
from pasa.server.faults import handle_faults, response_for
from pasa.server.guard import Guard
from pasa.server.settings import Settings
from pasa.server.throttle import Throttle
from pasa.server.workshop.benches import Benches
from pasa.store.log import Store
from pasa.tables.dice import DiceSource, derive
from pasa.tables.hall import Hall
from pasa.tables.presence import Patience
from pasa.web.pages import Pages


def create_app(
    settings: Settings, *, dice: DiceSource = derive, patience: Patience | None = None
) -> FastAPI:
    """Only code can pass other `dice`: no route, flag or variable leads here."""
    store = Store(settings.database)
    services = Services(
        settings=settings,
        hall=Hall(store, dice, patience),
        throttle=Throttle(settings.limits),
        pages=Pages(settings.prefix, settings.locales),
        benches=Benches(),
    )

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        try:
            async with services.hall.running():
                yield
        finally:
            services.benches.close()
            store.close()

    app = FastAPI(
        title="pasa",
        version=version("pasa"),
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        # FastAPI's own documentation pages load scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.services = services

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    for routes in (game_routes, company_routes, board_routes, push, page_routes):
        app.include_router(routes.router)
    handle_faults(app)

    @app.exception_handler(404)
    async def not_found(request: Request, error: Exception) -> Response:
        in_browser = "text/html" in request.headers.get("accept", "")
        return page_routes.no_such_page(request) if in_browser else response_for(error)

    app.add_middleware(GZipMiddleware, minimum_size=1024, compresslevel=4)
    app.add_middleware(Guard, throttle=services.throttle, prefix=settings.prefix)
    return app
