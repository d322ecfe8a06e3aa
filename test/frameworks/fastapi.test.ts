import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

describe('FastAPI', () => {
  const routes = routesOf({
    'api/pyproject.toml': '[project]\nname = "api"\n',
    'api/app/__init__.py': '',
    'api/app/config.py': `
from functools import lru_cache
from pydantic import Field
from pydantic_settings import BaseSettings

VERSION = "v1"

class Settings(BaseSettings):
    prefix: str = f"/{VERSION}"
    reports: str = Field(default="/reports")
    secret_prefix: str

@lru_cache
def get_settings() -> Settings:
    return Settings()

settings = get_settings()
`,
    'api/app/deps.py': `
from typing import Annotated
from fastapi import Depends, Security
from fastapi.security import OAuth2PasswordBearer

scheme = OAuth2PasswordBearer(tokenUrl="token")

def get_db():
    yield 1

db_dependency = Annotated[object, Depends(get_db)]

def current_user(db: db_dependency, token: str = Depends(scheme)): ...

CurrentUser = Annotated[dict, Security(current_user, scopes=["me"])]

def require_role(role):
    def check(user: CurrentUser): ...
    return check

class Paging:
    def __init__(self, db: db_dependency, limit: int = 10): ...

def trace(): ...
def api_key(): ...
def tenant(): ...
`,
    'api/app/users.py': `
import fastapi as fa
from fastapi import Depends
from .deps import CurrentUser, Paging, db_dependency, require_role, tenant

router: fa.APIRouter = fa.APIRouter(prefix="/users", dependencies=[Depends(tenant)])

def save_user(): ...
def cached(view): return view
def too_late(view): return view

@too_late
@router.get("/")
@cached
def list_users(paging: Paging = Depends()): ...

@router.get("/me")
def me(user: CurrentUser): ...

@router.get("/{name}")
def by_name(name): ...

@router.get("/shadowed")
def shadowed(): ...

@router.patch(
    "/{id:int}",
    dependencies=[Depends(require_role("admin"))],
)
async def update_user(id: int, db: db_dependency):
    save_user()
`,
    'api/app/parts.py': `
from fastapi import APIRouter

def crud(name: str, *, prefix=None) -> APIRouter:
    router = APIRouter(prefix=prefix or "/" + name)

    @router.delete("/{id}")
    def remove(id): ...

    return router

class Health:
    def __init__(self, path):
        self.router = APIRouter()
        self.router.add_api_route(path, self.check, methods=["GET", "HEAD"])

    def check(self): ...

class Versioned(APIRouter):
    def __init__(self, **options):
        super().__init__(prefix="/v2", **options)

orders = APIRouter()
carts = Versioned()
secret = APIRouter()
orphan = APIRouter(prefix="/orphan")

@orders.api_route("/all", methods=["get", "post"])
def all_orders(): ...

@carts.put("/one")
def put_cart(): ...

@secret.get("/key")
def key(): ...

@orphan.get("/x")
def lost(): ...
`,
    'api/app/setup.py': `
import os

class Timing:
    async def __call__(self, scope, receive, send): ...

class Debug: ...

def add_middleware(app):
    app.add_middleware(Timing)
    if os.getenv("DEBUG"):
        app.add_middleware(Debug)

    @app.middleware("http")
    async def log(request, call_next): ...
`,
    'api/app/main.py': `
import requests
from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from app import parts, setup, users
from app.config import settings
from app.deps import api_key, trace

TABLE = [(parts.orders, "/orders"), (parts.carts, "/carts")]

admin = FastAPI()

@admin.get("/stats")
def stats(): ...

def create_app() -> FastAPI:
    app = FastAPI(dependencies=[Depends(trace)])
    setup.add_middleware(app)
    app.include_router(users.router, prefix=settings.prefix, dependencies=[Depends(api_key)])
    for router, prefix in TABLE:
        app.include_router(router, prefix=settings.prefix + prefix)
    for name in ("pens", "inks"):
        app.include_router(parts.crud(name))
    for prefix, router in {settings.reports: parts.orders}.items():
        app.include_router(router, prefix=prefix)
    app.include_router(parts.Health("/health").router)
    app.include_router(parts.secret, prefix=settings.secret_prefix)
    app.mount("/admin", admin)
    app.mount("/static", StaticFiles(directory="static"))
    return app

app = create_app()

@app.websocket("/live")
async def live(socket): ...

def read_file(path): ...
app.get("/files/{path:path}")(read_file)

class Cache:
    def get(self, key): ...

@Cache().get("/not-a-route")
def other():
    requests.get("/nor-this")
`,
    'api/app/worker.py': 'from app.main import create_app\n\napp = create_app()\n',
    'api/tests/test_app.py': `
from app.main import app

@app.get("/only-in-tests")
def probe(): ...
`,
    'hooks/main.py': `
from fastapi import FastAPI
app = FastAPI()

@app.post("/hook")
def hook(): ...
`,
  });
  const MIDDLEWARE = ['log', 'Debug?', 'Timing'];

  test('lists full paths, with unknown parts marked and nothing invented', async () => {
    expect(await routes.list('api')).toEqual([
      'ALL /static/{path:path}',
      'DELETE /inks/{id}',
      'DELETE /pens/{id}',
      'GET /admin/stats',
      'GET /files/{path:path}',
      'GET /health',
      'GET /reports/all',
      'GET /v1/orders/all',
      'GET /v1/users/',
      'GET /v1/users/me',
      'GET /v1/users/shadowed',
      'GET /v1/users/{name}',
      'GET <unknown>/key',
      'GET <unknown>/orphan/x',
      'HEAD /health',
      'PATCH /v1/users/{id:int}',
      'POST /reports/all',
      'POST /v1/orders/all',
      'PUT /v1/carts/v2/one',
      'WS /live',
    ]);
  });

  test('the last middleware runs first, and each dependency once, after its own', async () => {
    const guards = ['trace', 'api_key', 'tenant', 'get_db', 'scheme', 'current_user', "require_role('admin')"];
    expect(await routes.labels('PATCH /v1/users/42')).toEqual([...MIDDLEWARE, ...guards, 'update_user']);
  });

  test('a class is a dependency, and only decorators below the route count', async () => {
    expect((await routes.labels('GET /v1/users/')).slice(6)).toEqual(['get_db', 'Paging', 'cached', 'list_users']);
  });

  test('the first route that fits wins, by converter and last slash', async () => {
    expect((await routes.labels('GET /v1/users/me')).at(-1)).toBe('me');
    expect((await routes.labels('GET /v1/users/a')).at(-1)).toBe('by_name');
    expect((await routes.labels('GET /files/a/b.txt')).at(-1)).toBe('read_file');
    expect(await routes.serving('PATCH /v1/users/abc')).toBeUndefined();
    expect((await routes.serving('GET /v1/users')).steps[0].role).toBe('redirect');
  });

  test('a mounted application has the middleware around it, and another application has none', async () => {
    expect(await routes.labels('GET /admin/stats')).toEqual([...MIDDLEWARE, 'stats']);
    expect(await routes.labels('POST /hook')).toEqual(['hook']);
    expect(await routes.labels('WS /live')).toEqual(['Debug?', 'Timing', 'trace', 'live']);
  });

  test('trace and impact pass through routes', async () => {
    const callers = await routes.trigpoint.ask('trace', { symbol: 'save_user', depth: 2 });
    expect(callers.text).toContain('PATCH /v1/users/{id:int}');
    const { text } = await routes.trigpoint.ask('impact', { symbols: ['current_user'] });
    expect(text).toContain('GET /v1/users/me');
    expect(text).not.toContain('/orders/all');
  });

  test('routes follow an edit of a constant in another file', async () => {
    routes.repository.write({ 'api/app/config.py': 'class settings:\n    prefix = "/v9"\n' });
    expect(await routes.list('api')).toContain('GET /v9/users/me');
  });
});

