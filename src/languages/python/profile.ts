import { folderOf } from '../../model/paths.js';
import { calledThrough } from '../../resolve/calls/callables.js';
import { packagesLike } from '../../resolve/core/library.js';
import type { Profile } from '../../resolve/core/profile.js';
import { behindUnseenBase } from '../../resolve/links/unseen-bases.js';
import { memberInBody } from '../../resolve/names/bare-members.js';
import { defineProfile } from '../../resolve/profile.js';
import { linearised } from '../../resolve/types/member-order.js';
import { earlierBases, throughCallMethod, withDecorator, withFieldInBases } from './rules/members.js';
import { rowsFromCall, withQueries } from './rules/rows.js';
import { joinPath } from '../shared/paths.js';

const PACKAGE_FILE = /(^|\/)__init__\.pyi?$/;

export const profile: Profile = defineProfile({
  names: { inType: memberInBody },
  modules: {
    // A package without `__all__` offers what its `__init__` takes from other modules.
    isPassedOn: (file, { name, target }) =>
      PACKAGE_FILE.test(file.path) &&
      !file.facts.publicNames &&
      !name.startsWith('_') &&
      file.term(target)?.[0] === 'member',
    globHides: (name) => name.startsWith('_'),
    submodules(path, name) {
      const isPackage = PACKAGE_FILE.test(path);
      if (!isPackage && /\.py[iw]?$/.test(path)) return [];
      const stem = joinPath(isPackage ? folderOf(path) : path, name);
      return [`${stem}/__init__.py`, `${stem}.py`, `${stem}/__init__.pyi`, `${stem}.pyi`];
    },
  },
  types: { array: 'list', string: 'str', iterable: 'Iterable', refine: withDecorator },
  members: { findDirect: withQueries, order: linearised },
  containers: {
    protocols: {
      awaited: [['__awaited__'], ['__await__', '__returned__']],
      element: [['__iter__', '__next__'], ['__aiter__', '__next__'], ['__getitem__']],
      indexed: [['__getitem__']],
      entered: [['__enter__'], ['__aenter__', '__awaited__']],
    },
  },
  library: {
    isInPrelude: packagesLike(
      /^(typing|typing_extensions|collections|contextlib|builtins|queue|asyncio|weakref|copy|abc|enum|functools|dataclasses|itertools|contextvars|concurrent|heapq|random)(\.|$)/,
    ),
    methods: {
      'threading.Thread': '__init__ start run join is_alive',
      'multiprocessing.Process': '__init__ start run join is_alive terminate kill close',
      'unittest.TestCase': '__init__ setUp tearDown setUpClass tearDownClass run fail id debug',
      'logging.Handler': '__init__ emit handle format filter flush close',
      'logging.Formatter': '__init__ format',
      'json.JSONEncoder': '__init__ default encode',
    },
    resultOf: rowsFromCall,
  },
  calls: { signaturesOf: calledThrough('__call__') },
  links: {
    redirect: (...use) => throughCallMethod(...use) ?? withFieldInBases(...use),
    meansLibrary: behindUnseenBase(earlierBases),
  },
});
