// Which files are not a repository's own product, judged without Trigpoint.
export const TESTS =
  /(^|\/)(tests?|specs?|__tests__|__mocks__|e2e|testdata|fixtures)\/|[._-](test|spec)s?\.|Tests?\.\w+$|(^|\/)test_/;
export const FOREIGN = /(^|\/)(deps|vendor|third_party|gen|generated|libs)\//;