describe('FastAPI, in less usual styles', () => {
  const routes = routesOf({
    'src/shop/__init__.py': '',
    'src/shop/base.py': `
import enum, os
from fastapi import APIRouter

class Router(APIRouter): ...

class Prefix(str, enum.Enum):
    ORDERS = "/orders"

class Settings:
    version = 2
    @property
    def prefix(self):
        return f"/api/v{self.version}"

def load() -> Settings:
    return PROFILES[os.environ["PROFILE"]]()
`,
    'src/shop/orders.py': `
from .base import Prefix, Router
router = Router(prefix=Prefix.ORDERS.value)

@router.get("")
def orders(): ...
`,
    'src/shop/carts.py': `
from fastapi import APIRouter
router = APIRouter(prefix="/carts")

@router.post(path="/")
def cart(): ...
`,
    'src/shop/main.py': `
import os
import shop.carts
from fastapi import FastAPI
from starlette.middleware import Middleware
from . import base, orders

class Outer: ...
class Inner: ...
class Added: ...

ROUTES = [{"router": orders.router, "prefix": "/old"}]

class Server:
    def __init__(self):
        self.app = FastAPI(middleware=[Middleware(Outer), Middleware(Inner)])
        self.app.add_middleware(Added)
        self._routes(base.load())

    def _routes(self, settings):
        for module in (orders, shop.carts):
            self.app.include_router(module.router, prefix=settings.prefix)
        for row in ROUTES:
            self.app.include_router(row["router"], prefix=row["prefix"])
        self.app.include_router(orders.router, prefix="/a" if os.getenv("A") else "/b")

app = Server().app
`,
  });

  test('an application in a class, with prefixes from enums, properties and tables of dictionaries', async () => {
    expect(await routes.list()).toEqual([
      'GET /api/v2/orders',
      'GET /old/orders',
      'GET <unknown>/orders',
      'POST /api/v2/carts/',
    ]);
    expect(await routes.labels('GET /old/orders')).toEqual(['Added', 'Outer', 'Inner', 'orders']);
  });
});
