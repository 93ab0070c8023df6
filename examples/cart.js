const TAX_RATE = 0.2

export function subtotal(items) {
  let sum = 0
  for (const item of items) {
    sum += item.price
  }
  return sum
}

export function shipping(items) {
  return subtotal(items) > 50 ? 0 : 5
}

export function total(items) {
  return subtotal(items) + shipping(items)
}
