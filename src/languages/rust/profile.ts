import type { Profile, Relay } from '../../model/profile.js';

/** Members that begin with ǂ exist in the prelude only. */
export const profile: Profile = {
  moduleOffers: 'declarations',
  bareMembers: 'never',
  modulesNest: false,
  rootNames: 'module',
  separateStatics: false,
  separateMethods: true,
  memberOrder: 'depthFirst',
  // One type can implement `From<A>` and `From<B>`: the arguments tell them apart.
  overloads: 'nearest',
  constructs: 'type',
  protocols: {
    awaited: [['ǂoutput']],
    element: [['ǂitem'], ['into_iter', 'ǂitem'], ['iter', 'ǂitem']],
    indexed: [['index']],
    unwrapped: [['ǂvalue']],
    failure: [['ǂerror']],
    pointee: [['ǂpointee'], ['deref']],
  },
  autoDereference: [['deref']],
  libraryImplementors: new Map([
    ['Write', /^(?:String|Formatter|Vec|File|Std(?:out|err)(?:Lock)?|BufWriter|Cursor|TcpStream)$/],
    ['Read', /^(?:File|Stdin(?:Lock)?|BufReader|Cursor|TcpStream)$/],
    ['BufRead', /^(?:StdinLock|BufReader|Cursor)$/],
  ]),
  modulesNamedAfterTypes: /^(?:str|char|[fiu]\d+|[iu]size)$/,
  relays: new Map<string, Relay>([
    ['to_string', { trait: 'Display', method: 'fmt', on: 'receiver' }],
    ['parse', { trait: 'FromStr', method: 'from_str', on: 'result' }],
    ['default', { trait: 'Default', method: 'default', on: 'result' }],
    ['into', { trait: 'From', method: 'from', on: 'result', passesReceiver: true }],
    ['try_into', { trait: 'TryFrom', method: 'try_from', on: 'result', passesReceiver: true }],
  ]),
  isBelowModule: (path, module) =>
    path.startsWith(module.replace(/(?<=^|\/)(?:mod|lib|main)\.rs$/, '').replace(/\.rs$/, '/')),
  arrayType: 'Slice',
  stringType: 'String',
  objectType: 'ǂObject',
  conversions: { ǂInteger: ['usize', 'i32', 'u32', 'u64', 'i64', 'u8', 'u16', 'i8', 'i16', 'isize', 'u128', 'i128'] },
};
