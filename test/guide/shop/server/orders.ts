import { Stock } from './stock';

const stock = new Stock();

export function placeOrder(item: string) {
  stock.reserve(item);
  return { item };
}
