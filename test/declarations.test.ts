import { expect, test } from 'vitest';
import { opened } from './index/support.js';
import { repository } from './support/repository.js';

async function namesOfTests(files) {
  const trigpoint = await opened(repository(files));
  const { items } = await trigpoint.ask('find', { query: '', kind: 'test' });
  return items.map(({ name }) => name).sort();
}

test("Go's tests are its Test and Example functions, and the Test methods of a suite", async () => {
  const tests = await namesOfTests({
    'go.mod': 'module shop\n',
    'cart_test.go': `package shop
import ("testing"; "github.com/stretchr/testify/suite")
type CartSuite struct{ suite.Suite }
func (s *CartSuite) TestAdds() {}
func (s *CartSuite) SetupTest() {}
func TestCart(t *testing.T) {}
func ExampleCart() {
  // Output: 1
}
func helper() {}\n`,
  });
  expect(tests).toEqual(['ExampleCart', 'TestAdds', 'TestCart']);
});

test("Python's tests include the methods of a class whose base is a test case", async () => {
  const tests = await namesOfTests({
    'tests/test_cart.py': `import unittest
class Checkout(unittest.TestCase):
    def test_pays(self): pass
    def setUp(self): pass
def test_adds(): pass\n`,
  });
  expect(tests).toEqual(['test_adds', 'test_pays']);
});

test("Rust's doc attributes and inner doc comments are docs", async () => {
  const trigpoint = await opened(
    repository({
      'Cargo.toml': '[package]\nname = "tide"\n',
      'src/lib.rs': '#[doc = "Reads a gauge."]\npub fn read() {}\npub mod units {\n    //! Metres and feet.\n}\n',
    }),
  );
  expect((await trigpoint.ask('show', { symbols: ['read'], body: false })).text).toContain('Reads a gauge.');
  expect((await trigpoint.ask('show', { symbols: ['units'], body: false })).text).toContain('Metres and feet.');
});
