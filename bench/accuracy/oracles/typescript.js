// Call targets according to the JavaScript-hosted TypeScript 6 checker, which shares no code with the product.
// Usage: node typescript.js ROOT > truth.jsonl   (ROOT is a git checkout; `npm install` in the folder above first)
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const root = fs.realpathSync(process.argv[2]);
const tracked = execFileSync('git', ['ls-files', '-z'], { cwd: root, maxBuffer: 1e9 }).toString().split('\0');
const sources = tracked.filter((file) => /\.(ts|tsx|mts|cts)$/.test(file)).map((file) => path.join(root, file));
const own = new Set(sources);

const workspaces = new Map();
for (const file of tracked.filter((file) => path.basename(file) === 'package.json')) {
  const { config } = ts.readConfigFile(path.join(root, file), ts.sys.readFile);
  if (config?.name) workspaces.set(config.name, path.join(root, path.dirname(file)));
}

const base = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  experimentalDecorators: true,
  strict: true,
  skipLibCheck: true,
  noEmit: true,
  types: [],
};
const optionsByConfig = new Map();
function optionsFor(file) {
  const config = ts.findConfigFile(path.dirname(file), ts.sys.fileExists);
  if (!config?.startsWith(root)) return base;
  if (!optionsByConfig.has(config)) {
    const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
    const { paths, baseUrl, pathsBasePath } = ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options ?? {};
    optionsByConfig.set(config, { ...base, paths, baseUrl, pathsBasePath });
  }
  return optionsByConfig.get(config);
}

/** An unbuilt workspace package resolves to its src/ folder. */
function workspaceSource(specifier) {
  const [, name, rest = ''] = specifier.match(/^((?:@[^/]+\/)?[^/]+)(?:\/(.*))?$/) ?? [];
  const folder = workspaces.get(name);
  if (!folder) return undefined;
  const { main = '' } = ts.readConfigFile(path.join(folder, 'package.json'), ts.sys.readFile).config;
  const stems = (rest ? [rest] : [main, 'index']).map((stem) =>
    stem.replace(/^(\.\/)?(lib|dist|src)\//, '').replace(/\.[cm]?js$/, ''),
  );
  return stems
    .flatMap((stem) =>
      ['.ts', '.tsx', '/index.ts', '/index.tsx'].map((ending) => path.join(folder, 'src', stem) + ending),
    )
    .find((file) => own.has(file));
}

const host = ts.createCompilerHost(base);
host.resolveModuleNameLiterals = (literals, from) =>
  literals.map(({ text }) => {
    const found = ts.resolveModuleName(text, from, optionsFor(from), ts.sys);
    const source = found.resolvedModule ? undefined : workspaceSource(text);
    return source ? { resolvedModule: { resolvedFileName: source, extension: path.extname(source) } } : found;
  });
const program = ts.createProgram(sources, base, host);
const checker = program.getTypeChecker();

const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
const isModuleLevel = (node) => ts.isSourceFile(node.parent) || ts.isModuleBlock(node.parent);
const holdsFunction = ({ initializer }) => Boolean(initializer && ts.isFunctionLike(initializer));

function isCounted(declaration) {
  if (ts.isFunctionDeclaration(declaration) || ts.isClassDeclaration(declaration)) return isModuleLevel(declaration);
  if (ts.isVariableDeclaration(declaration))
    return holdsFunction(declaration) && isModuleLevel(declaration.parent.parent);
  const isMethod =
    ts.isMethodDeclaration(declaration) ||
    ts.isMethodSignature(declaration) ||
    (ts.isPropertyDeclaration(declaration) && holdsFunction(declaration));
  return (
    isMethod &&
    (ts.isClassDeclaration(declaration.parent) || ts.isInterfaceDeclaration(declaration.parent)) &&
    isModuleLevel(declaration.parent)
  );
}

function report(call, file) {
  const callee = call.expression;
  const member = ts.isPropertyAccessExpression(callee);
  const name = member ? callee.name : callee;
  if (!ts.isMemberName(name)) return;
  let symbol = checker.getSymbolAtLocation(name);
  const unbound = !symbol && !member;
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const declarations = symbol?.declarations ?? [];
  if (declarations.length === 0 && !unbound) return;
  const inside = declarations.filter((declaration) => own.has(declaration.getSourceFile().fileName));
  const accepted = inside.flatMap((declaration) => [
    declaration,
    ...(ts.isClassDeclaration(declaration) ? declaration.members.filter(ts.isConstructorDeclaration) : []),
  ]);
  const targets = accepted.map((declaration) => ({
    file: path.relative(root, declaration.getSourceFile().fileName),
    line: lineOf(ts.getNameOfDeclaration(declaration) ?? declaration),
  }));
  const counted = inside.length === declarations.length && inside.some(isCounted);
  console.log(
    JSON.stringify({ file, line: lineOf(name), from: lineOf(call), name: name.text, member, targets, counted }),
  );
}

for (const source of sources) {
  const file = path.relative(root, source);
  const visit = (node) => {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) report(node, file);
    ts.forEachChild(node, visit);
  };
  const sourceFile = program.getSourceFile(source);
  if (sourceFile) visit(sourceFile);
}
