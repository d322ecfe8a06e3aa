import { folderOf } from '../../model/paths.js';
import type { Profile } from '../../model/profile.js';
import { joinPath } from '../shared/paths.js';

export const profile: Profile = {
  moduleOffers: 'declarations',
  bareMembers: 'body',
  modulesNest: true,
  rootNames: 'none',
  separateStatics: false,
  memberOrder: 'c3',
  libraryMethods: {
    'threading.Thread': '__init__ start run join is_alive',
    'multiprocessing.Process': '__init__ start run join is_alive terminate kill close',
    'unittest.TestCase': '__init__ setUp tearDown setUpClass tearDownClass run fail id debug',
    'logging.Handler': '__init__ emit handle format filter flush close',
    'logging.Formatter': '__init__ format',
    'json.JSONEncoder': '__init__ default encode',
  },
  rows: {
    packages: /^(?:django|(?:flask_)?sqlalchemy|sqlmodel)\b/,
    starts: ['objects', '_default_manager', 'query'],
    narrow: `all filter exclude order_by distinct annotate only defer using iterator reverse
      select_related prefetch_related select_for_update filter_by join limit`.split(/\s+/),
    giveOne: 'get aget first last latest earliest create acreate one get_or_404 first_or_404'.split(' '),
    giveOneFirst: ['get_or_create', 'update_or_create'],
    giveTheirArgument: ['get_object_or_404', 'ForeignKey', 'OneToOneField', 'get', 'get_or_404'],
  },
  overloads: 'none',
  constructs: 'type',
  protocols: {
    awaited: [['__awaited__'], ['__await__', '__returned__']],
    element: [['__iter__', '__next__'], ['__aiter__', '__next__'], ['__getitem__']],
    indexed: [['__getitem__']],
    entered: [['__enter__'], ['__aenter__', '__awaited__']],
  },
  callMember: '__call__',
  decoratorsReplace: true,
  arrayType: 'list',
  iterableType: 'Iterable',
  stringType: 'str',
  preludeCovers: (name) =>
    /^(typing|typing_extensions|collections|contextlib|builtins|queue|asyncio|weakref|copy|abc|enum|functools|dataclasses|itertools|contextvars|concurrent|heapq|random)(\.|$)/.test(
      name,
    ),
  globHides: (name) => name.startsWith('_'),
  submodules(path, name) {
    const isPackage = /(^|\/)__init__\.pyi?$/.test(path);
    if (!isPackage && /\.py[iw]?$/.test(path)) return [];
    const stem = joinPath(isPackage ? folderOf(path) : path, name);
    return [`${stem}/__init__.py`, `${stem}.py`, `${stem}/__init__.pyi`, `${stem}.pyi`];
  },
};
