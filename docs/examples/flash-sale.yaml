# 200 buyers race for 20 items. Each reads the stock, and writes it back one less.
sale: {stock: 20, deduct: get-set}
db: {latency: 5ms}
script:
  - {buy: 1..200, for: 50ms}
