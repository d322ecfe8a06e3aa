import { once } from 'node:events';
import fs from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { open } from '../../dist/index.js';
import { cacheFiles } from '../index/support.js';
import { serve } from '../support/mcp.js';
import { ScratchRepository } from '../support/repository.js';
import { run, start } from './shop.js';

const LEAK = /s3cr3t|73914/i;

const IGNORED = {
  'keys.ts': `/** Was s3cr3t. */
export const KEY = 's3cr3t', PREFIX = '/s3cr3t', PIN = 73914;
export const TOKENS = { 's3cr3t': 'admin', sk_s3cr3t: 'guest', host: 'db' };
export class Vault {
  code = 73914;
  unlock(password = 's3cr3t') { return process.env.VAULT ?? 's3cr3t'; }
}
`,
  'local.astro': "---\nexport const A = 's3cr3t';\n---\n<p>s3cr3t</p>\n",
  'local.mdx': "export const M = 's3cr3t';\n\ns3cr3t unlock\n",
  'local.component.html': '<p (click)="unlock(\'s3cr3t\')">s3cr3t</p>\n',
  'local.json': '{ "path": "/s3cr3t" }\n',
  'local_settings.py': 'PREFIX = "s3cr3t/"\ndef unlock(pin=73914): ...\n',
  'Local.kt': 'const val PREFIX = "/s3cr3t"\nfun unlock(pin: Int = 73914) {}\n',
  'application.properties': 'server.servlet.context-path=/s3cr3t\nbase=/s3cr3t\n',
  'local.php': "<?php\nRoute::get('/s3cr3t', 'A@b');\nfunction unlock($pin = 73914) {}\n",
  'config/routes/local.rb': "get '/s3cr3t', to: 'a#unlock'\n",
  'local.h': '#define PIN 73914 // unlock\n',
  'local.sh': 'unlock() { echo s3cr3t; }\n',
  'local.ipynb': '{ "cells": [{ "cell_type": "code", "source": ["unlock(\'s3cr3t\')"] }] }\n',
  'templates/local.html': '{{ unlock }} s3cr3t\n',
  'local.config.js': "export default { token: 's3cr3t' };\n",
  '.env': 'VAULT=s3cr3t # unlock\n',
};

const repo = new ScratchRepository({
  ...IGNORED,
  'package.json': '{ "dependencies": { "express": "5" } }',
  'vite.config.ts': "import local from './local.config.js';\nexport default { ...local };\n",
  'app.ts': `import express from 'express';
import { Component } from '@angular/core';
import './local.astro';
import './local.mdx';
import local from './local.json';
import { KEY, PREFIX, Vault } from './keys';
export function enter() { return new Vault().unlock(KEY); }
express().get(PREFIX, enter).get(local.path, enter);
@Component({ templateUrl: './local.component.html' }) export class Page { unlock(code: string) {} }
`,
  'urls.py': `from django.shortcuts import render
from django.urls import path
from local_settings import *
def view(request): return render(request, "local.html")
urlpatterns = [path(PREFIX, view)]
`,
  'pom.xml': '<project><artifactId>app</artifactId></project>',
  'App.kt': `import org.springframework.web.bind.annotation.*
@RestController @RequestMapping("\${base}") class App { @GetMapping(PREFIX) fun home() = unlock() }
`,
  'routes/web.php': "<?php\nrequire __DIR__ . '/../local.php';\nunlock();\n",
  'config/routes.rb': 'Rails.application.routes.draw do\n  draw :local\nend\n',
  'main.c': '#include "local.h"\nint main() { return PIN; }\n',
  'run.sh': '. ./local.sh\nunlock\n',
});
// They were committed once, so their old text is in what `impact` compares.
repo.commit();
repo.write({ '.gitignore': Object.keys(IGNORED).join('\n') });
repo.git('rm', '-q', '--cached', ...Object.keys(IGNORED));
afterAll(() => repo.dispose());

function expectNoLeak(answers: string[], ...shown: string[]) {
  expect.soft(answers.filter((answer) => LEAK.test(answer))).toEqual([]);
  for (const words of shown) expect(answers.join('\n')).toContain(words);
}

