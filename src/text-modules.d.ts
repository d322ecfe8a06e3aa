// The build inlines these files as text.

declare module '*.scm' {
  const text: string;
  export default text;
}

declare module '*.txt' {
  const text: string;
  export default text;
}

/** A digest of the code that makes an index, set by the build: an index made by other code is rebuilt. */
declare const INDEX_STAMP: string;

/** The package's version, set by the build. */
declare const PACKAGE_VERSION: string;
