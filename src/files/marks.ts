const VENDORED_PATH = /(^|\/)(vendor|vendored|_vendor|third[-_]?party|3rdparty|bower_components|Pods|\.yarn)\//i;

/** These folders hold whole libraries only at the root. Outside C and C++, `external` is often a project's own adapters. */
const BUNDLED_PATH = /^(?:deps\/[^/]+\/|extern(?:als?)?\/[^/]+\/.*\.(?:[ch](?:pp|xx)?|cc|hh)$)/i;

const GENERATED_PATH = new RegExp(
  [
    String.raw`(^|/)(generated|__generated__|generated-sources)/`,
    String.raw`(^|/)generated([._-][\w-]*(types?|schema|client|api|graphql))?(\.d)?\.\w+$`,
    String.raw`[._-](generated|gen)\.\w+$`,
    String.raw`\.(pb|pb\.gw|min|bundle|g|g\.i|designer)\.\w+$`,
    String.raw`_pb2?(_grpc)?\.(d\.)?\w+$`,
    String.raw`(^|/)zz_generated[^/]*$`,
  ].join('|'),
  'i',
);

export function isVendoredPath(path: string): boolean {
  return VENDORED_PATH.test(path) || BUNDLED_PATH.test(path);
}

export function isGeneratedPath(path: string): boolean {
  return GENERATED_PATH.test(path);
}
