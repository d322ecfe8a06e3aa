import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

describe('Django', () => {
  const routes = routesOf({
    'site/config/__init__.py': '',
    'site/config/settings/__init__.py': '',
    'site/config/settings/base.py': `
ROOT_URLCONF = "config.urls"
ADMIN_URL = "staff/"
MIDDLEWARE = ["django.middleware.common.CommonMiddleware"]
MIDDLEWARE += ["blog.middleware.Tenant"]
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}
`,
    'site/config/settings/local.py': 'from .base import *\n\nMIDDLEWARE.insert(0, "toolbar.Toolbar")\n',
    'site/config/settings/production.py': 'from .base import *\n',
    'site/config/urls.py': `
import os
from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path, register_converter
from blog import api, views

class Year:
    regex = "[0-9]{4}"

register_converter(Year, "year")

extra = [path("<year:year>/", views.archive)]

urlpatterns = [
    path(settings.ADMIN_URL, admin.site.urls),
    path("blog/", include("blog.urls")),
    path("archive/", include((extra, "archive"), namespace="archive")),
    re_path(r"^v1/", include(api.router.urls)),
    path(os.environ["HOOK"] + "/ping", views.ping),
]
for name in ["about", "terms"]:
    urlpatterns.append(path(f"{name}/", views.Page.as_view()))

if settings.DEBUG:
    urlpatterns = [path("debug/", views.archive)] + urlpatterns
urlpatterns += [path("status", api.status), path("me", api.Users.as_view({"get": "retrieve"}))]
`,
    'site/blog/__init__.py': '',
    'site/blog/middleware.py':
      'def find_tenant(): ...\n\nclass Tenant:\n    def __call__(self, request):\n        find_tenant()\n',
    'site/blog/urls.py': String.raw`
from django.conf.urls import url
from django.contrib.auth.decorators import login_required
from django.urls import path
from django.views.decorators.cache import cache_page
from . import views

urlpatterns = [
    path("<int:pk>/edit/", views.Edit.as_view()),
    path("publish/", views.publish),
    path("<slug:slug>/", login_required(cache_page(60)(views.post))),
    url(r"^feed/(?P<kind>rss|atom)(?:/(?P<page>\d+))?\.xml$", views.archive),
]
`,
    'site/blog/views.py': `
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.utils.decorators import method_decorator
from django.views import View, generic
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

def archive(request): ...
def ping(request): ...
def post(request, slug): ...

@login_required
@require_POST
def publish(request): ...

class Page(generic.TemplateView): ...

class Readable(View):
    def get(self, request, pk): ...

@method_decorator(csrf_exempt, name="dispatch")
class Edit(LoginRequiredMixin, Readable):
    @method_decorator(permission_required("blog.change"))
    def post(self, request, pk): ...
`,
    'site/blog/api.py': `
from rest_framework import mixins, permissions, routers, viewsets
from rest_framework.decorators import action, api_view, permission_classes

class IsOwner(permissions.BasePermission):
    def has_permission(self, request, view): ...

class Users(viewsets.ModelViewSet):
    def perform_destroy(self, user): ...
    def partial_update(self, request, pk): ...

    @action(detail=True, methods=["post"], url_path="set-password", permission_classes=[IsOwner])
    def password(self, request, pk): ...

    @password.mapping.delete
    def clear_password(self, request, pk): ...

    @action(detail=False)
    def recent(self, request): ...

class Tags(mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    lookup_field = "slug"
    permission_classes = [permissions.IsAdminUser | IsOwner]

@api_view(["GET"])
@permission_classes([])
def status(request): ...

router = routers.DefaultRouter()
router.register(r"users", Users)
router.register("tags", Tags, basename="tag")
`,
    'plugin/polls/urls.py': `
from django.urls import path
def vote(request): ...
urlpatterns = [path("vote/", vote)]
`,
    'plugin/other/urls.py': `
def path(*parts): ...
urlpatterns = [path("not-a-route/", print)]
`,
  });
  const afterMiddleware = async (request: string) => (await routes.labels(request))?.slice(3);

  test('lists patterns through includes, additions and routers', async () => {
    expect(await routes.list('site')).toEqual([
      'ALL /<unknown>/ping',
      'ALL /archive/<year:year>/',
      'ALL /blog/<slug:slug>/',
      'ALL /blog/feed/<kind>[/<page>].xml',
      'ALL /debug/',
      'ALL /staff/<unknown>',
      'DELETE /v1/users/<pk>/',
      'DELETE /v1/users/<pk>/set-password/',
      'GET /about/',
      'GET /blog/<int:pk>/edit/',
      'GET /me',
      'GET /status',
      'GET /terms/',
      'GET /v1/',
      'GET /v1/tags/<slug>/',
      'GET /v1/users/',
      'GET /v1/users/<pk>/',
      'GET /v1/users/recent/',
      'PATCH /v1/users/<pk>/',
      'POST /blog/<int:pk>/edit/',
      'POST /blog/publish/',
      'POST /v1/users/',
      'POST /v1/users/<pk>/set-password/',
      'PUT /v1/users/<pk>/',
    ]);
    expect(await routes.list('plugin')).toEqual(['ALL <unknown>/vote/']);
  });

  test('middleware is in order, and conditional where only some settings have it', async () => {
    expect(await routes.labels('PATCH /v1/users/42/')).toEqual([
      'toolbar.Toolbar?',
      'django.middleware.common.CommonMiddleware',
      'blog.middleware.Tenant',
      'rest_framework.permissions.IsAuthenticated',
      'Users.partial_update',
    ]);
    expect(await afterMiddleware('GET /debug/')).toEqual(['archive?']);
  });

  test.each([
    ['GET /blog/hello/', ['login_required', 'cache_page(60)', 'post']],
    ['GET /blog/3/edit/', ['csrf_exempt', 'LoginRequiredMixin', 'Edit.get']],
    ['POST /blog/3/edit/', ['csrf_exempt', 'LoginRequiredMixin', "permission_required('blog.change')", 'Edit.post']],
    ['POST /v1/users/3/set-password/', ['IsOwner', 'Users.password']],
    ['GET /v1/tags/red/', ['IsAdminUser', 'IsOwner?', 'Tags.retrieve']],
    ['GET /status', ['status']],
    ['GET /blog/feed/rss/2.xml', ['archive']],
    ['GET /archive/2020/', ['archive']],
  ])('%s runs its guards, then its handler', async (request, labels) => {
    expect(await afterMiddleware(request)).toEqual(labels);
  });

  test.each(['GET /blog/publish/', 'DELETE /v1/users/recent/', 'GET /archive/20/', 'GET /blog/feed/json.xml'])(
    '%s is not served, as the first pattern that fits decides',
    async (request) => {
      const { text, items } = await routes.trigpoint.ask('show', { symbols: [request] });
      expect(text).toMatch(/^No (known )?route/);
      expect(items).toEqual([]);
    },
  );

  test('impact reaches routes through middleware, and through what an inherited handler calls', async () => {
    const impactOf = async (symbol: string) => (await routes.trigpoint.ask('impact', { symbols: [symbol] })).text;
    expect(await impactOf('find_tenant')).toContain('/about/');
    expect(await impactOf('Users.perform_destroy')).toContain('DELETE /v1/users/<pk>/');
  });
});

