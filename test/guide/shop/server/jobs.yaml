nightly:
  - run: Stock.refill
    item: tea
