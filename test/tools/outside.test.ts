import { expect, test } from 'vitest';
import { served } from './shop.js';

const project = served({
  'app/views.py': `from django.views import View
from celery import shared_task

class Home(View):
    def get(self, request): pass

class Failure(Exception): pass
class Timeout(Failure): pass
class Errors(list[Exception]): pass

class Walker:
    def visit(self, node):
        return getattr(self, f"visit_{node.kind}")(node)

class Printer(Walker):
    def visit_name(self, node): pass
    @staticmethod
    def spare(): pass
    def __add__(self, other): pass
    def twice(self): return self.__add__(self)

@shared_task
def tidy(): pass
`,
  'web/page.ts': `import React, { useEffect } from 'react';
export function first() { useEffect(() => {}); }
export function second() { React.useEffect(() => {}); }
interface ImportMetaEnv { API_URL: string }
export const url = import.meta.env.API_URL;
`,
  'Bag.java': 'class Bag implements Comparable<Cloneable> {}\nclass Copy implements Cloneable {}\n',
  'src/lib.rs': 'pub struct Ticks;\nimpl Iterator for Ticks {\n    fn next(&mut self) -> Option<u8> { None }\n}\n',
});

test.each([
  ['Home.get', 'its class builds on View'],
  ['tidy', '@shared_task may hand it'],
  ['visit_name', 'No resolved calls, but 1 possible call'],
  ['__add__', 'The language or its library may call it too'],
  ['spare', 'No callers.'],
])('of the callers of %s, trace says "%s"', async (symbol, words) => {
  expect(await project.text('trace', { symbol })).toContain(words);
});

test.each([
  ['Exception', ['Failure', 'Timeout']],
  ['django.views.View', ['Home']],
  ['Cloneable', ['Copy']],
  ['Iterator', ['Ticks']],
])('the implementations of %s, which is declared elsewhere, are %j', async (symbol, names) => {
  const { items } = await project.ask('trace', { symbol, direction: 'implementations' });
  expect(items.map(({ name }) => name)).toEqual(names);
});

test("the callers of a dependency's function are found, however it is imported", async () => {
  expect(await project.places('trace', { symbol: 'useEffect' })).toEqual(['web/page.ts:2', 'web/page.ts:3']);
});

test('a class that extends a built-in one is not said to have no supertypes at all', async () => {
  const text = await project.text('trace', { symbol: 'Failure', direction: 'supertypes' });
  expect(text).toContain('No supertypes in the repository.');
});

test('an environment variable wins over the property that types it', async () => {
  expect(await project.ids('show', { symbols: ['API_URL'] })).toEqual(['env:API_URL']);
});
