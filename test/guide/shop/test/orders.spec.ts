import { expect, test } from 'vitest';
import { placeOrder } from '../server/orders';

test('orders tea', () => {
  expect(placeOrder('tea')).toEqual({ item: 'tea' });
});
