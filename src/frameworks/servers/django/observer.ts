import { NONE } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { Observer } from '../../framework.js';
import { registrationsIn } from '../../routes/by-calls/walk.js';
import { callOf } from '../../values/calls.js';
import { moduleVariable } from '../../values/idioms/python-names.js';
import { ownMember } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import { Statements } from '../../values/statements.js';
import { argumentOf, calledName, textOf, UNKNOWN } from '../../values/value.js';
import type { DjangoFindings, Pattern } from './findings.js';
import { patternsIn } from './patterns.js';
import { settingUsesIn } from './setting-uses.js';
import { settingsIn } from './settings.js';
import { restRouters } from './viewsets.js';

/** Most files that import Django REST framework have none of these. */
const ROUTER_WORDS = new Set(['DefaultRouter', 'SimpleRouter', 'register', 'registry']);

export const djangoObserver: Observer<DjangoFindings> = {
  name: 'django',
  family: 'python',
  observe(file) {
    const findings: DjangoFindings = {
      patterns: urlPatternsOf(file),
      converters: convertersIn(file),
      routers: file.facts.references.some(({ name }) => ROUTER_WORDS.has(name))
        ? registrationsIn(file, restRouters)
        : undefined,
      settings: settingsIn(file),
      settingUses: settingUsesIn(file),
    };
    return Object.values(findings).some(Boolean) ? findings : undefined;
  },
};

function urlPatternsOf(file: ResolvedFile): Pattern[] | undefined {
  const { declarations, aliases, globs } = file.facts;
  const own =
    declarations.find(({ name, parent }) => name === 'urlpatterns' && parent === NONE) ??
    aliases.find(({ name }) => name === 'urlpatterns');
  if (!own && !(globs.length > 0 && file.path.includes('urls'))) return undefined;
  const scope = moduleScope(file);
  const list = moduleVariable(file, 'urlpatterns', scope);
  const at = { file: file.path, line: own?.line ?? 1 };
  const patterns = list && patternsIn(list, at, scope);
  const name = moduleVariable(file, 'app_name', scope);
  return patterns && name?.is === 'text'
    ? [{ is: 'list', at, prefix: { pieces: [] }, namespaces: [name.text], patterns }]
    : patterns;
}

/** The regular expression of each converter that the file registers. */
function convertersIn(file: ResolvedFile): Record<string, string> | undefined {
  if (!file.calls.some(({ name }) => name === 'register_converter')) return undefined;
  const scope = moduleScope(file);
  const calls = [...Statements.of(file).callsByTerm.values()]
    .filter(({ name }) => name === 'register_converter')
    .map(({ term }) => callOf(term, scope))
    .filter((call) => calledName(call).startsWith('django.urls.'));
  return Object.fromEntries(
    calls.map((call) => [
      textOf(argumentOf(call, 'type_name', 1) ?? UNKNOWN),
      textOf(ownMember(argumentOf(call, 'converter', 0) ?? UNKNOWN, 'regex', scope) ?? UNKNOWN),
    ]),
  );
}
