export async function buy(item: string) {
  await fetch('/api/orders', { method: 'POST', body: JSON.stringify({ item }) });
}
