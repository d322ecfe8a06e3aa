import type { Route, RouteStep } from '../../framework.js';
import { colonPattern } from '../../routes/paths/colons.js';
import { joinPaths } from '../../routes/paths/pattern.js';

/** An action serves every method that changes something. */
const OTHER_ACTION_METHODS = ['PUT', 'PATCH', 'DELETE'];

/** A route of React Router's tree, with what it runs. */
export interface RouteNode {
  /** Absent for an index route and for a layout without a path. */
  path?: string;
  isIndex?: boolean;
  file: string;
  /** Absent for a module, whose exports have lines of their own. */
  line?: number;
  conditional?: boolean;
  middleware: RouteStep[];
  loaders: RouteStep[];
  actions: RouteStep[];
  component: RouteStep[];
  /** The symbols that its lazy components stand for. */
  loaded?: string[];
  children: RouteNode[];
  /** The routes that its component renders for what its splat takes. */
  descendants?: RouteNode[];
}

interface Branch {
  path: string;
  /** From the root down to the route. */
  nodes: RouteNode[];
}

/** The routes of a tree, in the order in which React Router ranks them. */
export function routesOfTree(roots: readonly RouteNode[], basename = ''): Route[] {
  const branches = roots.flatMap((root) => branchesOf(root, { path: joinPaths(basename), nodes: [] }, basename));
  const shown = (path: string): Branch | undefined => {
    const rivals = branches.filter((branch) => branch.path === path);
    return rivals.find(({ nodes }) => nodes.at(-1)!.isIndex) ?? rivals.find(({ nodes }) => !hasIndex(nodes.at(-1)!));
  };
  return branches
    .toSorted((a, b) => scoreOf(b) - scoreOf(a))
    .flatMap((branch) => routesOfBranch(branch, shown(branch.path) === branch));
}

function branchesOf(node: RouteNode, above: Branch, basename: string): Branch[] {
  const own = node.path ?? '';
  const path = joinPaths(own.startsWith('/') ? basename : above.path, own).replace(/(?<=.)\/$/, '');
  const branch = { path, nodes: [...above.nodes, node] };
  const below = node.children.flatMap((child) => branchesOf(child, branch, basename));
  const stem = path.replace(/\/?\*$/, '');
  const rendered = (node.descendants ?? []).flatMap((each) => branchesOf(each, { ...branch, path: stem }, stem));
  // A request goes to the action of a parent before that of its index route.
  return node.path !== undefined || node.isIndex ? [...rendered, branch, ...below] : below;
}

/** Fixed segments count most, and a splat counts against. An optional parameter is reckoned as left out. */
function scoreOf({ path }: Branch): number {
  const segments = path.split('/').filter((segment) => segment !== '' && !/^:.*\?$/.test(segment));
  return segments.reduce((sum, segment) => sum + (segment === '*' ? -1 : segment.startsWith(':') ? 4 : 11), 0);
}

/** Of several branches with one path only one is shown, but a form can be sent to each. */
function routesOfBranch({ path, nodes }: Branch, isShown: boolean): Route[] {
  const leaf = nodes.at(-1)!;
  const pattern = colonPattern(path.replace(/\/([^/:]+)\?(?=\/|$)/g, '{/$1}'), { ignoreCase: true });
  const conditional = nodes.some((node) => node.conditional) || undefined;
  const middleware = nodes.flatMap((node) => node.middleware);
  const route = (method: string, steps: RouteStep[]): Route => {
    const marked = [...steps.slice(0, -1), { ...steps.at(-1)!, role: 'handler', ...(conditional && { conditional }) }];
    const line = leaf.line ?? steps.at(-1)!.line;
    return { method, path, pattern, file: leaf.file, line, stepsFor: () => [...middleware, ...marked] };
  };
  // A route without a component is a resource: the loaders of its parents do not run.
  const reading =
    leaf.component.length === 0
      ? leaf.loaders
      : [...nodes.flatMap((node) => node.loaders), ...nodes.flatMap((node) => node.component)];
  return [
    ...(reading.length > 0 && isShown ? [route('GET', reading)] : []),
    ...(leaf.actions.length > 0 ? [{ ...route('POST', leaf.actions), otherMethods: OTHER_ACTION_METHODS }] : []),
  ];
}

/** Whether a route below is shown at this very path. */
function hasIndex({ children }: RouteNode): boolean {
  return children.some((child) => !child.path && (child.isIndex || child.path === '' || hasIndex(child)));
}
