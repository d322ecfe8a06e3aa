import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

describe('Flask', () => {
  const routes = routesOf({
    'shop/__init__.py': `
import os
from importlib import import_module
from flask import Flask
from . import views

def register_blueprints(app):
    for name in ("auth", "api"):
        module = import_module("shop.{}".format(name))
        app.register_blueprint(module.bp)

def create_app(config=None):
    app = Flask(__name__)

    @app.before_request
    def open_session(): ...

    @app.after_request
    def add_headers(response): ...

    register_blueprints(app)
    from shop.pages import pages
    app.register_blueprint(pages, url_prefix="/pages/")
    app.register_blueprint(pages, url_prefix=os.environ["MIRROR"], name="mirror")
    app.add_url_rule("/", endpoint="pages.index")
    views.register_api(app, "items")

    if app.debug:
        @app.get("/debug")
        def debug(): ...

    return app
`,
    'shop/auth.py': `
from flask import Blueprint
bp = Blueprint("auth", __name__, url_prefix="/auth")

@bp.before_app_request
def load_user(): ...

@bp.route("/login", methods=("GET", "POST"))
def login(): ...
`,
    'shop/api/__init__.py': `
from flask import Blueprint
bp = Blueprint("api", __name__, url_prefix="/v1")
users = Blueprint("users", __name__, url_prefix="/ignored")
bp.register_blueprint(users, url_prefix="/users")

@bp.before_request
def check_token(): ...

@bp.after_request
def log_call(response): ...

from shop.api import people
`,
    'shop/api/people.py': `
from flask_login import login_required
from shop.api import users
from shop.views import audited, role

@users.before_request
def check_tenant(): ...

@users.get("/<path:rest>")
def anything(rest): ...

@users.get("/<name>")
def by_name(name): ...

@audited
@users.route("/<int:id>", methods=["GET", "PATCH"])
@login_required
@role("admin")
def by_id(id): ...

@users.get("/me")
@users.get("/<any(self, own):word>/profile")
def me(): ...
`,
    'shop/pages.py': `
import flask
pages = flask.Blueprint("pages", __name__)

@pages.route("/")
def index(): ...

settings = {}
settings.get("/not-a-route")
`,
    'shop/views.py': `
from flask.views import MethodView

def audited(view): return view

def role(name):
    def decorate(view): return view
    return decorate

class Readable(MethodView):
    decorators = [audited, role("clerk")]
    def get(self, id): ...

class Item(Readable):
    @role("admin")
    def delete(self, id): ...

def register_api(app, name):
    view = Item.as_view(f"{name}-item")
    app.add_url_rule("/%s/<int:id>" % name, view_func=view)
`,
    'wsgi.py': 'from shop import create_app\n\napp = create_app()\n',
  });
  const handlerOf = async (request: string) =>
    (await routes.serving(request))?.steps.find(({ role }) => role === 'handler').label;

  test('lists the rules of a factory, of nested blueprints and of class views', async () => {
    expect(await routes.list()).toEqual([
      'DELETE /items/<int:id>',
      'GET /',
      'GET /auth/login',
      'GET /debug',
      'GET /items/<int:id>',
      'GET /pages/',
      'GET /v1/users/<any(self, own):word>/profile',
      'GET /v1/users/<int:id>',
      'GET /v1/users/<name>',
      'GET /v1/users/<path:rest>',
      'GET /v1/users/me',
      'GET <unknown>/',
      'PATCH /v1/users/<int:id>',
      'POST /auth/login',
    ]);
  });

  test('hooks run from the application inward and back, around the decorators below the route', async () => {
    const before = ['open_session', 'load_user', 'check_token', 'check_tenant', 'login_required', "role('admin')"];
    expect(await routes.labels('PATCH /v1/users/42')).toEqual([...before, 'by_id', 'log_call', 'add_headers']);
    expect(await routes.labels('GET /debug')).toEqual(['open_session', 'load_user', 'debug?', 'add_headers']);
  });

  test('the most specific rule wins, whatever the order', async () => {
    const urls = ['me', '42', 'ann', 'own/profile', 'ann/profile'];
    const handlers = await Promise.all(urls.map((url) => handlerOf(`GET /v1/users/${url}`)));
    expect(handlers).toEqual(['me', 'by_id', 'by_name', 'me', 'anything']);
    expect(await handlerOf('GET /')).toBe('index');
  });

  test('a class view has its inherited decorators, the last outermost', async () => {
    const labels = await routes.labels('DELETE /items/3');
    expect(labels.slice(2, -1)).toEqual(["role('clerk')", 'audited', "role('admin')", 'Item.delete']);
    expect((await routes.trigpoint.ask('trace', { symbol: 'Readable.get' })).text).toContain('GET /items/<int:id>');
  });
});

describe("Flask's extensions for resources", () => {
  const routes = routesOf({
    'app.py': `
from flask import Blueprint, Flask
from flask_restful import Api, Resource
import flask_restx as restx

def signed_in(view): ...

app = Flask(__name__)
plain = Api(prefix="/plain")

class Todo(Resource):
    method_decorators = [signed_in]
    def get(self): ...
    def delete(self): ...

plain.add_resource(Todo, "/todo", "/todo/<int:id>")
plain.init_app(app)

v1 = Blueprint("v1", __name__, url_prefix="/v1")
api = restx.Api(v1)
cats = api.namespace("cats")
dogs = restx.Namespace("dogs")

@cats.route("/")
@dogs.route("/<id>")
class Pets(restx.Resource):
    @cats.doc("list")
    def get(self): ...

api.add_namespace(dogs, "/hounds")
app.register_blueprint(v1)
`,
  });

  test('resources are routes below their API and namespace', async () => {
    expect(await routes.list()).toEqual([
      'DELETE /plain/todo',
      'DELETE /plain/todo/<int:id>',
      'GET /plain/todo',
      'GET /plain/todo/<int:id>',
      'GET /v1/cats/',
      'GET /v1/hounds/<id>',
    ]);
    expect(await routes.labels('DELETE /plain/todo/1')).toEqual(['signed_in', 'Todo.delete']);
    expect(await routes.labels('GET /v1/cats/')).toEqual(['Pets.get']);
  });
});
