export function check(holds, claim) {
  if (!holds) throw new Error(`FAILED: it is not true that ${claim}.`)
}

/** Compares the serialised values, so that key order counts too. */
export function checkSame(actual, expected, what) {
  for (let index = 0; index < Math.max(actual.length, expected.length); index++) {
    if (JSON.stringify(actual[index]) !== JSON.stringify(expected[index])) {
      throw new Error(`FAILED: ${what} differ at item ${index + 1}.`)
    }
  }
}
