/** Maven's and Gradle's test source sets, such as `src/test` and `src/integrationTest`. */
const TEST_SOURCE_SET = /(^|\/)src\/(test\w*|\w+Test|it)\//;
const MAIN_SOURCE_SET = /(^|\/)src\/(main|\w+Main)\//;
const TEST_BY_NAME = /(^|\/)(tests?|javatests)\/|(Tests?|[a-z]IT|TestCase)\.(java|kt)$/;

export const TEST_ANNOTATION = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;

export function isTestFile(path: string): boolean {
  return TEST_SOURCE_SET.test(path) || (!MAIN_SOURCE_SET.test(path) && TEST_BY_NAME.test(path));
}
