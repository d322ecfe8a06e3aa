// Too many files for a process each, so these call the edits directly.
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import { hookEdit, instructionsEdit } from '../../src/setup/formats/block.js';
import { jsonEdit } from '../../src/setup/formats/json.js';
import { tomlEdit } from '../../src/setup/formats/toml.js';

const SEEDED = { seed: 7, numRuns: 300 };
const launch = { command: 'C:\\Program Files\\$& "node"', args: ['cli.js', 'serve'] };

const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // a, } "b"\n', ' /* , { */ ', '\n\n');

function objectOf(properties: fc.Arbitrary<string[]>) {
  return fc
    .tuple(properties, fc.array(gap, { minLength: 8, maxLength: 8 }), fc.boolean())
    .map(([list, gaps, trailing]) => {
      const spaced = list.map((property, index) => gaps[index * 2] + property + gaps[index * 2 + 1]);
      return `{${spaced.join(',')}${trailing ? ',' : ''}${gaps[7]}}`;
    });
}

const servers = objectOf(fc.shuffledSubarray(['"a": {}', '"b": { "args": ["}"] }', '"c//": null'], { minLength: 1 }));
const settings = servers.chain((text) =>
  objectOf(fc.shuffledSubarray([`"servers": ${text}`, '"x": 1', '"y": []'], { minLength: 1 })),
);

it('adds a server to JSON of any layout, once, and takes it out again without a receipt', () => {
  const edit = jsonEdit({ container: 'servers', entry: (given) => ({ ...given }) }, launch);
  const read = (text: string) => parse(text, [], { allowTrailingComma: true });
  fc.assert(
    fc.property(settings, (text) => {
      const added = edit.add(text);
      expect(read(added)).toEqual({ ...read(text), servers: { ...read(text).servers, trigpoint: launch } });
      expect(edit.add(added)).toBe(added);
      expect(edit.remove(added)).toBe(text);
    }),
    SEEDED,
  );
});

it.each([
  ['TOML', tomlEdit(launch), ['# note', '', 'a = [\n  ["b"],\n]', '[mcp_servers.other]', '[z]']],
  ['Markdown', instructionsEdit('Text'), ['# Title', '', 'See `<!-- trigpoint:start -->`.', '  ']],
  ['a hook', hookEdit('true'), ['#!/usr/bin/env bash', '', 'exit 0']],
])('does the same in %s', (_, edit, lines) => {
  const texts = fc
    .tuple(fc.subarray(lines), fc.constantFrom('\n', '\r\n'), fc.integer({ min: 0, max: 2 }))
    .map(([some, lineEnd, ends]) => some.join(lineEnd) + lineEnd.repeat(ends));
  fc.assert(
    fc.property(texts, (text) => {
      const added = edit.add(text);
      expect(added.replaceAll('\r\n', '\n')).toContain(edit.snippet);
      expect(edit.add(added)).toBe(added);
      expect(edit.remove(added)).toBe(text);
    }),
    SEEDED,
  );
});

it('changes only the launch of a TOML entry that is there', () => {
  const table = (command: string, args: string) =>
    `[mcp_servers."trigpoint"] # ours\ncommand = ${command} # old\nargs = ${args}\ncwd = "."\n\n[z]\nargs = []\n`;
  const old = table("'x'", '[\n  "serve", # ]\n  "--no-compiler",\n]');
  expect(tomlEdit(launch).add(old)).toBe(table(JSON.stringify(launch.command), '["cli.js", "serve", "--no-compiler"]'));
});

it.each([
  ['mcp_servers = {}\n', 'mcp_servers = {}\n'],
  ['\uFEFFmcp_servers.trigpoint = { command = "x" }\nb = 1', '\uFEFFb = 1'],
  ['[mcp_servers]\ntrigpoint.command = "x"\ntrigpoint.args = []\n# mine\n', '[mcp_servers]\n# mine\n'],
  ["a = '''\n[mcp_servers.trigpoint]\n'''\n", "a = '''\n[mcp_servers.trigpoint]\n'''\n"],
  ['mcp_servers = { a = {}, trigpoint = { command = "x", args = [], env = { A = "}" } } }', 'mcp_servers = { a = {} }'],
  ['[mcp_servers]\r\ntrigpoint = { command = "x", args = [] }\r\na = {}', '[mcp_servers]\r\na = {}'],
])('edits TOML in any notation: %j', (text, rest) => {
  const edit = tomlEdit(launch);
  const added = edit.add(text);
  expect(added).toContain('args = ["cli.js", "serve"]');
  expect(edit.add(added)).toBe(added);
  expect(edit.remove(added)).toBe(rest);
});
