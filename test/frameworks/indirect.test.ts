import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

describe('links that no name makes', () => {
  const fixture = routesOf({
    'events.ts': `import { EventEmitter } from 'node:events';
      export const orders = new EventEmitter();
      export const users = new EventEmitter();
      export const CREATED = 'created';
      export class Store extends EventEmitter {
        save() { this.emit('saved'); }
      }
      export function placeOrder() { orders.emit(CREATED); }`,
    'listeners.ts': `import { orders, Store, users } from './events';
      export function bill() {}
      export function welcome() {}
      export function flush() {}
      orders.on('created', bill);
      users.on('created', welcome);
      new Store().once('saved', () => flush());`,
    'wiring.ts': `import { EventEmitter } from 'node:events';
      const CLOSED = Symbol('closed');
      const bus = new EventEmitter();
      export function ship() {}
      export function tidy() {}
      export function ignore() {}
      export function wire(given: EventEmitter, another: EventEmitter) {
        given.on('paid', ship).on(CLOSED, tidy);
        another.on('moved', ignore);
        given.emit('moved');
      }
      export function pay() { bus.emit('paid'); bus.emit(CLOSED); }
      wire(bus, new EventEmitter());`,
    'shared-bus.ts': `import { EventEmitter } from 'node:events';
      import { EventEmitter2, OnEvent } from '@nestjs/event-emitter';
      let bus: EventEmitter;
      const getBus = () => { bus ??= new EventEmitter(); return bus; };
      export function warm() {}
      getBus().on('started', warm);
      export function boot(nest: EventEmitter2) { getBus().emit('started'); nest.emit(JobDone.getName()); }
      export class Audit { @OnEvent('job.*') record() {} @OnEvent(['mail.*']) skip() {} }
      class JobDone { static getName() { return 'job.done'; } }`,
    'mail.ts': `export const MAILER = Symbol('mailer');
      export const TYPES = { Clock: Symbol.for('Clock') };
      export abstract class Storage {}
      export class Disk extends Storage {}
      export class Smtp {}
      export class SystemClock {}`,
    'nest.ts': `import { Inject, Injectable, Optional } from '@nestjs/common';
      import { Disk, MAILER, Smtp, Storage } from './mail';
      @Injectable()
      export class Signup { constructor(@Inject(MAILER) mailer: unknown, @Optional() private storage: Storage) {} }
      export const providers = [{ provide: MAILER, useClass: Smtp }, { provide: Storage, useClass: Disk }];`,
    'nest.spec.ts': `import { MAILER } from './mail';
      class FakeMailer {}
      export const providers = [{ provide: MAILER, useClass: FakeMailer }];`,
    'angular.ts': `import { inject } from '@angular/core';
      import { MAILER } from './mail';
      export function contactPage() { return inject(MAILER); }`,
    'tokens.ts': `import { inject, InjectionToken } from '@angular/core';
      import { SystemClock } from './mail';
      const CLOCK = new InjectionToken('clock', { factory: () => new SystemClock() });
      export const values = [{ provide: 'LIMIT', useValue: 10 }];
      export function settingsPage() { return [inject(CLOCK), inject('LIMIT')]; }`,
    'inversify.ts': `import { Container, inject } from 'inversify';
      import { SystemClock, TYPES } from './mail';
      new Container().bind(TYPES.Clock).to(SystemClock);
      export class Timer { constructor(@inject(TYPES.Clock) clock: unknown) {} }`,
    'docs/pricing.md': '# Pricing\n\n## Sale\n',
    'price.ts': `/**
       * See {@link round}.
       * @spec docs/pricing.md#sale applies to every item
       * @owner billing
       */
      export function salePrice() {}
      /** @spec docs/pricing.md#tax */
      export function taxed() {}
      export function round() {}`,
  });
  const ask = async (tool, args) => (await fixture.trigpoint.ask(tool, args)).text;
  const callersOf = (symbol: string) => ask('trace', { symbol });

  test('an event reaches the handlers of its own emitter only', async () => {
    expect(await callersOf('bill')).toContain('placeOrder');
    const ofOther = await callersOf('welcome');
    expect(ofOther).toContain('event created');
    expect(ofOther).not.toContain('placeOrder');
    expect(await ask('trace', { symbol: 'Store.save', to: 'flush' })).toMatch(/saved[^]*flush/);
    expect(await ask('find', { query: '', kind: 'event' })).toMatch(/saved[^]*created|created[^]*saved/);
  });

  test('an emitter that is handed on is the one that has the event, but not another parameter', async () => {
    expect(await callersOf('ship')).toContain('pay');
    expect(await callersOf('tidy')).toContain('pay');
    expect(await ask('show', { symbols: ['wiring.ts#event:moved'] })).toMatch(/^event moved/);
    expect(await ask('show', { symbols: ['wiring.ts#event:moved'] })).not.toContain('ignore');
  });

  test('an event reaches the listeners of a shared emitter, and those of a wildcard', async () => {
    expect(await callersOf('warm')).toContain('boot');
    expect(await callersOf('Audit.record')).toContain('boot');
    const skipped = await callersOf('Audit.skip');
    expect(skipped).toContain('event mail.*');
    expect(skipped).not.toContain('boot');
  });

  test('a token reaches its own factory, or the list that gives it a plain value', async () => {
    const text = await ask('trace', { symbol: 'settingsPage', direction: 'callees' });
    expect(text).toContain('SystemClock');
    expect(text).toContain('values');
  });

  test('an injection reaches its provider, and not the double of a test', async () => {
    expect(await callersOf('Smtp')).toMatch(/contactPage[^]*Signup|Signup[^]*contactPage/);
    expect(await callersOf('Disk')).toContain('Signup');
    expect(await callersOf('SystemClock')).toContain('Timer');
    const ofDouble = await callersOf('FakeMailer');
    expect(ofDouble).toContain('nest.spec.ts:3');
    expect(ofDouble).not.toContain('Signup');
  });

  test('an address in a doc tag lists who cites it, and a link is an edge', async () => {
    const cited = await ask('find', { query: 'docs/pricing.md#sale' });
    expect(cited).toContain('salePrice');
    const { items } = await fixture.trigpoint.ask('find', { query: '', kind: 'doc' });
    expect(items.find((item) => item.name === 'docs/pricing.md#sale')).toMatchObject({
      file: 'docs/pricing.md',
      line: 3,
    });
    expect(items.map((item) => item.name)).not.toContain('billing');
    expect(await ask('trace', { symbol: 'round', direction: 'references' })).toContain('salePrice');
  });
});

describe('a method that comes to send a request', () => {
  const remote = (body) => `export class Remote { constructor(private url: string) {}\n load(): void { ${body} } }`;
  const fixture = routesOf({
    'server.ts': `import express from 'express';\nexpress().get('/notes', () => {});`,
    'remote.ts': remote(''),
    'page.ts': `import { Remote } from './remote';\nexport function showNotes() { new Remote('/notes').load(); }`,
  });

  test('links its callers, whose own files have not changed', async () => {
    const callers = async () => (await fixture.trigpoint.ask('trace', { symbol: 'GET /notes' })).text;
    expect(await callers()).not.toContain('showNotes');
    fixture.repository.write({ 'remote.ts': remote('fetch(this.url);') });
    expect(await callers()).toContain('showNotes');
  });
});
