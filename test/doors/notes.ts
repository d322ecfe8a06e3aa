const go = (name: string, imports: string[], body: string) =>
  `package ${name}\n\n${imports.map((path) => `import ${path}\n`).join('')}\n${body}\n`;
const own = (folder: string) => `"example.com/notes/${folder}"`;
const times = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n');

const driver = (name: string) =>
  go(
    name,
    ['"database/sql"', '"errors"', own('store')],
    `type DB struct{ db *sql.DB }

func (d *DB) Insert(note *store.Note) error {
	// The text comes FROM account holders.
	if _, err := d.db.Exec("INSERT INTO note (text) VALUES (?)", note.Text); err != nil {
		return errors.New("failed to update account")
	}
	return nil
}`,
  );

/** A Go server with two drivers, a React page that sends it a request, and a Python service with a job. */
export const NOTES = {
  'go.mod': 'module example.com/notes\n\ngo 1.22\n',
  'cmd/notes/main.go': go(
    'main',
    [own('server'), own('store'), own('store/sqlite'), `_ ${own('store/mysql')}`, `_ ${own('plugins')}`],
    'func main() {\n\tserver.Run(&store.Store{Driver: &sqlite.DB{}})\n}',
  ),
  'plugins/plugins.go': go('plugins', [], 'func init() {\n\tprintln("plugins")\n}'),
  'profile/profile.go': go('profile', [], 'type Profile struct{ Port int }'),
  'store/store.go': go(
    'store',
    [own('profile')],
    `type Note struct{ Text string }

type Driver interface {
	Insert(note *Note) error
}

type Store struct {
	Driver  Driver
	Profile profile.Profile
}

func (s *Store) IsOpen() bool { return true }

func (s *Store) Add(note *Note) error {
	println(cacheKey(note))
	return s.Driver.Insert(note)
}

func (s *Store) Count() int { return 0 }`,
  ),
  'store/cache.go': go('store', [], 'func cacheKey(note *Note) string { return note.Text }'),
  'store/sqlite/db.go': driver('sqlite'),
  'store/mysql/db.go': driver('mysql'),
  'store/schema.sql': 'CREATE TABLE note (text TEXT);\nCREATE TABLE account (name TEXT);\n',
  'server/server.go': go(
    'server',
    ['"github.com/labstack/echo/v4"', own('server/api'), own('store')],
    `type openness interface{ IsOpen() bool }

func logged(next echo.HandlerFunc) echo.HandlerFunc { return next }

func signedIn(next echo.HandlerFunc) echo.HandlerFunc { return next }

func Run(s *store.Store) {
	println(s.Profile.Port)
	service := &api.Service{Store: s}
	e := echo.New()
	e.Use(logged)
	e.POST("/api/notes", service.CreateNote, signedIn)
	e.Start(":80")
}`,
  ),
  'server/api/notes.go': go(
    'api',
    ['"github.com/labstack/echo/v4"', own('store')],
    `type Service struct{ Store *store.Store }

func (s *Service) CreateNote(c echo.Context) error {
	return s.Store.Add(&store.Note{})
}`,
  ),
  'server/api/counts.go': go(
    'api',
    [],
    times(
      14,
      (at) =>
        `func (s *Service) count${at}() {\n${times(40, () => '\tprintln()')}\n\tprintln("${'wide '.repeat(40)}", s.Store.Count())\n}`,
    ),
  ),
  'server/api/long.go': go('api', [], `${'\n'.repeat(3500)}func farDown() {}`),
  'server/test/helper.go': go('test', [own('server/api')], 'func NewService() *api.Service { return nil }'),
  'deps/zlib/zlib.c': `int crc(void) {\n${'  ;\n'.repeat(6)}}\n${times(30, (at) => `int use${at}(void) { return crc(); }`)}\n`,
  'tools/report.pl': 'print "report";\n',

  'web/package.json': JSON.stringify({ name: 'notes', dependencies: { 'react-router-dom': '6' } }),
  'web/types/note.ts': 'export interface Note {\n  text: string;\n}\n',
  'web/api/notes.ts': `import type { Note } from '../types/note';

export function saveNote(): Note {
  fetch('/api/notes', { method: 'POST' });
  return { text: '' };
}
`,
  'web/pages/Editor.tsx': `import { saveNote } from '../api/notes';

export function Editor() {
  return <button onClick={() => saveNote().text} />;
}
`,
  'web/pages/Home.tsx':
    "import { Editor } from './Editor';\n\nexport default function Home() {\n  return <Editor />;\n}\n",
  'web/router.tsx': `import { lazy } from 'react';
import { createBrowserRouter } from 'react-router-dom';

const Start = lazy(() => import('./pages/Home'));
export const router = createBrowserRouter([{ path: '/home', element: <Start /> }]);
`,

  'mail/app.py': `from celery import shared_task
from django.db import models
from flask import Flask

app = Flask(__name__)


class Letter(models.Model):
    pass


class Stamp(models.Model):
    PRICE = 1


@shared_task
def deliver():
    Letter.objects.create()
    archive.delay(Stamp.PRICE)


@shared_task
def archive(price):
    pass


@app.post("/letters")
def post_letter():
    deliver.delay()
`,
};