describe('Django, in less usual styles', () => {
  const routes = routesOf({
    'settings.py': 'NAME = "web"\nROOT_URLCONF = NAME + ".urls"\n',
    'web/__init__.py': '',
    'web/routers.py': 'from rest_framework.routers import SimpleRouter\n\nclass Router(SimpleRouter): ...\n',
    'web/sets.py': 'from rest_framework import viewsets\n\nclass Notes(viewsets.ReadOnlyModelViewSet): ...\n',
    'web/api.py': `
from .routers import Router
from .sets import Notes
router = Router(trailing_slash=False)
for prefix in ("notes", "memos"):
    router.register(prefix, Notes)
urlpatterns = router.urls
`,
    'web/urls.py': `
from django.conf.urls.i18n import i18n_patterns
from django.conf.urls.static import static
from django import urls
from plugins import discover
from . import api

def home(request): ...
def count(): ...

def pages(*names):
    patterns = []
    for name in names:
        patterns += [urls.path(name + "/", home)]
    return patterns

urlpatterns = [urls.path("home/", home)]
urlpatterns = i18n_patterns(*urlpatterns)
urlpatterns.extend(pages("a", "b") + static("/media/"))
urlpatterns += (
    urls.path("api/", urls.include(api)),
    urls.path("plugins/", urls.include(discover())),
    urls.path("again/", urls.include("web.loop")),
    urls.path("count", lambda request: count()),
    urls.re_path(r"^(?P<bad>(a+)+)$", home),
)
`,
    'web/loop.py': 'from django.urls import *\nurlpatterns = [path("x/", include("web.urls"))]\n',
  });

  test('helpers, subclassed routers and includes that lead in a circle', async () => {
    expect(await routes.list()).toEqual([
      'ALL /<bad>',
      'ALL /<language>/home/',
      'ALL /a/',
      'ALL /b/',
      'ALL /count',
      'ALL /plugins/<unknown>',
      'GET /api/memos',
      'GET /api/memos/<pk>',
      'GET /api/notes',
      'GET /api/notes/<pk>',
    ]);
    expect((await routes.trigpoint.ask('trace', { symbol: 'web/urls.py#count' })).text).toContain('ALL /count');
  });

  test('an expression that could backtrack for long is matched as written', async () => {
    expect(await routes.serving(`GET /${'a'.repeat(200)}!`)).toBeUndefined();
    expect((await routes.serving(`GET /${'a'.repeat(200)}`)).name).toBe('ALL /<bad>');
  });

  test('a long list of patterns is read to its end', async () => {
    const patterns = Array.from({ length: 300 }, (_, index) => `path("p${index}", print)`);
    routes.repository.write({
      'web/loop.py': `from django.urls import path\nurlpatterns = [${patterns.join(',\n')}]\n`,
    });
    expect((await routes.serving('GET /again/p299')).name).toBe('ALL /again/p299');
  });
});