test('no tool or export shows a value of an ignored file, whatever its language', async () => {
  const trigpoint = await open({ root: repo.root, cacheFolder: repo.cacheFolder });
  const ask = (tool, args) => trigpoint.ask(tool, args).then(JSON.stringify, String);
  const questions = [
    ...['route', 'config', 'env', 'template', 'constant', 'property'].map((kind) => ['find', { kind }]),
    ['find', { query: '/s3c|739/', kind: 'text' }],
    ['show', { symbols: ['vite.config.ts#token', 'VAULT', 'Vault', 'TOKENS'] }],
    ...Object.keys(IGNORED).map((file) => ['show', { symbols: [`${file}:1-9`] }]),
    ['trace', { symbol: 'Vault.unlock', direction: 'references' }],
    ['explore', { question: 'unlock the vault with a password' }],
    ['impact', {}],
    ['impact', { symbols: ['KEY'], rename: 'NAME' }],
  ];
  const answers = [];
  for (const [tool, args] of questions) answers.push(await ask(tool, args));
  for (const format of ['jsonl', 'json', 'md', 'mermaid']) answers.push(await trigpoint.export(format));
  await trigpoint.close();
  answers.push((await run(repo, ['export', '--format', 'scip'])).stdout);
  expectNoLeak(answers, 'unlock(password = "…")', 'VAULT');
  const stored = cacheFiles(repo).filter((file) => fs.statSync(file).isFile());
  expect(stored.filter((file) => fs.readFileSync(file).includes('s3cr3t'))).toEqual([]);
});

test('nor does a stand-in', async () => {
  const server = await serve(repo, { args: ['--tools', 'specter,ttsc,ast-search,skeletree,codesurface'] });
  onTestFinished(server.close);
  const inspect = (request) => ['inspect_typescript_graph', { question: 'q', draft: 'd', review: 'r', request }];
  const calls = [
    ['get_file_symbols', { file_path: 'keys.ts' }],
    ['summarize_file_structure', { file_path: 'keys.ts' }],
    ['get_methods', { class_name: 'Vault' }],
    ['find_write_targets', { symbol_name: 'unlock', class_name: 'Vault' }],
    ['explain_flow', { symbol_name: 'enter' }],
    ['resolve_config', { config_key: 'token' }],
    inspect({ type: 'details', handles: ['Vault', 'KEY', 'TOKENS'], neighbors: true }),
    inspect({ type: 'tour', query: 'vault' }),
    ['search', { queries: ['VariableDeclarator'], showAst: true, context: 3 }],
    ['search', { queries: ['Program'], dir: 'keys.ts' }],
    ['search', { queries: ['(module) @all'], dir: 'local_settings.py', lang: 'python' }],
    ['show_ast', { file: 'keys.ts' }],
    ['overview', {}],
    ['neighbors', { symbol: 'KEY' }],
    ['get_class', { class_name: 'Vault' }],
    ['get_signature', { name: 'PIN' }],
  ];
  const answers = [];
  for (const [tool, args] of calls) answers.push(JSON.stringify(await server.call(tool, args)));
  answers.push(JSON.stringify(await server.client.readResource({ uri: 'tsa://file/keys.ts' })));
  expectNoLeak(answers, 'PIN = __hidden__');
});

test('nor does the viewer', async () => {
  const viewer = start(repo, ['view', '--no-compiler']);
  onTestFinished(async () => {
    viewer.kill();
    await once(viewer, 'close');
  });
  const { origin, search } = new URL(String((await once(viewer.stdout, 'data'))[0]).trim());
  const places = [...Object.keys(IGNORED), 'Vault.unlock', 'KEY', 'VAULT', 'enter', ''];
  const queries = [
    ...places.map((at) => `scene${search}&at=${at}`),
    `scene${search}&view=changes`,
    `search${search}&q=PIN`,
  ];
  const answers = await Promise.all(queries.map(async (query) => (await fetch(`${origin}/api/${query}`)).text()));
  expectNoLeak(answers, 'code = __hidden__');
});