describe('names of routes, and settings that are added to', () => {
  const routes = routesOf({
    'settings.py': `
ROOT_URLCONF = "urls"
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["guards.Member"]}
if DEBUG:
    REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"].append("guards.Local")
`,
    'urls.py': `
from django.contrib.auth.models import User
from django.urls import include, path
from rest_framework import routers, viewsets
from rest_framework_nested.routers import NestedSimpleRouter

class Users(viewsets.ModelViewSet):
    queryset = User.objects.all()

def home(request): ...

router = routers.SimpleRouter()
router.register("users", Users)
friends = NestedSimpleRouter(router, "users", lookup="user")
friends.register("friends", Users, basename="friend")
urlpatterns = [path("", home, name="index"), path("blog/", include("blog")), *router.urls, *friends.urls]
`,
    'blog.py': `
from django.urls import path

def posts(request): ...

app_name = "blog"
urlpatterns = [path("", posts, name="index")]
`,
    'test_site.py': `
from django.urls import reverse

def test_home(client):
    client.get(reverse("index"))

def test_blog(client):
    url = reverse("blog:index")

def test_removal(client):
    client.delete(reverse("user-detail", args=[1]))
`,
  });

  test.each([
    ['ALL /', [5]],
    ['ALL /blog/', [8]],
    ['DELETE /users/<pk>/', [11]],
    ['GET /users/<pk>/', []],
  ])('the tests that reverse %s are in the lines %j', async (symbol, lines) => {
    const { items } = await routes.trigpoint.ask('trace', { symbol });
    expect(items.map(({ line }) => line)).toEqual(lines);
  });

  test('a nested router lies below an object of its parent', async () => {
    expect((await routes.serving('GET /users/1/friends/2/'))?.name).toBe('GET /users/<user_pk>/friends/<pk>/');
  });

  test('a guard that is appended applies too', async () => {
    expect(await routes.labels('GET /users/')).toEqual(['guards.Member', 'guards.Local?', 'Users.list']);
  });
});

describe('settings read through django.conf', () => {
  const READER = 'from django.conf import settings\n\ndef home():\n    return settings.SITE\n';
  const project = routesOf({
    'shop/config/base.py': 'SITE = "shop"\n',
    'shop/config/settings.py': 'from .base import *\nROOT_URLCONF = "config.urls"\n',
    'shop/views.py': READER,
    'blog/settings.py': 'ROOT_URLCONF = "urls"\nSITE = "blog"\n',
    'blog/views.py': READER,
  });

  test("are uses of the nearest project's variables", async () => {
    const { items } = await project.trigpoint.ask('trace', { symbol: 'shop/config/base.py#SITE' });
    expect(items).toMatchObject([{ file: 'shop/views.py', line: 4, confidence: 'inferred' }]);
  });
});
